"""Who sent the email that holds a link, as far as its headers can be believed."""

from urlcrack.analysis.emails.headers import Email
from urlcrack.analysis.emails.senders import OF_A_BODY, OF_A_PAGE, Sender
from urlcrack.analysis.emails.trust import is_familiar, sends_for_anyone
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import Context
from urlcrack.catalog.hosting import tenancy_at
from urlcrack.readers.events import Origin
from urlcrack.syntax.hosts import read_host

# An email that someone else may have made up.
_STRANGER = Sender(is_checked=True)


def _sender_of(email: Email, lists: Lists) -> Sender:
    hosts = [host for each in email.senders for host in each.hosts]
    if not hosts and not email.authentication:
        # A saved web page has such headers.
        return OF_A_PAGE
    if len(hosts) != 1 or sends_for_anyone(host := hosts[0]):
        return Sender(is_checked=email.is_checked)
    is_authenticated = email.authenticates(host)
    is_established = is_authenticated and is_familiar(host, Context(lists=lists)) and not tenancy_at(host, "")
    return Sender(host.site, email.is_checked, is_authenticated, is_established)


def _is_from_inside(email: Email, sender: Sender) -> bool:
    """It did not come from a stranger, so what it forwards can be believed."""
    server = read_host(email.recorded_by) if email.recorded_by else None
    is_servers_own = sender.is_authenticated and server is not None and server.site == sender.site
    return not sender.is_checked or sender.is_established or is_servers_own


class Senders:
    """Those of the emails in one file, in the order of reading."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        # For each email: its sender, and whether what it forwards can be believed.
        self._known: dict[Origin, tuple[Sender, bool]] = {}
        self._bodies: set[Origin | None] = set()

    def add_body(self, origin: Origin | None) -> None:
        """An HTML file that is laid out as only emails are."""
        self._bodies.add(origin)

    def add(self, origin: Origin, email: Email) -> Sender:
        holders = origin.emails if email.is_quoted else origin.emails[:-1]
        is_believed = not holders or self._known[holders[-1]][1]
        if not is_believed:
            self._known[origin] = _STRANGER, False
        elif email.is_quoted:
            # The links below are not those of the reporter, whose standing therefore does not count.
            self._known[origin] = Sender(), True
        else:
            sender = _sender_of(email, self._lists)
            # A saved web page that came as an attachment is part of that email.
            sender = self._known[holders[-1]][0] if holders and not sender.has_headers else sender
            self._known[origin] = sender, _is_from_inside(email, sender)
        return self._known[origin][0]

    def of(self, origin: Origin | None) -> Sender | None:
        if origin is None:
            return None
        if self._known and (emails := origin.emails):
            return self._known[emails[-1]][0]
        return OF_A_BODY if origin in self._bodies else OF_A_PAGE if origin.format == "html" else None
