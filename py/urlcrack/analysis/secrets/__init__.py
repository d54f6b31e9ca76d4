"""Where a link holds passwords and tokens, and the link without them."""
