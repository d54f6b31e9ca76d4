"""The findings that a link has when no rule is skipped."""

from unittest.mock import patch

from urlcrack import crack
from urlcrack.analysis import findings
from urlcrack.analysis.secrets import loose


def findings_of_every_rule(link, **options):
    with (
        patch.object(findings, "traits_of", return_value=-1),
        patch.object(loose, "may_hold_a_sure_secret", return_value=True),
    ):
        return crack(link, **options).findings
