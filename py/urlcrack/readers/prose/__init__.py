"""Links that light markup marks, and encoded blocks in plain text."""
