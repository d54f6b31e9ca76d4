"""What the signed links of all vendors have in common."""
