"""A whole scan of files that are at hand as bytes, in this process."""

import os
from collections.abc import Iterable, Mapping

from urlcrack.analysis.link.cleaning import OwnNames
from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.editing.names import as_names
from urlcrack.readers.databases.files import LOG_SUFFIX, logs_among
from urlcrack.readers.events import Attachment
from urlcrack.readers.recognition import format_named
from urlcrack.scan.ignoring import codes_to_ignore
from urlcrack.scan.job import Job
from urlcrack.scan.timeline.sightings import Sightings
from urlcrack.text.arguments import as_content

_BATCH = 500


def _attachment(name: str | os.PathLike[str], content: bytes | str, format: str | None) -> Attachment:
    return Attachment(as_content(content), "", os.fspath(name), format)


def finished_job[Name: str | os.PathLike[str]](
    files: Mapping[Name, bytes | str],
    lists: tuple[HostList | None, HostList | None, HostList | None],
    passwords: Iterable[str],
    format: str | None,
    bare_domains: bool,
    ignore: Iterable[str],
    remove: Iterable[str],
    keep: Iterable[str],
    has_timeline: bool,
) -> Job:
    if not isinstance(files, Mapping):
        raise TypeError('scan takes a mapping of names to bytes, as in {"a.eml": Path("a.eml").read_bytes()}.')
    if format is not None:
        format_named(format)
    attachments = [_attachment(name, content, format) for name, content in files.items()]
    contents = {each.name: each.content for each in attachments if isinstance(each.content, bytes)}
    logs = {name.removesuffix(LOG_SUFFIX): contents[name] for name in logs_among(contents)}
    attachments = [
        each._replace(write_ahead_log=logs.get(each.name))
        for each in attachments
        if each.name in logs or each.name.removesuffix(LOG_SUFFIX) not in logs
    ]
    ignored, sightings = codes_to_ignore(as_names(ignore)), Sightings() if has_timeline else None
    job = Job(Lists.checked(*lists), bare_domains, ignored=ignored, keeps_places=False, sightings=sightings)
    job.own_names = OwnNames.of(remove, keep) if remove or keep else None
    passwords = as_names(passwords)
    for key in job.plan({key: each.name for key, each in enumerate(attachments)}):
        for batch in job.batches(key, attachments[key], _BATCH, passwords):
            job.assess_and_enter(batch)
    return job
