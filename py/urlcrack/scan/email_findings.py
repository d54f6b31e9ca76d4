"""Running the rules on each email of a source: on its headers, its contents and its attachments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module

from urlcrack.analysis.emails.contents import AttachedPage, Contents, ShownLink
from urlcrack.analysis.emails.rules import sender_findings
from urlcrack.analysis.emails.senders import Sender
from urlcrack.analysis.emails.trust import End, EndKind
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import Context, Finding
from urlcrack.analysis.rules.rule import On, rules_on
from urlcrack.readers.events import Feature, FeatureKind, Origin, Role
from urlcrack.scan.parts import ListedPart
from urlcrack.scan.rows import Row
from urlcrack.scan.senders import Senders
from urlcrack.scan.source_name import ListedEmail
from urlcrack.text import limits

# Importing a module declares its rules.
for _module in ("attachments", "wording"):
    import_module(f"urlcrack.analysis.emails.{_module}")


def _run(on: On, subjects: Iterable[object], context: Context) -> list[Finding]:
    found = (finding for subject in subjects for rule in rules_on(on) for finding in rule.findings(subject, context))
    return sorted(dict.fromkeys(found), key=lambda finding: finding.severity != "danger")[: limits.FINDINGS_PER_RULE]


def _named_files(origin: Origin | None) -> Iterator[Origin]:
    """The attachments that hold it, from the inside out."""
    while origin and origin.parent:
        if origin.name:
            yield origin
        origin = origin.parent


class _Held:
    """What an email holds itself, without the emails that are attached to it."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.features: list[Feature] = []
        self.file_names: list[str] = []
        self.subjects: list[str] = []

    def links(self) -> list[ShownLink]:
        return [
            ShownLink(link.url, link.text or "", found.end, link.role is Role.QR, link.role is Role.TEXT)
            for link, _, found, *_ in self.rows
            # The links of headers such as List-Unsubscribe are not shown.
            if found.end and link.role is not Role.SCRIPT and link.origin and not link.origin.is_email
        ]

    def _script_targets(self) -> dict[Origin | None, End]:
        """For each attachment, the first that is not a trusted site."""
        return {
            next(_named_files(link.origin), None): found.end
            for link, _, found, *_ in reversed(self.rows)
            if link.role is Role.SCRIPT and found.end and found.end.kind is not EndKind.TRUSTED
        }

    def pages(self) -> Iterator[AttachedPage]:
        kinds: defaultdict[Origin | None, set[FeatureKind]] = defaultdict(set)
        for feature in self.features:
            kinds[next(_named_files(feature.origin), None)].add(feature.kind)
        targets = self._script_targets()
        for file, own in kinds.items():
            redirect = targets.get(file) if FeatureKind.REDIRECT in own else None
            yield AttachedPage(
                name=file.name if file else "",
                has_password_field=FeatureKind.PASSWORD_FIELD in own,
                is_image_with_script=FeatureKind.SCRIPT_IN_IMAGE in own,
                builds_a_download=FeatureKind.BUILT_DOWNLOAD in own,
                redirect=redirect,
            )

    def findings(self, listed: ListedEmail, sender: Sender, lists: Lists) -> list[Finding]:
        context = Context(lists=lists, sender=sender)
        texts = [each.text for each in self.features if each.text]
        contents = Contents(listed.email, sender, [*self.subjects, *texts], self.links(), has_words=bool(texts))
        return [
            *_run(On.CONTENTS, [contents], context),
            *_run(On.FILE_NAME, self.file_names, context),
            *_run(On.PAGE, self.pages(), context),
        ]


def _destinations(rows: Sequence[Row]) -> defaultdict[Origin, list[str | None]]:
    """For each email, where its links lead, with those of the emails that are attached to it."""
    destinations = defaultdict[Origin, list[str | None]](list)
    for link, _, found, *_ in rows:
        for email in link.origin.emails if link.origin and link.role is not Role.LOAD else ():
            destinations[email] += found.destination, *(guess.url for guess in found.guesses)
    # An attached email's links must not vouch for an email that has none of its own.
    for email in destinations.keys() - {row.email for row in rows if not row.is_loaded}:
        destinations[email].append(None)
    return destinations


def email_findings(
    emails: Sequence[ListedEmail],
    rows: Sequence[Row],
    parts: Iterable[ListedPart],
    features: Iterable[Feature],
    lists: Lists,
) -> Iterator[tuple[ListedEmail, Finding]]:
    held = defaultdict[Origin, _Held](_Held)

    def holder_of(origin: Origin | None) -> _Held:
        return held[origin.emails[-1]] if origin and origin.emails else _Held()

    for row in rows:
        holder_of(row.link.origin).rows.append(row)
    for feature in features:
        holder_of(feature.origin).features.append(feature)
    for part in parts:
        holder_of(part.origin).file_names.append(part.name)
    senders, destinations = Senders(lists), _destinations(rows)
    notices = {listed.origin for listed in emails if listed.email.is_notice}
    # What a bounce quotes is the user's own email.
    checked = [each for each in emails if not (each.email.is_quoted and each.origin in notices)]
    # Where an email forwards another inline, its contents are that one's.
    writers = {listed.origin: listed for listed in checked}
    for listed in checked:
        sender = senders.add(*listed)
        found = sender_findings(listed.email, sender, destinations[listed.origin], lists)
        # So that a typed forward does not hide the real subject.
        held[listed.origin].subjects.append(listed.email.subject or "")
        if sender.has_headers and writers[listed.origin] is listed:
            found += held[listed.origin].findings(listed, sender, lists)
        yield from ((listed, finding) for finding in found)
