"""What browsers keep: histories, downloads and bookmarks."""
