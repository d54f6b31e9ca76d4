"""What one link holds: its hops, values, guessed destinations and times."""
