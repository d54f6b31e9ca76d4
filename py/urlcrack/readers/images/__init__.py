"""QR codes in pictures and on rendered pages."""
