"""What is in this URL, and where does it really go?"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__version__ = "0.3.0"

if TYPE_CHECKING:
    from urlcrack.analysis.cracking import crack as crack
    from urlcrack.analysis.guards.redirects import redirect_target as redirect_target
    from urlcrack.analysis.guards.requests import request_target as request_target
    from urlcrack.analysis.link.dedup import dedup_key as dedup_key
    from urlcrack.analysis.link.last_hop import unwrap as unwrap
    from urlcrack.analysis.link.nested_cleaning import clean as clean
    from urlcrack.analysis.lists.host_list import HostList as HostList
    from urlcrack.analysis.report import Report as Report
    from urlcrack.editing.build import build as build
    from urlcrack.editing.compare import Comparison as Comparison
    from urlcrack.editing.compare import compare as compare
    from urlcrack.editing.edit import edit as edit
    from urlcrack.editing.fang import defang as defang
    from urlcrack.editing.fang import refang as refang
    from urlcrack.editing.normalize import normalize as normalize
    from urlcrack.editing.query_json import query_from_json as query_from_json
    from urlcrack.editing.query_json import query_to_json as query_to_json
    from urlcrack.editing.resolve import resolve as resolve
    from urlcrack.editing.templates.uri_templates import expand as expand
    from urlcrack.editing.url import URL as URL
    from urlcrack.readers.events import Link as Link
    from urlcrack.readers.extract import extract as extract
    from urlcrack.syntax.grammar import is_valid as is_valid
    from urlcrack.syntax.grammar import why_invalid as why_invalid
    from urlcrack.syntax.query import build_query as build_query
    from urlcrack.syntax.query import parse_query as parse_query
    from urlcrack.syntax.registrable import registrable as registrable
    from urlcrack.syntax.scopes import is_public_address as is_public_address
    from urlcrack.syntax.split import Reference as Reference
    from urlcrack.syntax.split import split as split
    from urlcrack.text.errors import URLError as URLError
    from urlcrack.text.percent import decode as decode
    from urlcrack.text.percent import encode as encode
    from urlcrack.views.exports.scan_results import ScanRecord as ScanRecord
    from urlcrack.views.exports.scan_results import ScanResult as ScanResult
    from urlcrack.views.exports.scan_results import scan as scan
else:
    # Each name loads on first use, so a program pays only for what it calls.
    _EXPORTS = {
        "analysis.link.nested_cleaning": "clean",
        "analysis.link.dedup": "dedup_key",
        "analysis.link.last_hop": "unwrap",
        "syntax.registrable": "registrable",
        "views.exports.scan_results": "ScanRecord ScanResult scan",
        "editing.compare": "Comparison compare",
        "analysis.guards.redirects": "redirect_target",
        "analysis.guards.requests": "request_target",
        "syntax.scopes": "is_public_address",
        "editing.templates.uri_templates": "expand",
        "editing.build": "build",
        "editing.edit": "edit",
        "editing.fang": "defang refang",
        "editing.normalize": "normalize",
        "editing.query_json": "query_from_json query_to_json",
        "editing.resolve": "resolve",
        "text.errors": "URLError",
        "analysis.lists.host_list": "HostList",
        "text.percent": "decode encode",
        "analysis.report": "Report",
        "analysis.cracking": "crack",
        "readers.events": "Link",
        "readers.extract": "extract",
        "syntax.grammar": "is_valid why_invalid",
        "syntax.query": "build_query parse_query",
        "syntax.split": "Reference split",
        "editing.url": "URL",
    }
    _HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'urlcrack' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"urlcrack.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})

    class _Package(ModuleType):
        def __setattr__(self, name: str, value: object) -> None:
            # Importing the subpackage `scan` would put it in the place of the function.
            if not (name in _HOMES and isinstance(value, ModuleType)):
                super().__setattr__(name, value)

    sys.modules[__name__].__class__ = _Package
