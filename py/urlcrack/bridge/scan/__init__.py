"""Operations of the Scan view. Only `worker` runs outside the scanner, the Python that has the file readers."""
