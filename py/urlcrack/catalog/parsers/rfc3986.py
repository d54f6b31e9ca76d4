"""The generic split of RFC 3986, which takes any text."""

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import Parser, Reading
from urlcrack.syntax.grammar import first_fault
from urlcrack.syntax.shorthand import port_number
from urlcrack.syntax.split import split


def _read(text: str) -> Reading:
    reference = split(text)
    fault = first_fault(reference, "uri-reference")
    error = fault and f"Not valid ({fault.code.replace('-', ' ')}); split by its generic rules."
    port = port_number(reference.port)
    return Reading(PARSER.name, None, reference.host or None, port, reference.user, reference.path, error)


PARSER: Parser = Parser(
    "RFC 3986", "any language", _read, has_odd_authority, rank=1, version=lambda: None, lowers_host=False
)
