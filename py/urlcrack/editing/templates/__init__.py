"""Links from templates.

`tstrings` fills Python's t-strings, with the encoders that `places` chooses from `encoders`. `uri_templates` fills
those of RFC 6570, and `tables` does so for each row of a table. `shape` checks that no value has changed the path.
"""
