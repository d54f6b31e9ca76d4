"""PowerPoint presentations, shows and templates."""

from collections.abc import Iterator

from urlcrack.readers.containers import ZIP, is_package
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Unread
from urlcrack.readers.format import Format
from urlcrack.text.errors import URLError

_USUAL_MAIN_PART = "ppt/presentation.xml"


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.markup import attributes_of
    from urlcrack.readers.office.packages import Package
    from urlcrack.readers.office.parts import Parts, main_parts

    package = Package(data, "PowerPoint", context.budget)
    parts = Parts(package)
    main = main_parts(package, _USUAL_MAIN_PART)[0]
    try:
        relations, slides = package.relations(main), attributes_of(package.markup(main), "PowerPoint", "sldId")
    except URLError as error:
        # The slides are still read, under the names of their parts.
        relations, slides = {}, []
        yield Unread("list of slides", error.message)
    # Sections list the slides again, without a relationship.
    for number, key in enumerate((slide["r:id"] for slide in slides if "r:id" in slide), 1):
        if key in relations and (part := package.find(relations[key].target)):
            yield from parts.read(part, f"slide {number}")
        else:
            yield Unread(f"slide {number}", "The slide was not found in the file. Save it again.")
    yield from parts.read_rest()


FORMAT = Format(
    "pptx",
    read,
    ("pptx", "pptm", "ppsx", "ppsm", "potx", "potm"),
    container=ZIP,
    has_members=lambda names: is_package(names, "ppt/", _USUAL_MAIN_PART),
)
