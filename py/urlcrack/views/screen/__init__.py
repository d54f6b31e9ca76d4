"""What the page and the terminal show."""
