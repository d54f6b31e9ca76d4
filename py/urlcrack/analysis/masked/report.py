"""A report for a view."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from urlcrack.analysis.link.about import About, about
from urlcrack.analysis.link.cleaning import OwnNames, clean_hop
from urlcrack.analysis.link.timeline import Moment
from urlcrack.analysis.masked.hop import MaskedHop
from urlcrack.analysis.masked.masker import MaskedFinding, MaskedLink, Masker
from urlcrack.analysis.masked.sent import with_sent
from urlcrack.analysis.masked.text import STAND_IN
from urlcrack.analysis.report import Report
from urlcrack.editing.repair import NEXT_LINK
from urlcrack.editing.resolve import Resolution, explain_resolution
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import read
from urlcrack.text.visible import visible


class MaskedMoment(NamedTuple):
    time: str
    what: str
    hop: int


class MaskedCleaning(NamedTuple):
    url: str
    # Each name that went, with its purpose.
    removed: tuple[tuple[str, str], ...]
    # Why trackers were left in.
    note: str | None


class MaskedReport:
    def __init__(
        self, report: Report, masker: Masker, own_names: OwnNames | None = None, sent: Sequence[MaskedFinding] = ()
    ) -> None:
        """`sent` are the findings of the share link that the input came from."""
        self._report, self._own_names, self._sent = report, own_names, sent
        if report.input != report.text and report.text:
            masker.learn(report.input)
        self.masker = masker
        first, *rest = report.chain
        self.chain = [MaskedHop(first, masker, report.base), *(MaskedHop(hop, masker) for hop in rest)]
        self.certainty, self.host, self.meant_host = report.destination.certainty, report.shown_host, report.meant_host
        # A browser reaches a host that may be a piece of the password.
        self.has_masked_host = report.destination.host is not None and self.host is None
        self.repairs = [repair.message for repair in report.repairs]

    @property
    def destination(self) -> str | None:
        url = self._report.destination.url
        return str(self.chain[-1].text) if url == self._report.chain[-1].url else url and self.masker.link(url)

    @property
    def place(self) -> str | None:
        place = self._report.place
        text = self.chain[-1].text
        # A short name is a piece of nearly any long secret, so one that is visible anyway stays.
        is_visible = place is not None and place.tenant is not None and place.tenant in str(text)
        return place and visible(str(place.sentence) if is_visible else text.render(place.sentence))

    @property
    def known_site(self) -> str | None:
        """It quotes nothing of the link."""
        return (found := self._report.known_site) and found.sentence

    @property
    def about(self) -> About | None:
        """Made from the masked text, so that it cannot quote a secret."""
        last = self._report.chain[-1]
        if last.is_broken_by_password:
            return None
        absolute = last.written.absolute
        text = self.chain[-1].text if absolute == last.url else self.masker.parsed(read(absolute))
        link = read(text.parseable())
        if link.host != last.link.host:
            return None
        times = [each for each in self.moments if each.hop == len(self.chain) - 1]
        return about(link, last.wrapper is not None, times, lambda words: words.replace(STAND_IN, self.masker.mask))

    @cached_property
    def moments(self) -> list[Moment]:
        """Without the times that would give away some of what is masked."""
        passwords = cache(lambda hop: Masker().parsed(self._report.chain[hop].written))

        def may_show(moment: Moment) -> bool:
            if moment.span is None or not self.chain[moment.hop].text.hides(moment.span):
                return True
            return moment.is_open and not passwords(moment.hop).hides(moment.span)

        return list(filter(may_show, self._report.timeline))

    @property
    def timeline(self) -> list[MaskedMoment]:
        return [
            MaskedMoment(each.time, self.chain[each.hop].text.render(each.what_parts), each.hop)
            for each in self.moments
        ]

    @property
    def findings(self) -> list[MaskedFinding]:
        own = [self.masker.finding(each, self.chain[each.hop].text) for each in self._report.findings]
        return with_sent(own, self._sent, len(self.chain))

    @property
    def failures(self) -> list[str]:
        return list(map(self.chain[0].text.problem, self._report.failures))

    @property
    def input_failures(self) -> list[str]:
        """Those of the base or of the length, which no place in the link shows."""
        return [error.message for error in self._report.failures if error != self._report.link.error]

    def guesses(self, count: int) -> tuple[list[MaskedLink], int]:
        """The first `count` of them, and how many there are."""
        guesses = {
            guess.url: (guess, hop.text)
            for raw, hop in zip(self._report.chain, self.chain, strict=True)
            for guess, _ in raw.guesses
        }
        first = islice(guesses.values(), count)
        return [self.masker.guess(guess, text.render(guess.place)) for guess, text in first], len(guesses)

    @property
    def later_links(self) -> list[MaskedLink]:
        """The input's other links."""
        links = [guess.url for guess, hop in self._report.chain[0].guesses if guess.via == NEXT_LINK and not hop.via]
        return [MaskedLink("Another link in the text:", self.masker.link(text), text) for text in links]

    @property
    def offers(self) -> list[MaskedLink]:
        return [MaskedLink(message, self.masker.link(text), text) for _, message, text in self._report.offers]

    @property
    def cleaning(self) -> MaskedCleaning:
        """The last hop without its trackers."""
        last, text = self._report.chain[-1], self.chain[-1].text
        url, removed, note = clean_hop(last, self._own_names)
        shown = str(text) if url == last.url else self.masker.link(url)
        return MaskedCleaning(shown, removed, text.render(note) if note else None)

    @property
    def resolution(self) -> Resolution | None:
        report = self._report
        if report.base is None or report.link.form is not Form.RESOLVED or not report.valid:
            return None
        return explain_resolution(self.masker.link(report.base.href), str(self.chain[0].text))
