"""Links out of text and files, and the table of what they are."""
