"""Reports and scans as Markdown for a ticket."""
