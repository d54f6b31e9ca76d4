"""Block lists, allow lists and the user's own domains."""
