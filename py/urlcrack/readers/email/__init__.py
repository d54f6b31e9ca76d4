"""What the readers of email share."""
