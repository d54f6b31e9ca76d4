"""What the page, the terminal, a ticket, a share link and an export show. They decide nothing."""
