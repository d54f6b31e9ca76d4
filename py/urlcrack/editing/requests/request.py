"""The words of a pasted request, and what it turns out to ask for."""

from typing import NamedTuple


class Word(NamedTuple):
    text: str
    # The shell would fill in a variable here.
    has_variable: bool = False
    # What stands right after it, where a character such as & outside quotes has ended it.
    cut_off: str = ""


class Request(NamedTuple):
    # In words: "curl command".
    kind: str
    # None where it names none; `remarks` then says why.
    url: str | None
    # Sentences on what else decides where it goes. They never quote it, since it is full of secrets.
    remarks: tuple[str, ...] = ()
    # The further URLs that it fetches.
    later: tuple[str, ...] = ()
    # Other places that it may reach for the first URL, each with the words for it.
    detours: tuple[tuple[str, str], ...] = ()
    body: str = ""
    # The URL as its writer meant it, where the shell cuts it short.
    uncut: str | None = None
    # It fetches more URLs than the limits let us list.
    has_more: bool = False


def with_query(url: str, query: str) -> str:
    front, mark, fragment = url.partition("#")
    joint = "?" if "?" not in front else "" if front.endswith(("?", "&")) else "&"
    return f"{front}{joint}{query}{mark}{fragment}" if query else url
