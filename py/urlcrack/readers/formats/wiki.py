"""Wiki markup and its kin: MediaWiki, Jira, Confluence, Creole, DokuWiki, Textile and reStructuredText."""

import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Role
from urlcrack.readers.format import Format
from urlcrack.readers.prose.light_markup import marked_links
from urlcrack.text.patterns import lazy_pattern

_START = r"(?:[A-Za-z][A-Za-z0-9+.-]{1,20}://|mailto:|//)"
_IN_BRACKETS = rf"{_START}(?:[^\s\[\]|]|\[[.:]\])++"
_FORMS = (
    # [[address|label]] and [[address][label]]
    rf"\[\[ *+(?P<address0>{_IN_BRACKETS}) *+(?:(?:\||\]\[)(?P<label0>[^\[\]\n]*+))?\]\]",
    # [label|address] and [label|address|tip]. Where both sides of the bar are addresses, Jira goes to the second.
    rf"\[(?P<label1>[^\[\]|\n]*+)\| *+(?P<address1>{_IN_BRACKETS}) *+(?:\|[^\[\]\n]*+)?\]",
    # [address label], [address|label] and [address|label|tip]
    rf"\[(?P<address2>{_IN_BRACKETS})(?:[ |](?P<label2>[^\[\]|\n]*+)[^\[\]\n]*+)?\]",
    # A template's |url=address
    rf"\| *+[\w-]++ *+= *+(?P<address3>{_START}[^\s|{{}}<]++)(?P<label3>)",
    # "label":address
    rf'"(?P<label4>[^"\n]{{1,300}}+)":(?P<address4>{_START}[^\s"<>\]]*[\w/=#])',
    # `label <address>`_
    rf"`(?P<label5>[^`<]*+)<(?P<address5>{_START}[^<>`]++)>`_",
    # !address! and !address|options!
    rf"(?<![^\s(|])!(?P<address6>{_START}[^\s!|]++)(?:\|[^!\n]{{0,300}}+)?!(?P<label6>)",
)
_IMAGE = len(_FORMS) - 1
_LINK = lazy_pattern("|".join(_FORMS))


def _link_in(match: re.Match[str]) -> tuple[str, str, Role]:
    form = next(index for index in range(len(_FORMS)) if match[f"address{index}"])
    return (
        "".join(match[f"address{form}"].split()),
        match[f"label{form}"] or "",
        Role.LOAD if form == _IMAGE else Role.CLICK,
    )


def read(text: str, context: ReadContext) -> Iterator[Event]:
    return marked_links(text, _LINK, _link_in)


FORMAT = Format(
    "wiki", read, ("wiki", "mediawiki", "wikitext", "creole", "jira", "confluence", "dokuwiki", "textile", "rst")
)
