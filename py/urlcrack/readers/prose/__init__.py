"""Links in text that has no markup for them, or little."""
