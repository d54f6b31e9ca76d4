"""Word's field codes, such as `HYPERLINK "https://a.example/" \\l "top"`, in .docx, .doc and RTF."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Event, Link, Prose, Role, detailed
from urlcrack.readers.office.targets import link_to

# argument = quoted-text / switch / word
_ARGUMENT = re.compile(r'["“”]((?:[^"“”\\]|\\.?)*+)["“”]?|(\\[A-Za-z*#@!])(?![^\s"“”])|([^\s"“”]++)', re.DOTALL)
_ESCAPE = re.compile(r'\\([\\"])')
_SWITCHES_WITH_VALUE = frozenset({"\\l", "\\o", "\\t", "\\c", "\\*", "\\f"})
# Which argument is the address, and how it comes to be opened.
_ADDRESS = {
    "HYPERLINK": (1, Role.CLICK),
    **dict.fromkeys(("INCLUDEPICTURE", "IMPORT"), (1, Role.LOAD)),
    **dict.fromkeys(("INCLUDETEXT", "INCLUDE", "RD"), (1, Role.SCRIPT)),
    "LINK": (2, Role.SCRIPT),
}


def _unescaped(argument: str) -> str:
    """A share that starts with only two backslashes was written without escapes."""
    is_share = argument.startswith("\\\\") and not argument.startswith("\\\\\\")
    return argument if is_share else _ESCAPE.sub(r"\1", argument)


def field_events(code: str, shown: str, where: str) -> Iterator[Event]:
    """`shown` is the field's result, which becomes the text of a hyperlink."""
    arguments: list[str] = []
    switches: dict[str, str] = {}
    awaiting = None
    for quoted, switch, word in _ARGUMENT.findall(code):
        if switch:
            awaiting = switch.lower() if switch.lower() in _SWITCHES_WITH_VALUE else None
        elif awaiting:
            switches[awaiting], awaiting = quoted or word, None
        else:
            arguments.append(_unescaped(quoted or word))
    kind = arguments[0].upper() if arguments else ""
    index, role = _ADDRESS.get(kind, (len(arguments), Role.SCRIPT if kind.startswith("DDE") else Role.TEXT))
    if index >= len(arguments):
        # Such as a DDE command, or a citation with its source.
        yield Prose(code, where, has_lines=False, role=Role.TEXT if role == Role.CLICK else role)
        return
    if kind == "HYPERLINK":
        yield from link_to(arguments[index], where, shown, switches.get("\\l", ""))
    else:
        yield from link_to(arguments[index], detailed(where, f"{kind} field"), role=role)
    yield Prose(" ".join(arguments[index + 1 :]), where, has_lines=False)


def is_hyperlink(code: str, events: list[Event]) -> bool:
    """Whether a field with these events took its result as the text of a link."""
    return code.lstrip().upper().startswith("HYPERLINK") and any(isinstance(event, Link) for event in events)
