"""Making and changing URLs, by splicing their text."""
