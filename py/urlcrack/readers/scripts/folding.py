"""The strings that a script makes from constants, and whether it writes out something that cannot be told.

Theory of operation. Nothing is run: there is one pass over the tokens, with no loops, branches or calls of the script's
own functions. Wherever an expression starts, it is folded as far as it is made of constants: literals, variables that
were last given a constant, `+`, and the few functions in `operations.py`. A constant that meets anything else is
added to `strings`. So `atob("aHR0" + rest)` gives one decoded string if `rest` is known, and else "aHR0".

What is not constant still has a provenance, which follows it through variables and calls. Where a page, code, a
download or an address is made from such a value, a `Sink` is recorded.
"""

import re
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple, cast

from urlcrack.readers.scripts import operations
from urlcrack.readers.scripts.operations import Constant, Pattern
from urlcrack.readers.scripts.tokens import (
    COMMENT,
    END,
    MARK,
    NAME,
    NUMBER,
    PATTERN,
    STRING,
    TEMPLATE,
    Token,
    tokens_of,
    unescaped,
)
from urlcrack.text import limits


class Provenance(IntEnum):
    """The later, the more likely it is to hide something."""

    CONSTANT = 0
    CLOCK = 1
    UNKNOWN = 2
    # A function that is not known was given a string that looks encoded.
    SCRAMBLED = 3
    DECODED = 4


class Value(NamedTuple):
    constant: Constant | None
    provenance: Provenance = Provenance.CONSTANT
    start: int = 0
    # It is not constant, but starts with a constant, as an address with a parameter does.
    has_known_start: bool = False


class Sink(NamedTuple):
    """A place where the script turns a value that is not constant into a page, code, a download or an address."""

    start: int
    # "page", "code", "download", "markup" or "address".
    use: str
    value: Value


_UNKNOWN, _CLOCK = Value(None, Provenance.UNKNOWN), Value(None, Provenance.CLOCK)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ENDS = frozenset({")", "]", "}", ",", ";"})
_GLOBALS = frozenset({"window", "self", "top", "parent", "globalThis", "this"})
_CLOCKS = frozenset({"Date", "Math", "lastModified", "getFullYear", "getYear", "toLocaleDateString"})
_DECODERS = frozenset({"atob", "unescape", "fromCharCode", "fromCodePoint", "decrypt"})
_KEYWORDS = frozenset({"var", "let", "const", "new", "return", "await", "else", "typeof", "void", "in", "of", "..."})
_CALLED_WITH = {"write": "page", "writeln": "page", "eval": "code", "Function": "code", "Blob": "download"}
_CALLED_WITH |= {"File": "download", "insertAdjacentHTML": "markup", "createContextualFragment": "markup"}
_TIMERS = frozenset({"setTimeout", "setInterval"})
_GOES_TO = frozenset({("location", "replace"), ("location", "assign"), ("window", "open")})
_ASSIGNED = {"innerHTML": "markup", "outerHTML": "markup", "srcdoc": "page", "location": "address", "href": "address"}
_LOOKS_ENCODED = re.compile(r"(?=.*[\d%\\:/=])\S{16}")
_PLACEHOLDER = re.compile(r"\$\{([^{}]*+)\}")
_INTEGER = re.compile(r"0[xX][0-9a-fA-F]{1,8}|0|[1-9][0-9]{0,9}")


