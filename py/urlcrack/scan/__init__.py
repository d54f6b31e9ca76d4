"""One job for the page and the command: extract the links, assess them, and keep the table."""
