"""HTML and CSS, as a browser reads them."""
