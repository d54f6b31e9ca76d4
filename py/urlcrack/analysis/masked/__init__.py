"""A report, and any other text of a user's, with its secrets masked. Views import nothing else of the analysis.

A `Masker` knows which kinds of secret to mask, and with what. It asks the analysis for their spans and masks
those stretches. All else that is shown is made from the masked text, and so cannot hold the secret. For
`https://u:hunter2@a.example/`, the span of `hunter2` is masked; the anatomy is cut from that text, and the browser's
spelling of the link comes from parsing it again with a stand-in word.

A message knows which of its parts it quotes (see message.py), and a quotation from a masked stretch is masked too.

What a Copy button needs whole is in a field or method that has `revealed` in its name.
"""

from urlcrack.analysis.emails.headers import FAILURES, Email
from urlcrack.analysis.emails.route import delays_of
from urlcrack.analysis.link.unwrapping import Certainty
from urlcrack.analysis.lists.host_list import Listing
from urlcrack.analysis.masked.comparison import masked_comparison
from urlcrack.analysis.masked.filter_trial import FilterTrial, TrialResult
from urlcrack.analysis.masked.hop import MaskedHop, MaskedNode, MaskedParam
from urlcrack.analysis.masked.masker import BULLETS, FoundSecret, MaskedFinding, MaskedLink, Masker, Masking
from urlcrack.analysis.masked.readings import Fault, Group, MaskedReadings
from urlcrack.analysis.masked.report import MaskedReport
from urlcrack.analysis.masked.sharing import MaskedInput, masked_input
from urlcrack.analysis.parsers.causes import Cause
from urlcrack.analysis.parsers.filtering import FilterOutcome
from urlcrack.analysis.parsers.readings import BrowserReading, with_language
from urlcrack.analysis.rules.finding import Severity
from urlcrack.analysis.rules.rule import label_of
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.parsers.parser import Outcome, Reading
from urlcrack.editing.compare import Comparison, Difference, Verdict
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host, HostKind

__all__ = [
    "BULLETS",
    "FAILURES",
    "BrowserReading",
    "Cause",
    "Certainty",
    "Comparison",
    "Difference",
    "Email",
    "Fault",
    "FilterOutcome",
    "FilterTrial",
    "Form",
    "FoundSecret",
    "Group",
    "Host",
    "HostKind",
    "Listing",
    "MaskedFinding",
    "MaskedHop",
    "MaskedInput",
    "MaskedLink",
    "MaskedNode",
    "MaskedParam",
    "MaskedReadings",
    "MaskedReport",
    "Masker",
    "Masking",
    "NodeKind",
    "Outcome",
    "Reading",
    "Severity",
    "TrialResult",
    "Verdict",
    "delays_of",
    "label_of",
    "masked_comparison",
    "masked_input",
    "with_language",
]
