"""The links in a text that is more than a link."""
