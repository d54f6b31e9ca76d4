"""Where a link or a text holds passwords, tokens and signatures.

A secret is known by its place (`user:password@`), by the name that it stands under, by its own shape, or by being
long and random. The search has two widths. The narrow one takes only what is nearly sure, and raises a finding. The
wide one takes all that may be a secret, and decides what is masked.
"""
