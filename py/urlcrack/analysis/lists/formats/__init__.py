"""The formats in which host lists are published, one in each module."""
