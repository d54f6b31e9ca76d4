"""What an email says of its sender, and the rules that check it."""
