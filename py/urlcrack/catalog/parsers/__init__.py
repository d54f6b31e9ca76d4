"""Other parsers than the URL Standard's, one module each."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from urlcrack.catalog.parsers.record import Parser


@cache
def all_parsers() -> list[Parser]:
    modules = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__) if each.name != "record"]
    return sorted((module.PARSER for module in modules), key=lambda parser: parser.rank)
