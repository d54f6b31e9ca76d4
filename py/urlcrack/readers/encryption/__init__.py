"""Decrypting password-protected ZIP members and Office files."""
