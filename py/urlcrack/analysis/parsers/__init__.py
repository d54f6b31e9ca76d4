"""How other parsers read a link, and why they disagree."""
