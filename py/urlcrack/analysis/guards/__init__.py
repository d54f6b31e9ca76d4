"""Yes or no for a link that a stranger gave to a server: may it redirect there, and may it request that?

`redirects` and `requests` are the two guards. `targets` has the tests that both make, and `local_hosts` says which
hosts are not on the public internet. Nothing here repairs a text.
"""
