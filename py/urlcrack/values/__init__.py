"""What the values in a link decode to, and what its parameters mean."""
