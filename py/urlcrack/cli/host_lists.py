"""The lists of `--block`, `--allow` and `--protect`."""

from argparse import Namespace
from collections.abc import Sequence

from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.cli.files import read_file
from urlcrack.cli.output import complain
from urlcrack.text.errors import URLError


def read_list(paths: Sequence[str], is_own: bool = False) -> HostList | None:
    if not paths:
        return None
    from urlcrack.analysis.names.protected import protected_names
    from urlcrack.readers.list_files import read_list_file

    texts = []
    for path in paths:
        try:
            text, sheets = read_list_file(read_file(path))
        except URLError as error:
            raise URLError(error.code, f"{path}: {error.message}") from error
        if len(sheets) > 1:
            complain(f"{path}: Entries were taken from each of its sheets: {', '.join(sheets)}.")
        texts.append(text)
    hosts = HostList(*texts)
    for message in [each.message for each in hosts.problems] + (protected_names(hosts).problems if is_own else []):
        complain(f"{' + '.join(paths)}: {message}")
    if not hosts:
        complain(f"{' + '.join(paths)}: The list has no entries.")
    return hosts


def read_lists(options: Namespace) -> Lists:
    return Lists(*(read_list(getattr(options, name), name == "protect") for name in Lists._fields))
