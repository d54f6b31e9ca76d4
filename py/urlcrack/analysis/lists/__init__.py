"""Block lists, allow lists and the user's own domains.

`readers/list_files.py` opens a file. `sheets.py` turns a workbook's cells into text, `lines.py` finds the entries in
text, `entries.py` parses each one, and `host_list.py` matches links against them.
"""
