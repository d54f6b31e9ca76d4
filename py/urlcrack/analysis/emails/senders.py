"""How much an email's headers say for its sender.

Anyone can pass DMARC on a new domain, have a mailbox at a free provider, or open an account at an email service. So
only a much-visited site that authenticates its own email is an established sender.
"""

from typing import NamedTuple


class Sender(NamedTuple):
    # The registrable domain in From. It is empty if there are several, or if anyone can send from it.
    site: str = ""
    # The receiving server recorded its checks. A sender cannot prevent that.
    is_checked: bool = False
    is_authenticated: bool = False
    is_established: bool = False
    has_headers: bool = True
    is_email: bool = True

    @property
    def is_unknown(self) -> bool:
        """It is an email, but nothing shows whether a stranger sent it."""
        return self.is_email and not self.is_checked


# For an HTML file that is an email's saved body, and for any other.
OF_A_BODY = Sender(has_headers=False)
OF_A_PAGE = Sender(has_headers=False, is_email=False)
