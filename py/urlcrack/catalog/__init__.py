"""Knowledge as declarations: sites, decoders and other parsers."""
