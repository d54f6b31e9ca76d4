"""Logs of servers, proxies and sensors.

Every format is brought to one shape, a record's values by `Field`, and `requests.py` makes links of that.
`layouts.py` knows the lines whose fields have fixed places, `tables.py` those under a header, and `records.py` those
whose fields have names, which `fields.py` knows. `lines.py` finds the records among the lines of a text.
"""
