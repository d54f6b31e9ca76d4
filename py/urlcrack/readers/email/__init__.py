"""What the readers of mail share."""
