"""The library's `scan`, which gives the records that the command prints."""

import json
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from urlcrack.scan.in_memory import finished_job
from urlcrack.scan.job import Job
from urlcrack.scan.selection import Selection
from urlcrack.scan.sources import worst_first
from urlcrack.scan.timeline.events import Timeline
from urlcrack.views.exports.table import record, source_record
from urlcrack.views.exports.timeline import event_records
from urlcrack.views.timeline_words import left_out_in_words

if TYPE_CHECKING:
    from urlcrack.analysis.lists.host_list import HostList


@dataclass(frozen=True, repr=False)
class ScanRecord:
    """One of the command's JSON lines. Each of its keys is also an attribute."""

    _line: str

    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = json.loads(self._line)
        return fields

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"This record has no field {name!r}.")
        return self._fields[name]

    def __repr__(self) -> str:
        # A link may hold secrets.
        return f"<ScanRecord {self.severity} {self.findings}>"


@dataclass(frozen=True)
class ScanResult:
    # Each file or email, the most suspect first.
    sources: tuple[ScanRecord, ...]
    # Each distinct link, and each part that was not read.
    rows: tuple[ScanRecord, ...]
    # Each event in order of time, if it was asked for.
    timeline: tuple[ScanRecord, ...] | None = None


def _records(lines: Iterable[dict[str, Any]]) -> tuple[ScanRecord, ...]:
    return tuple(ScanRecord(json.dumps(line)) for line in lines)


def _events(job: Job) -> tuple[ScanRecord, ...]:
    timeline = Timeline(job, Selection())
    for note in left_out_in_words(timeline):
        warnings.warn(note, stacklevel=3)
    return _records(event_records(timeline))


def scan[Name: str | PathLike[str]](
    files: Mapping[Name, bytes | str],
    *,
    block: HostList | None = None,
    allow: HostList | None = None,
    protect: HostList | None = None,
    passwords: Iterable[str] = (),
    format: str | None = None,
    bare_domains: bool = False,
    ignore: Iterable[str] = (),
    remove: Iterable[str] = (),
    keep: Iterable[str] = (),
    timeline: bool = False,
) -> ScanResult:
    """What `urlcrack scan` finds in files, given by their names and their bytes. The keywords are its options.

    A file or a part that cannot be read becomes a row with the finding `unread`.
    """
    job = finished_job(files, (block, allow, protect), passwords, format, bare_domains, ignore, remove, keep, timeline)
    for _, (where, message) in job.notices:
        warnings.warn(f"{where}: {message}", stacklevel=2)
    sources, rows = worst_first(job.sources), job.exported(job.table.selected(Selection(), keep_spellings=True))
    return ScanResult(
        _records(map(source_record, sources)), _records(map(record, rows)), _events(job) if timeline else None
    )
