"""The parts of a zipped document, and the relationships between those of Word, PowerPoint and Excel."""

import posixpath
import re
from typing import IO, NamedTuple
from urllib.parse import unquote

from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.errors import damaged
from urlcrack.readers.office.markup import attributes_of
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_NOT_XML = re.compile(rb"<br>|<!\[(?:if [^<>]*+|endif\])>")


class Relation(NamedTuple):
    # The last word of its type, such as "hyperlink" or "attachedTemplate".
    kind: str
    # An address if it is external, and else a part.
    target: str
    is_external: bool


def relations_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", name + ".rels")


class Package:
    def __init__(self, data: bytes, format_name: str, budget: SizeBudget) -> None:
        from urlcrack.readers.archives.zips import Zip

        self.format_name, self.budget, self._archive = format_name, budget, Zip(data)
        self._members = {member.filename.lstrip("/"): member for member in self._archive.members}
        # Office ignores the case of a part's name.
        self._spellings = {name.lower(): name for name in self._members}
        self.parts = list(self._members)
        self.has_repeated_names = len(self._members) < len(self._archive.members)
        self.unlisted_events = self._archive.unlisted_events
        self._streamed: set[str] = set()
        self._relations: dict[str, dict[str, Relation]] = {}

    def find(self, name: str) -> str | None:
        if name in self._members:
            return name
        return self._spellings.get(name.lower()) or self._spellings.get(unquote(name).lower())

    def size(self, part: str) -> int:
        return self._members[part].file_size

    def content(self, part: str) -> bytes:
        content = self._archive.content(self._members[part], self.budget)
        if content is None:
            raise damaged(self.format_name, "a part of it is encrypted")
        return content

    def _check_packing(self, part: str) -> None:
        member = self._members[part]
        if member.file_size > max(limits.TIGHTLY_PACKED_SIZE, limits.PACKING_RATIO * member.compress_size):
            message = f"It unpacks to over {limits.PACKING_RATIO} times its size, which no office program's files do."
            raise URLError("too-large", message)

    def markup(self, part: str) -> bytes:
        self._check_packing(part)
        content = self.content(part)
        # Office writes HTML's line breaks and conditions into its old drawings, which are then no XML.
        return _NOT_XML.sub(b" ", content) if part.lower().endswith(".vml") else content

    def stream(self, part: str) -> IO[bytes]:
        """For a sheet, which may be very large and is read more than once."""
        self._check_packing(part)
        if part not in self._streamed:
            self.budget.take(self.size(part), is_streamed=True)
            self._streamed.add(part)
        return self._archive.stream(self._members[part])

    def relations(self, part: str) -> dict[str, Relation]:
        """By their id. The package's own are those of the part ""."""
        if part not in self._relations:
            listing = self.find(relations_part(part))
            listed = attributes_of(self.markup(listing), self.format_name, "Relationship") if listing else []
            found = self._relations[part] = {}
            for number, each in enumerate(listed):
                # One that repeats an id is kept too, as unused.
                key = each.get("Id", "")
                found[f"{key} {number}" if key in found else key] = self._relation(part, each)
        return self._relations[part]

    def _relation(self, part: str, attributes: dict[str, str]) -> Relation:
        kind, target = attributes.get("Type", "").rpartition("/")[2], attributes.get("Target", "")
        if attributes.get("TargetMode", "").lower() == "external" or kind == "hyperlink":
            return Relation(kind, target, is_external=True)
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target.replace("\\", "/"))).lstrip("/")
        return Relation(kind, self.find(path) or path, is_external=False)
