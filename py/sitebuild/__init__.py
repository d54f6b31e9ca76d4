"""The steps behind build.py. They use only the standard library and what they install."""
