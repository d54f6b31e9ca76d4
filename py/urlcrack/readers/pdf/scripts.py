"""A PDF's JavaScript. It is never run, so only a script that does nothing but pass on literals counts as read."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Attachment, Event, Link, Prose, Role, Unread

_STRING = r"""(?:"[^"\\\n]*+"|'[^'\\\n]*+')"""
_ARGUMENTS = rf"(?:{_STRING}|[-0-9.,:{{}}\s]|true\b|false\b|\w++(?=\s*+:))*+"
# Acrobat writes the AF calls for every field that has a format.
_PLAIN_CALL = re.compile(
    rf"\s*+(?:this\.)?(AF[A-Za-z]++_\w++|app\.alert|print|app\.launchURL|getURL|submitForm)\s*+\(({_ARGUMENTS})\)[\s;]*+"
)
_FIRST_STRING = re.compile(rf"\s*+({_STRING})\s*+(?:,|\Z)|.*?\bcURL\s*+:\s*+({_STRING})\s*+[,}}]", re.DOTALL)
_OPENERS = ("app.launchURL", "getURL", "submitForm")


def script_events(script: str, where: str) -> Iterator[Event]:
    script, at = script.strip("\0 \t\r\n"), 0
    while call := _PLAIN_CALL.match(script, at):
        if call[1] not in _OPENERS:
            yield Prose(call[2], where, has_lines=False, role=Role.SCRIPT)
        elif (address := _FIRST_STRING.match(call[2])) and (url := (address[1] or address[2])[1:-1].strip()):
            yield Link(url, where, role=Role.SCRIPT)
        else:
            break
        at = call.end()
    if at < len(script):
        yield Attachment(script, where, format="script")
        yield Unread(
            where, "This script is not run. Links that are written out in it are listed, but it may build others."
        )
