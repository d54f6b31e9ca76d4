"""How other parsers, which are in `catalog/parsers/`, read a link.

`readings` compares their readings with a browser's, `disagreement` finds which of the possible `causes` makes one
differ, `filtering` says what a filter built on one would do, and `rules` makes findings of all that.
"""
