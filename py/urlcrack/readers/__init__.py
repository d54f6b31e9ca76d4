"""Links out of text and files."""
