"""The parsers' readings for a view: grouped by host, each group with its cause, and with no piece of a secret.

A parser that cuts the credentials elsewhere would show a piece of the password in any field, perhaps respelled. So
the text is read a second time with a stand-in for each secret, and a field is shown only if both readings have it.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from urlcrack.analysis.masked.text import MaskedText
from urlcrack.analysis.parsers.causes import Cause
from urlcrack.analysis.parsers.disagreement import cause_for
from urlcrack.analysis.parsers.readings import (
    STANDARD,
    THIS_BROWSER,
    BrowserReading,
    readings_at_odds,
    readings_of,
    rival_readings,
    spelling_aside,
)
from urlcrack.catalog.parsers.parser import READ, Outcome, Reading
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.spans import Span, covered


class Fault(NamedTuple):
    # None where it lies in a secret.
    cause: Cause | None
    span: Span
    # The front of the link, cut at the fault.
    before: str
    text: str
    after: str
    # The parsers take what stands before the fault for a user name.
    makes_user: bool
    # Their host still holds it.
    is_in_host: bool


class Group(NamedTuple):
    """Parsers that read one host, or that refuse, or whose models do not know."""

    outcome: Outcome
    host: str | None
    readings: list[Reading]
    fault: Fault | None


class MaskedReadings:
    def __init__(
        self,
        link: Parsed,
        reread: Parsed,
        text: MaskedText,
        mask: str,
        browser: BrowserReading | Literal[False] | None,
        read_all: Callable[..., Iterable[Reading]] = readings_of,
    ) -> None:
        """`reread` is the link with the stand-ins."""
        self._link, self._text, self._mask = link, text, mask
        self.revealed = {each.parser: each for each in read_all(link, browser)}
        self.by_parser = self._masked(read_all(reread)) if text.hidden else self.revealed
        self.has_text_filled_in = link.url is not None and link.form in (Form.BARE_HOST, Form.RESOLVED)
        self.standard, self.is_valid = self.by_parser[STANDARD], link.url is not None

    def _masked(self, with_stand_ins: Iterable[Reading]) -> dict[str, Reading]:
        second_readings = {each.parser: each for each in with_stand_ins}
        public = covered(self._link.text, self._text.hidden, " ").lower()

        def masked(reading: Reading) -> Reading:
            second = second_readings.get(reading.parser, second_readings[STANDARD])
            host, user, path = (
                own if own == other or not own else self._mask
                for own, other in (
                    (reading.host, second.host),
                    (reading.user, second.user),
                    (reading.path, second.path),
                )
            )
            # A stand-in may spoil the link, as in the place of a port. That is no reason to hide a host in plain sight.
            if reading.host and f"//{reading.host.lower()}:" in public:
                host = reading.host
            port = reading.port if reading.port == second.port else None
            # Only the standard's error can quote the link.
            error = (
                self._text.problem(self._link.error)
                if reading.parser == STANDARD and self._link.error
                else reading.error
            )
            return reading._replace(host=host, port=port, user=user, path=path, error=error)

        return {name: masked(reading) for name, reading in self.revealed.items()}

    @property
    def differing_browser(self) -> Reading | None:
        """The reading of the user's browser, if it would go to another server than the standard says."""
        own = self.by_parser.get(THIS_BROWSER)
        is_different = own and (own.outcome is not self.standard.outcome or {"host", "port"} & set(own.differs))
        return own if is_different else None

    @cached_property
    def is_disputed(self) -> bool:
        own = self.revealed.get(THIS_BROWSER)
        return bool((own and "host" in own.differs) or rival_readings(self._link) or readings_at_odds(self._link))

    def _fault(self, *readings: Reading) -> Fault:
        cause, (start, end), _ = cause_for(self._link, *readings)
        text, is_secret = self._text, self._text.hides((start, end))
        # A secret is marked whole, since the place of the fault in it would tell of it.
        touched = [span for span in text.hidden if span[0] < end and start < span[1]]
        start, end = min([start, *(span[0] for span in touched)]), max([end, *(span[1] for span in touched)])
        # What follows a backslash may be the host to others.
        slash = self._link.text.find("/", max(end, self._link.reference.span("authority")[1]))
        stop = len(text) if slash < 0 else slash + 1
        makes_user = bool(readings[0].user) and "@" in self._link.text[end:stop]
        is_in_host = self._link.text[start:end] in (readings[0].host or "")
        pieces = text.at((0, start)), text.at((start, end)), text.at((end, stop))
        return Fault(None if is_secret else cause, (start, end), *pieces, makes_user, is_in_host)

    def groups(self) -> list[Group]:
        """The standard's comes first, and those without a host last."""
        grouped: dict[tuple[Outcome, str | None], list[Reading]] = {}
        for each in self.revealed.values():
            grouped.setdefault((each.outcome, spelling_aside(each.host, self._link.scheme)), []).append(each)
        groups = []
        for (outcome, _), members in grouped.items():
            first, shown = members[0], [self.by_parser[each.parser] for each in members]
            # Where only a model finds no host, that is as good as a refusal.
            is_at_fault = self.is_disputed and "host" in first.differs and (first.host or not first.modelled)
            fault = self._fault(first) if is_at_fault and first.parser != THIS_BROWSER else None
            groups.append(Group(outcome, shown[0].host, shown, fault))
        return groups[:1] + sorted(groups[1:], key=lambda group: (group.outcome is not READ, group.host is None))

    @property
    def fault_of_refused(self) -> Fault | None:
        """Where a browser refuses the link and others read several hosts."""
        at_odds = readings_at_odds(self._link)
        return self._fault(*at_odds[:2]) if at_odds else None
