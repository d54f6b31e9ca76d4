"""Reports as words and pieces of text, ready to draw in the page or in a terminal."""
