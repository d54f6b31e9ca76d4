"""The headers of an email that name its sender."""

import re
from typing import NamedTuple

from urlcrack.syntax.hosts import Host, read_host

FAILURES = ("fail", "softfail", "permerror")
_DOMAIN = re.compile(r'"(?:[^"\\]|\\.)*+"|@([^\s/\\?#@:,;<>"]++)')


class Address(NamedTuple):
    # From, Reply-To, Return-Path or Sender.
    header: str
    name: str
    address: str

    @property
    def hosts(self) -> list[Host]:
        """One, if it is well formed. Programs differ on which of several counts."""
        domains = filter(None, _DOMAIN.findall(self.address or self.name))
        return list(filter(None, map(read_host, dict.fromkeys(domains))))

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


class Authentication(NamedTuple):
    """A result that an email server wrote into a header."""

    method: str
    result: str
    domain: str
    # Otherwise it is a failure that another header records.
    is_topmost: bool


class Email(NamedTuple):
    addresses: tuple[Address, ...]
    subject: str | None
    # In ISO 8601, or as written where it is no date.
    date: str | None
    authentication: tuple[Authentication, ...]
    # The server that the header names as its writer.
    recorded_by: str

    def written_in(self, header: str) -> str | None:
        return ", ".join(str(each) for each in self.addresses if each.header == header) or None
