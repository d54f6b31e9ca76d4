"""Reports and scans drawn for a terminal."""
