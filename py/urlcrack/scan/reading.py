"""What a scan finds in one file. This needs no job, so a worker can do it for a folder of many files."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.readers.email.headers import email_of
from urlcrack.readers.events import Attachment, EmailHeaders, Feature, FeatureKind, Link, Notice, Part, Progress, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.readers.native import NativeRunner
from urlcrack.readers.system_files import is_system_file
from urlcrack.scan.assess import Assessment, LinkToAssess, assess
from urlcrack.scan.parts import ListedPart
from urlcrack.scan.senders import Senders
from urlcrack.scan.source_name import ListedEmail
from urlcrack.text.errors import URLError

type Found = Link | ListedEmail | ListedPart | Feature | Unread | Notice

SHEET_FORMATS = ("csv", "xlsx")
# A worker returns all results of a file at once, so it leaves a file with more to the job.
_MOST_RESULTS = 20_000


def is_passed_over(file: Attachment) -> bool:
    return file.format is None and is_system_file(file.name, file.content)


def found_in(file: Attachment, extraction: Extraction, lists: Lists) -> Iterator[Found | Progress]:
    """With a failure as the last of them, so that one bad file loses no other's results."""
    senders = Senders(lists)
    try:
        for result in extraction.events(file):
            if isinstance(result, Link):
                yield result._replace(sender=sender) if (sender := senders.of(result.origin)) else result
            elif isinstance(result, EmailHeaders):
                assert result.origin is not None  # The extraction has filled it in.
                listed = ListedEmail(result.origin, email_of(result.headers, result.is_quoted))
                senders.add(*listed)
                yield listed
            elif isinstance(result, Part):
                yield ListedPart.of(result)
            else:
                if isinstance(result, Feature) and result.kind is FeatureKind.EMAIL_LAYOUT:
                    senders.add_body(result.origin)
                yield result
    except URLError as error:
        yield Unread("", error.message)


class AssessedFile(NamedTuple):
    found: list[Found]
    # Without those that the same worker has returned before.
    assessments: dict[LinkToAssess, Assessment]


class FileWorker:
    """Reads whole files and assesses their links."""

    def __init__(self, lists: Lists, bare_domains: bool, passwords: Sequence[str] = ()) -> None:
        self.lists, self.bare_domains, self._passwords = lists, bare_domains, passwords
        self._returned: set[LinkToAssess] = set()

    def assessed(self, file: Attachment, runner: NativeRunner) -> AssessedFile | None:
        """None for a file that the job must read itself: one that it passes over, streams, or keeps as a sheet."""
        if file.rest or is_passed_over(file):
            return None
        extraction = Extraction(self.bare_domains, self._passwords, runner, self.lists)
        found: list[Found] = []
        for each in found_in(file, extraction, self.lists):
            if extraction.format in SHEET_FORMATS or len(found) > _MOST_RESULTS:
                return None
            if not isinstance(each, Progress):
                found.append(each)
        links = dict.fromkeys([LinkToAssess.of(each) for each in found if isinstance(each, Link)])
        new = [link for link in links if link not in self._returned]
        self._returned.update(new)
        return AssessedFile(found, dict(zip(new, assess(new, self.lists), strict=True)))
