"""Indicators: what a scan found suspect, as values that a block list or a threat platform can take.

A wrong indicator blocks an honest site for everyone. So each names only what the attacker controls: the link at the end
and not its wrappers, a tenant and not its shared host, an address and not its free provider.
"""