class Folding:
    def __init__(self, code: str, variables: dict[str, Value], room: int) -> None:
        """The scripts of one page share their `variables`, and the `room` for all strings that are put together."""
        # Each with its position: strings and comments, lists of numbers, and strings that are run as code.
        self.strings: list[tuple[int, str]] = []
        self.numbers: list[tuple[int, bytes]] = []
        self.code: list[tuple[int, str]] = []
        self.sinks: list[Sink] = []
        self.has_unknown_decoding = self.ran_out_of_room = False
        self._variables, self.room, self._depth = variables, room, 0
        # The variables that were given a constant which nothing has used yet.
        self._unused: dict[str, Value] = {}
        self._tainted: list[str] = []
        self._awaits_body = False
        self._tokens = tokens_of(code)
        self._token = self._end = Token(END, "", len(code))
        self._mark, self._passed_over = "", 0
        self._advance()

    def _advance(self) -> Token:
        last, token = self._token, next(self._tokens, self._end)
        while token.kind == COMMENT:
            self.strings.append((token.start, token.text))
            token = next(self._tokens, self._end)
        self._token, self._mark = token, token.text if token.kind == MARK else ""
        return last

    def _has_room(self, constant: Constant | None) -> bool:
        size = len(constant) if isinstance(constant, str | tuple) else 0
        if size > self.room:
            self.ran_out_of_room = True
            return False
        self.room -= size
        return True

    def _emit(self, value: Value) -> Provenance:
        """Gives the provenance of what is made from it."""
        waiting: list[object] = [value.constant]
        while waiting:
            constant = waiting.pop()
            if isinstance(constant, str):
                self.strings.append((value.start, constant))
            elif isinstance(constant, Pattern):
                self.strings.append((value.start, constant.written))
            elif isinstance(constant, tuple) and constant:
                if all(isinstance(each, int) for each in constant):
                    codes = cast("tuple[int, ...]", constant) if self._has_room(constant) else ()
                    self.numbers.append((value.start, bytes(code & 0xFF for code in codes)))
                elif self._has_room(constant):
                    waiting += reversed(constant)
        return value.provenance

    def _unknown_from(self, values: list[Value], least: Provenance = Provenance.UNKNOWN) -> Value:
        return Value(None, max([least, *map(self._emit, values)]))

    def _either(self, first: Value, second: Value) -> Value:
        """The two sides of an operator that is not folded, such as those of `a ? b : c`."""
        is_known = any(each.has_known_start or isinstance(each.constant, str) for each in (first, second))
        return self._unknown_from([first, second], Provenance.CLOCK)._replace(has_known_start=is_known)

    def _template(self, token: Token) -> Value:
        values = []
        for index, piece in enumerate(_PLACEHOLDER.split(token.text)):
            if index % 2 == 0:
                values.append(Value(unescaped(piece), start=token.start))
                continue
            # A placeholder holds no braces, so its own templates hold no placeholders.
            inner = Folding(piece, self._variables, self.room)
            inner._depth = self._depth
            values.append(inner._expression()._replace(start=token.start))
            inner.fold()
            self.room = inner.room
            self.ran_out_of_room |= inner.ran_out_of_room
            self.strings += [(token.start, text) for _, text in inner.strings]
        return self._joined(values)

    def _bracketed(self, opener: str) -> list[Value]:
        """The values between the commas. The opener has been passed."""
        if self._depth >= limits.SCRIPT_DEPTH:
            self._passed_over += 1
            return [_UNKNOWN]
        self._depth += 1
        values: list[Value] = []
        is_list = opener != "{"
        while self._token.kind != END and (self._passed_over or self._mark not in (")", "]", "}")):
            if self._mark in _ENDS:
                self._passed_over -= self._mark in (")", "]", "}")
                self._advance()
            elif is_list:
                value = self._expression()
                while self._token.kind != END and self._mark not in _ENDS:
                    value = self._either(value, self._expression())
                values.append(value)
            else:
                self._emit(self._expression())
        self._advance()
        self._depth -= 1
        return values

    def _body(self) -> list[Value]:
        """What a function decodes into a variable mostly stays in it, and other functions use the same short names."""
        outer, self._tainted, self._awaits_body = self._tainted, [], False
        values = self._bracketed("{")
        for name in self._tainted:
            if self._variables[name].constant is None:
                self._variables[name] = _UNKNOWN
        self._tainted = outer
        return values

    def _operand(self) -> tuple[Value, str]:
        """With its name, if it has one."""
        if self._mark in _ENDS:
            return _UNKNOWN, ""
        kind, text, start = token = self._advance()
        while text in _KEYWORDS and kind in (NAME, MARK) and (not self._mark or self._mark in _CLOSERS):
            kind, text, start = token = self._advance()
        if text in ("function", "=>") and kind in (NAME, MARK):
            self._awaits_body = True
        if kind == NAME:
            known = self._variables.get(text)
            return known._replace(start=start) if known else _CLOCK if text in _CLOCKS else _UNKNOWN, text
        if kind == STRING:
            return Value(unescaped(text), start=start), ""
        if kind == TEMPLATE:
            return self._template(token), ""
        if kind == NUMBER:
            return Value(int(text, 0), start=start) if _INTEGER.fullmatch(text) else _CLOCK, ""
        if kind == PATTERN:
            return Value(Pattern(text), start=start), ""
        if text not in _CLOSERS:
            return _CLOCK, ""
        values = self._body() if text == "{" and self._awaits_body else self._bracketed(text)
        if text == "(" and len(values) == 1:
            return values[0], ""
        if text == "[" and all(each.constant is not None for each in values):
            return Value(tuple(each.constant for each in values), start=start), ""
        return self._unknown_from(values), ""

    def _note_use(self, use: str | None, values: list[Value], start: int) -> None:
        for value in values if use else ():
            if use == "code" and isinstance(value.constant, str):
                self.code.append((start, value.constant))
            elif use and value.provenance > Provenance.CLOCK:
                self.sinks.append(Sink(start, use, value))

    def _folded_call(self, owner: Value, name: str, arguments: list[Value]) -> Constant | None:
        constants = [each.constant for each in arguments if each.constant is not None]
        if len(constants) < len(arguments) or not all(map(self._has_room, [owner.constant, *constants])):
            return None
        if owner.constant is None:
            result = operations.of_function(name, constants)
        else:
            result = operations.of_method(owner.constant, name, constants, self.room)
        return result if self._has_room(result) else None

    def _called(self, owner: Value, owner_name: str, name: str, start: int) -> Value:
        arguments = self._bracketed("(")
        if name in ("apply", "call") and owner_name in _DECODERS:
            self._unknown_from(arguments[:1])
            name, arguments = owner_name, arguments[1:]
        if (result := self._folded_call(owner, name, arguments)) is not None:
            if name.startswith("replace"):
                # What is to be replaced may be a link, whether or not it occurs.
                self._unknown_from(arguments)
            return Value(result, start=start)
        use = "address" if (owner_name, name) in _GOES_TO else _CALLED_WITH.get(name)
        if name in _TIMERS and arguments and isinstance(arguments[0].constant, str):
            self._note_use("code", arguments[:1], start)
        is_other_stream = name.startswith("write") and not owner_name.lower().endswith(("document", "doc"))
        self._note_use(None if is_other_stream else use, arguments[:1] if use == "download" else arguments, start)
        if name == "unescape" and len(arguments) == 1 and arguments[0].has_known_start:
            # Its constant pieces are decoded on their looks.
            return arguments[0]
        if name in _DECODERS:
            self.has_unknown_decoding = True
            return self._unknown_from([owner, *arguments], Provenance.DECODED)
        if any(_looks_encoded(each.constant) for each in (owner, *arguments)):
            return self._unknown_from([owner, *arguments], Provenance.SCRAMBLED)
        if name in _CLOCKS or owner.provenance == Provenance.CLOCK:
            return self._unknown_from(arguments, Provenance.CLOCK)
        return self._unknown_from([owner, *arguments])

    def _assigned(self, name: str, is_variable: bool, old: Value, start: int) -> Value:
        is_added = self._advance().text == "+="
        self._depth += 1
        value = self._expression() if self._depth < limits.SCRIPT_DEPTH else _UNKNOWN
        self._depth -= 1
        self._note_use(_ASSIGNED.get(name), [value], start)
        if not is_variable or name in _ASSIGNED:
            self._emit(old)
            if is_variable and name != "location":
                self._variables[name] = value if value.constant is not None else _UNKNOWN
            return value
        if is_added:
            self._unused.pop(name, None)
            value = self._joined([old, value])
            # Adding to a string copies it, but quickly, and pages are often built in many small steps.
            self.room += len(old.constant) * 99 // 100 if isinstance(old.constant, str) and value.constant else 0
        elif name in self._unused:
            self._emit(self._unused.pop(name))
        self._variables[name] = value
        if value.constant is not None:
            self._unused[name] = value
        elif value.provenance > Provenance.UNKNOWN:
            self._tainted.append(name)
        return value._replace(constant=None, provenance=max(value.provenance, Provenance.UNKNOWN))

    def _key(self, mark: str) -> Constant | None:
        """What follows a dot or stands in square brackets."""
        if mark == ".":
            return self._advance().text if self._token.kind == NAME else None
        keys = self._bracketed("[")
        self._unknown_from(keys)
        return keys[0].constant if len(keys) == 1 else None

    def _term(self) -> Value:
        """An operand with its members, calls and assignment."""
        start = self._token.start
        value, name = self._operand()
        owner, owner_name, is_variable = _UNKNOWN, "", bool(name)
        while self._mark in (".", "[", "("):
            mark = self._advance().text
            if mark == "(":
                value = self._called(owner if name else self._unknown_from([value]), owner_name, name, start)
                owner, owner_name, name, is_variable = _UNKNOWN, "", "", False
                continue
            key = self._key(mark)
            if type(value.constant) is tuple and isinstance(key, int) and key < len(value.constant):
                # A variable's other items are emitted with the variable.
                self._emit(_UNKNOWN if is_variable else value)
                value, name, is_variable = Value(cast("Constant", value.constant[key]), start=start), "", False
                continue
            is_variable = is_variable and name in _GLOBALS and isinstance(key, str)
            owner, owner_name, name = value, name, key if isinstance(key, str) else ""
            if self._mark != "(" or not name:
                provenance = self._emit(owner) or Provenance.UNKNOWN
                owner = value = _CLOCK if name in _CLOCKS else Value(None, provenance)
                value = self._variables.get(name, value) if is_variable else value
        if self._mark in ("=", "+="):
            return self._assigned(name, is_variable, value if self._mark == "+=" else _UNKNOWN, start)
        return value

    def _joined(self, values: list[Value]) -> Value:
        """Runs of constants are joined. With anything else between them, each run is emitted."""
        runs: list[Value] = []
        for is_text, group in groupby(values, lambda value: isinstance(value.constant, str | int)):
            run = list(group)
            texts = [str(each.constant) for each in run] if is_text else []
            if is_text and all(isinstance(each.constant, int) for each in run) and len(run) == len(values):
                runs.append(Value(sum(map(int, texts)), start=run[0].start))
            elif is_text and all(map(self._has_room, texts)):
                runs.append(Value("".join(texts), start=next((each.start for each in run if each.start), 0)))
            else:
                runs += run
        if len(runs) == 1:
            return runs[0]
        has_known_start = runs[0].has_known_start or bool(runs[0].constant)
        return self._unknown_from(runs, Provenance.CLOCK)._replace(has_known_start=has_known_start)

    def _expression(self) -> Value:
        value = self._term()
        if self._mark != "+":
            return value
        values = [value]
        while self._mark == "+":
            self._advance()
            values.append(self._term())
        return self._joined(values)

    def fold(self) -> None:
        while self._token.kind != END:
            if self._mark in _ENDS:
                self._advance()
            else:
                self._emit(self._expression())
        for value in self._unused.values():
            self._emit(value)


def _looks_encoded(constant: Constant | None) -> bool:
    if isinstance(constant, str):
        return bool(_LOOKS_ENCODED.match(constant, 0, 200)) and not constant.startswith(("http", "/", "#", ".", "<"))
    return type(constant) is tuple and len(constant) >= 16
