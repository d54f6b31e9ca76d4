"""QR codes in images and on rendered pages."""
