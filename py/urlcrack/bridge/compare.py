"""Operations of the Compare view."""

from urlcrack.analysis.masked import Masker, masked_comparison
from urlcrack.views.screen.comparison import ComparisonView, comparison_view


def compare_links(first: str, second: str) -> ComparisonView:
    return comparison_view(masked_comparison(first, second, Masker()))


OPERATIONS = (compare_links,)
