"""One reader a container. Each undoes only the encodings that its format declares."""
