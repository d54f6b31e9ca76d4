"""Reading a PDF.

Theory of operation. PDFium opens the file as Chromium does, and gives each page's text and image. Its API shows only
a link's first action, and none of a form's or of the document's. So PDFium also saves a copy, which it writes
decrypted, repaired and in one plain spelling, and `objects.py` reads the dictionaries of that copy. Actions are looked
for where they belong, which gives them their place; then every object is swept for any that were not met on the way.
"""
