"""Scripts for cmd, PowerShell and VBScript, line by line. Nothing is run."""

import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Progress, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.scripts.commands import command_events

# Either shell's escape character continues a line.
_LINE = re.compile(r"(?:[^\n]++|(?<=[\^`])\n)++")
# To cmd, an ampersand starts another command.
_JOIN_IN_BASIC = re.compile(r'"[ \t]*+&[ \t]*+"')


def read(text: str, context: ReadContext) -> Iterator[Event]:
    text = re.sub(r"\r\n?", "\n", text)
    if context.name.lower().endswith(".vbs"):
        text = _JOIN_IN_BASIC.sub("", text)
    number, counted, has_warned = 1, 0, False
    for count, line in enumerate(_LINE.finditer(text), 1):
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        for event in command_events(line[0].replace("\n", ""), f"line {number}"):
            # Once is enough to say that links may be missing.
            if not (has_warned and isinstance(event, Unread)):
                yield event
            has_warned = has_warned or isinstance(event, Unread)
        if count % 2000 == 0:
            yield Progress(counted / len(text))


FORMAT = Format("batch", read, ("bat", "cmd", "ps1", "vbs"))
