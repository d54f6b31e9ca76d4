"""SQLite files, read from memory."""
