"""ZIP files, and the members of archives."""
