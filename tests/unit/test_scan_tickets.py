"""A scan's ticket is short, starts with the conclusion, and says where each suspect link was found."""

from urllib.parse import quote

from helpers.commands import urlcrack
from helpers.emails import LURE, REPORTER, email, phish, scanned
from helpers.images import code, saved

MANY = "".join(f'<a href="https://host{n}.example/{"a/" * 300}">www.paypal.com</a>' for n in range(200))


def test_a_long_email_gives_a_short_ticket_that_says_what_it_leaves_out():
    attached = [(f"file {number}.txt", "text/plain", b"%d" % number) for number in range(30)]
    ticket = scanned(email(REPORTER, "Fwd: Hold", attached=[phish(MANY, attached=attached)]), "--markdown")
    assert len(ticket) <= 6000
    assert ticket.splitlines()[2].startswith("**Danger:** The link's text names another site.")
    for text in ("(`text-mismatch`, 200 links)", "and 199 more, which the full report has", "**Reported by:** `Bo <"):
        assert text in ticket


def test_the_full_ticket_has_every_link_and_the_route():
    ticket = scanned(phish(MANY), "--markdown", "--full")
    assert all(f"//host{number}[.]example/" in ticket for number in range(200))
    assert "to `store[.]corp[.]example` +1 min 30 s" in ticket
    assert urlcrack("scan", "--full")[0] == 2


def test_it_says_where_a_link_was_found_and_what_wrapped_it():
    wrapped = f"https://www.google.com/url?q={quote('https://paypa1-login.example/a')}"
    ticket = scanned(phish("Scan it.", attached=[("code.v2.png", "image/png", saved(code(wrapped)))]), "--markdown")
    assert "Found in a QR code in `part 2 (code.v2.png)" in ticket
    assert "at `www[.]google[.]com`" in ticket
    assert "Attachment with a suspect link" in ticket


def test_names_and_ids_stay_searchable_but_hold_no_live_link():
    attached = [("invoice.pdf.txt", "text/plain", b"a"), ("see www.evil.example", "text/plain", b"b")]
    message = phish(LURE, attached=attached)
    message.replace_header("Message-ID", "<CAF8x9Qk2LmZp7Rt4Vw1Yb6Nc3Hd5Js0Ge@out.example>")
    ticket = scanned(message, "--markdown")
    for text in ("`invoice.pdf.txt`", "www[.]evil[.]example", message["Message-ID"]):
        assert text in ticket


def test_a_ticket_for_a_folder_only_names_the_quiet_emails(tmp_path):
    (tmp_path / "bad.eml").write_bytes(bytes(phish()))
    for number in range(50):
        (tmp_path / f"{number}.eml").write_bytes(bytes(email("al@shop.example", "Lunch", "https://shop.example/")))
    ticket = urlcrack("scan", "--markdown", tmp_path)[1]
    assert ("Lunch" in ticket, "and 42 more" in ticket, "on hold" in ticket) == (False, True, True)
