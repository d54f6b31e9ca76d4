"""`crack`: all that the layers below can say of one link."""

from urlcrack.report.model import Destination, Guess, Hop, Report, crack

__all__ = ["Destination", "Guess", "Hop", "Report", "crack"]
