"""What the tests share: makers of input, and ways to run the product."""
