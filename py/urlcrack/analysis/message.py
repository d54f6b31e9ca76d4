"""Sentences that know which of their parts come from the user's input, so that a masker can hide those later.

    Message.of(t"It shows {quoted(name)}, but goes to {host}.")

The template's own text is never masked. A quotation is masked if it shares text with a secret. Any other inserted value
is searched for a secret host or setting. `MaskedText.render` does both; `str` gives the whole sentence.
"""

from collections.abc import Callable, Iterable
from string.templatelib import Template
from typing import NamedTuple

from urlcrack.syntax.validation_errors import CAUSES
from urlcrack.text.errors import Problem
from urlcrack.text.visible import HIDDEN, describe, shorten


class Inserted(NamedTuple):
    text: str


class Quote(NamedTuple):
    text: str
    # The input that `text` describes, where it does not repeat it.
    source: str | None = None


# A plain str is left out, so that mypy refuses an f-string, which no masker could take apart again.
type Words = Template | Message


class Message(tuple[str | Inserted | Quote, ...]):
    __slots__ = ()

    @staticmethod
    def of(words: Words) -> Message:
        if isinstance(words, Message):
            return words
        parts: list[str | Inserted | Quote] = []
        for part in words:
            if isinstance(part, str):
                parts.append(part)
            elif isinstance(part.value, Template | Message):
                parts += Message.of(part.value)
            else:
                parts.append(Inserted(format(part.value, part.format_spec)))
        return Message(parts)

    def rendered(self, shown: Callable[[Inserted | Quote], str]) -> str:
        return "".join([part if isinstance(part, str) else shown(part) for part in self])

    def __str__(self) -> str:
        return self.rendered(lambda part: part.text)


def quoted(text: str) -> Message:
    return Message(("“", Quote(shorten(text, 70)), "”"))


def quoted_name(name: str) -> Message:
    """The name of a parameter, field or header."""
    return quoted(name[:40])


def character(text: str) -> Message:
    """A hidden character or a space stays named even inside a secret, since it is the evidence."""
    return Message([describe(text) if text == " " or HIDDEN.match(text) else Quote(describe(text), text)])


def problem_message(problem: Problem, text: str) -> Message:
    """What follows the URL Standard's cause describes the part of `text` that is at fault."""
    cause = CAUSES.get(problem.code, problem.message)
    detail = problem.message.removeprefix(cause).strip() if problem.message.startswith(cause) else ""
    return Message((cause, " ", Quote(detail, text[slice(*problem.span)])) if detail else [problem.message])


def joined(separator: str, items: Iterable[Words]) -> Message:
    return Message([part for item in items for part in (separator, *Message.of(item))][1:])


def capitalized(words: Words) -> Message:
    first, *rest = message = Message.of(words)
    return Message((first[:1].upper() + first[1:], *rest)) if isinstance(first, str) else message
