"""Whose name a host or path borrows, and whether a person would have chosen it."""
