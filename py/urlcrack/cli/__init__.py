"""The `urlcrack` command: the only part of the package that does I/O."""
