"""Link wrappers: which service wrapped a link, and what it holds."""
