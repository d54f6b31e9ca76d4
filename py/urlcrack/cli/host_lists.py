"""The lists of `--block`, `--allow` and `--protect`."""

from argparse import Namespace
from collections.abc import Sequence

from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.analysis.lists.loading import LoadedText
from urlcrack.cli.files import read_file
from urlcrack.cli.output import complain
from urlcrack.text.errors import URLError
from urlcrack.views.text import first_items


def _load(path: str, allow: bool) -> LoadedText:
    from urlcrack.readers.list_files import read_list_file

    try:
        text, sheets = read_list_file(read_file(path))
        loaded = LoadedText(text, allow)
        if loaded.error:
            raise loaded.error
    except URLError as error:
        raise URLError(error.code, f"{path}: {error.message}") from error
    notes = [f"Entries were taken from each of its sheets: {', '.join(sheets)}."] if len(sheets) > 1 else []
    for note in filter(None, [*notes, *first_items([each.message for each in loaded.problems]), loaded.skipped_note]):
        complain(f"{path}: {note}")
    return loaded


def read_list(paths: Sequence[str], name: str = "block") -> HostList | None:
    if not paths:
        return None
    hosts = HostList.of(_load(path, name == "allow") for path in paths)
    if name == "protect":
        from urlcrack.analysis.names.protected import protected_names

        for message in protected_names(hosts).problems:
            complain(f"{' + '.join(paths)}: {message}")
    return hosts


def read_lists(options: Namespace) -> Lists:
    return Lists(*(read_list(getattr(options, name), name) for name in Lists._fields))
