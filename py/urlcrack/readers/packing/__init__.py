"""Archives, compound files and ciphers: what holds other files."""
