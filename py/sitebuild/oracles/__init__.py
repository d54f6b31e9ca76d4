"""The real parsers behind the models of `urlcrack.catalog.parsers`, and the comparison with them."""
