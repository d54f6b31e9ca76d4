"""Block lists, allow lists and the user's own domains.

`readers/list_files.py` opens a file, and `sheets.py` turns a workbook into text. `recognition.py` finds a text's
format, whose module in `formats/` turns each line into entries (`entries.py`). `loading.py` files the entries of one
text in an index (`index.py`), and `host_list.py` matches links against the indexes of all texts.
"""
