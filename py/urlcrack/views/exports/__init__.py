"""Scans as files for other programs."""
