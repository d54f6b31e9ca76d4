"""Word documents and templates, with or without macros."""

from collections.abc import Iterator

from urlcrack.readers.containers import ZIP, is_package
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event
from urlcrack.readers.format import Format


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.packages import Package
    from urlcrack.readers.office.parts import Parts, main_parts

    package = Package(data, "Word", context.budget)
    parts = Parts(package)
    for part in main_parts(package, "word/document.xml"):
        yield from parts.read(part, "", counts_paragraphs=True)
    yield from parts.read_rest()


FORMAT = Format(
    "docx",
    read,
    ("docx", "docm", "dotx", "dotm"),
    container=ZIP,
    has_members=lambda names: is_package(names, "word/", "word/document.xml"),
)
