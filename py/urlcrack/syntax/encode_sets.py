"""The URL Standard's percent-encode sets: https://url.spec.whatwg.org/#percent-encoded-bytes"""

import re

from urlcrack.text.percent import escape, escape_table

_PRINTABLE = "".join(map(chr, range(0x20, 0x7F)))


class EncodeSet:
    """Controls, everything beyond ASCII, and the printable characters in `escaped`."""

    def __init__(self, escaped: str) -> None:
        self.escaped = escaped
        self.table = escape_table(self.kept())

    def kept(self, without: str = "") -> str:
        return "".join(character for character in _PRINTABLE if character not in self.escaped + without)

    def kept_class(self, without: str = "") -> str:
        """A regex class of the characters that pass unchanged."""
        return f"[{re.escape(self.kept(without))}]"

    def encode(self, text: str) -> str:
        return escape(text, self.table)


C0_CONTROL = EncodeSet("")
FRAGMENT = EncodeSet(' "<>`')
QUERY = EncodeSet(' "#<>')
SPECIAL_QUERY = EncodeSet(QUERY.escaped + "'")
PATH = EncodeSet(QUERY.escaped + "?^`{}")
USERINFO = EncodeSet(PATH.escaped + "/:;=@[\\]|")
