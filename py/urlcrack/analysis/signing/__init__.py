"""Signed links: recognising them, and what an edit breaks."""
