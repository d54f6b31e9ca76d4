"""Signed links. No signature is verified, since that takes the key.

`detection` says whether a link is signed and by whom, `rules` why a service would refuse it, and `breakage` which
signatures an edit breaks. What each vendor signs and requires is in its site's record, built from `catalog/signing/`.
"""
