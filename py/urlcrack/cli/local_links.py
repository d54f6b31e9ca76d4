"""Whether the relative links of a document lead to a file on disk, and to an anchor in it."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from urlcrack.cli.checked import WORKING, Verdict, anchor_verdict
from urlcrack.cli.files import read_file
from urlcrack.readers.decoding import as_shown
from urlcrack.readers.examples import has_placeholder
from urlcrack.readers.outcomes import CheckState
from urlcrack.readers.recognition import format_of_file_name
from urlcrack.readers.web.outline import Outline, RelativeLink, names_anchor
from urlcrack.syntax.url import URL, try_url
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_INDEX_FILES = ("index.html", "index.htm", "README.md", "readme.md", "index.md")


def _outline_of(path: Path) -> Outline | None:
    """None unless it is a file of Markdown or HTML."""
    format = format_of_file_name(path.name)
    if format is None or format.name not in ("markdown", "html") or not os.path.isfile(path):
        return None
    text, is_markdown = as_shown(read_file(str(path))), format.name == "markdown"
    if is_markdown and len(text) > limits.MARKDOWN_LENGTH:
        raise URLError("too-large", f"Markdown is parsed up to {limits.MARKDOWN_LENGTH // limits.MB} MB.")
    return Outline(text, is_markdown)


def _repository_of(path: Path) -> Path | None:
    return next((folder for folder in path.parents if os.path.exists(folder / ".git")), None)


def _names_in(folder: Path) -> set[str]:
    return set(os.listdir(folder)) if os.access(folder, os.R_OK) and os.path.isdir(folder) else set()


class LocalLinks:
    def __init__(self, root: str | None) -> None:
        """`root` is the folder that a path with a leading slash starts from."""
        if root is not None and not os.path.isdir(root):
            raise URLError("unreadable-file", f"--root: {root} is not a folder.")
        self._root = None if root is None else Path(os.path.abspath(root))
        self._outline, self._names_in = cache(_outline_of), cache(_names_in)

    def _in_other_case(self, target: Path, document: Path) -> str | None:
        """macOS and Windows find such a file, while a web server or a code host does not."""
        for path in (each for each in (target, *target.parents) if not document.is_relative_to(each)):
            names = self._names_in(path.parent)
            if path.name not in names and (same := [each for each in names if each.lower() == path.name.lower()]):
                return same[0]
        return None

    def _verdict_on_missing(self, target: Path, document: Path) -> Verdict:
        stem = target.name.removesuffix(".html")
        if sources := sorted({f"{stem}.md", f"{stem}.html"} & self._names_in(target.parent) - {target.name}):
            return CheckState.UNKNOWN, f"there is no such file, but a site may serve {sources[0]} under this name"
        if (repository := _repository_of(document)) and not target.is_relative_to(repository):
            return CheckState.UNKNOWN, "it leads out of the repository, perhaps to a page of the code host"
        return CheckState.BROKEN, "there is no such file"

    def _verdict_on(self, target: Path, fragment: str | None, document: Path) -> Verdict:
        if name := self._in_other_case(target, document):
            return CheckState.BROKEN, f"the name on disk is {name}, in another letter case"
        if not os.path.exists(target):
            return self._verdict_on_missing(target, document)
        if not fragment or not names_anchor(fragment):
            return WORKING
        page = next((target / name for name in _INDEX_FILES if name in self._names_in(target)), target)
        try:
            outline = self._outline(page)
        except URLError as error:
            return CheckState.UNKNOWN, f"its anchors are not known. {error.message}"
        return anchor_verdict(outline, fragment)

    def _verdict(self, link: str, base: str, document: Path, given: Path) -> Verdict:
        is_from_root = link.startswith(("/", "\\")) or base.startswith("/")
        # A made-up site stands for the disk, or for the root, so that the link is resolved as in a browser.
        page = URL("https://site.invalid" + ("/" if is_from_root else document.as_uri().removeprefix("file://")))
        url = URL(link, try_url(base, page) or page)
        path, fragment = unquote(url.pathname, errors="surrogateescape").lstrip("/"), url.record.fragment
        if not is_from_root:
            return self._verdict_on(Path(document.anchor, path), fragment, document)
        if self._root:
            return self._verdict_on(self._root / path, fragment, document)
        for root in filter(None, (given if os.path.isdir(given) else given.parent, _repository_of(document))):
            if os.path.exists(root / path):
                return self._verdict_on(root / path, fragment, document)
        return CheckState.UNKNOWN, "it was not found, but the site's root is not known; give it with --root"

    def verdicts(self, path: str, given: str) -> Iterator[tuple[RelativeLink, Verdict]]:
        """On each relative link of a file once. `given` is the file, or the folder in which it was found."""
        document = Path(os.path.abspath(path))
        outline = self._outline(document)
        # With a base on the web, its links are web links.
        if outline is None or ((base := outline.base or "").startswith("//") or try_url(base)):
            return
        seen = set()
        for link in outline.links:
            if link.text not in seen and not has_placeholder(link.text):
                seen.add(link.text)
                yield link, self._verdict(link.text, base, document, Path(os.path.abspath(given)))
