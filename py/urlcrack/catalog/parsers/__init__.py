"""Other parsers than the URL Standard's, one module each, which ends with its `PARSER`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from urlcrack.catalog.parsers.parser import Model, Parser

_SHARED = ("oddity", "pieces", "plain", "parser")


@cache
def all_parsers() -> list[Parser | Model]:
    modules = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__) if each.name not in _SHARED]
    return sorted((module.PARSER for module in modules), key=lambda parser: parser.rank)


@cache
def all_models() -> list[Model]:
    return [parser for parser in all_parsers() if isinstance(parser, Model)]


@cache
def real_parsers() -> list[Parser]:
    return [parser for parser in all_parsers() if isinstance(parser, Parser)]
