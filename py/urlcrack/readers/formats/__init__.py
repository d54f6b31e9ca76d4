"""One module a format. A reader undoes only the encodings that its format declares."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from urlcrack.readers.format import Format


@cache
def all_formats() -> dict[str, Format]:
    records: list[Format] = [import_module(f"{__name__}.{module.name}").FORMAT for module in iter_modules(__path__)]
    return {record.name: record for record in sorted(records, key=lambda record: record.rank)}
