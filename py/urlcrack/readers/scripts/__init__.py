"""The strings of a script, read without running it."""
