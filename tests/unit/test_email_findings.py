"""Honest email stays quiet, and a lure stays loud whatever its sender adds for free."""

import json

import pytest

from helpers import lures
from helpers.commands import urlcrack
from helpers.faults import cases, check
from helpers.lures import READER, button, mailgun, page, received, sailthru, sendgrid, svg
from helpers.showing import Page, scanned
from helpers.wrapping import b64, pct
from urlcrack import HostList, crack
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.scan.indicators.collection import indicators_of
from urlcrack.scan.job import Job
from urlcrack.scan.sources import worst_first

AIRLINE, STRANGER = "Delta <news@t.delta.com>", "News <news@kestrelworks.net>"
TOKEN = "4eC39HqLyjWDarjtT1zdp7dc"
OWN_TRACKER = "https://click.t.delta.com/u/?qs=" + "f72e" * 32
# Nothing in these tells them from honest email, or the rules do not know their words.
MISSED = {"executive's invoice", "developer's token", "callback in a PDF"}


def link(url, text="Our spring story"):
    return f'<a href="{url}">{text}</a>'


def source_of(content, name="a.eml", **lists):
    return scanned({name: content}, Job(Lists(**{key: HostList(each) for key, each in lists.items()}))).sources[0]


def alarms(content, name="a.eml", **lists):
    found = (each.finding for each in source_of(content, name, **lists).findings)
    return {f"{each.code}:{each.severity}" for each in found if each.severity != "note"}


@pytest.mark.parametrize("case", cases("emails.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)


def test_lures_with_honest_headers_get_a_warning():
    assert {name for name, content in lures.tuning().items() if not alarms(content)} == MISSED


@pytest.mark.parametrize(
    "html",
    [
        link(f"http://www.delta.com/trip?token={TOKEN}"),
        link(f"https://www.delta.com/offer?e={b64(READER)}"),
        link(OWN_TRACKER, "tsa.gov"),
        link(sendgrid(), "www.delta.com/help"),
        link(sendgrid(), "facebook.com/delta"),
        link(mailgun("email.delta.com", "https://little-bakery.example/")),
        link(sailthru("link.deltanews-mail.com", "https://little-bakery.example/")),
        link(sailthru("link.delta.com", "https://little-bakery.example/"), "little-bakery.example"),
        button("Your payment failed.", "Update your card", sendgrid()),
    ],
)
def test_what_is_quiet_from_an_established_sender_is_loud_from_any_other(html):
    assert alarms(received(AIRLINE, "Hello", html)) == set()
    if "token" not in html:
        forged = "mx.northwind-traders.com; spf=pass smtp.mailfrom=kestrelworks.net; dmarc=none"
        assert alarms(received(AIRLINE, "Hello", html, results=forged))
        for sender in (STRANGER, "news@gmail.com", "news@substack.com", "news@x.onmicrosoft.com"):
            assert alarms(received(sender, "Hello", html)), sender


@pytest.mark.parametrize(
    ("html", "alarm"),
    [
        (link(sendgrid(), "https://login.microsoftonline.com/"), "text-mismatch:danger"),
        (link(sendgrid(), "www.paypal.com"), "text-mismatch:danger"),
        (link("https://caldermoss.com/x", "https://www.delta.com/trips/4471"), "text-mismatch:danger"),
        (link(sailthru("link.delta.com", "https://paypal-login.pages.dev/")), "shared-host:warning"),
        (link(f"https://www.tripadvisor.com/out?url={pct('https://caldermoss.com/')}"), "redirect-parameter:warning"),
        (link(f"https://caldermoss.com/#{READER}"), "reveals-recipient:warning"),
        (link(f"{sendgrid()}#{READER}"), "reveals-recipient:warning"),
        (button("Your password expires today.", "Keep it", "https://caldermoss.com/"), "phishing-wording:warning"),
    ],
)
def test_a_taken_over_account_stays_loud(html, alarm):
    assert alarm in alarms(received(AIRLINE, "Hello", html))


def test_a_small_senders_own_tracker_is_ordinary_unless_it_hides_a_bare_address_or_is_the_only_button():
    tracked = [link(mailgun("email.kestrelworks.net", url)) for url in ("https://kestrelworks.net/", "https://x.com/k")]
    assert alarms(received(STRANGER, "Hello", "".join(tracked))) == set()
    bare = link(f"{sendgrid('email.kestrelworks.net')}&e={b64(READER)}")
    assert alarms(received(STRANGER, "Hello", bare)) == {"reveals-recipient:warning"}
    assert alarms(received(STRANGER, "Hello", tracked[0].replace("Our spring story", "Open")))


def test_crack_and_a_web_page_keep_the_warnings_that_an_email_drops():
    url = f"https://www.delta.com/trip?token={TOKEN}"
    assert crack(url).findings[0].severity == "warning"
    assert crack(sailthru("link.delta.com", "https://www.facebook.com/")).findings[0].severity == "warning"
    body = f'<table cellpadding="0"><tr><td>{link(url)}</table>'
    assert alarms(body, "a.html") == set()
    assert alarms(body + '<a href="/about">About</a>', "a.html") == {"secret-in-url:warning"}


@pytest.mark.parametrize(
    "html",
    [
        link(sailthru("link.delta.com", "https://listed.example/")),
        f'<img src="https://www.delta.com/p?u={pct("https://listed.example/a.gif")}">',
        '<img src="https://listed.example/a.gif">',
    ],
)
def test_the_lists_apply_to_everything(html):
    content = received(AIRLINE, "Hello", html)
    assert any(each.startswith("blocked") for each in alarms(content, block="listed.example"))
    assert any(each.startswith("not-allowed") for each in alarms(content, allow="delta.com"))


def test_an_own_domain_is_never_a_mere_mention():
    content = received(AIRLINE, "Hello", link(sendgrid(), "northwind-traders.com"))
    assert (alarms(content), alarms(content, protect="northwind-traders.com")) == (set(), {"text-mismatch:warning"})


def test_only_a_colleague_can_pass_on_an_attached_emails_standing():
    inner = ("a.eml", "application/octet-stream", received(AIRLINE, "Hello", link(sendgrid(), "tsa.gov")))
    assert alarms(received(READER, "Is this real?", "", inner)) == set()
    assert alarms(received(STRANGER, "See this", "", inner)) == {"text-mismatch:warning"}


def test_a_reporters_standing_does_not_calm_what_they_forward():
    quoted = "---------- Forwarded message ---------<br>From: A &lt;a@kestrelworks.net&gt;<br>Subject: Hi<br><br>"
    assert alarms(received(AIRLINE, "Fwd: Hi", quoted + link(sendgrid(), "amazon.com/orders")))


@pytest.mark.parametrize(
    "html",
    [
        link("http://shop.example.orghttp/en/"),
        link("hi@little-bakery.com"),
        link("mailto:%7bEmail%7d", "ann@little-bakery.com"),
        link("https://adobe.ly/2VqvOUn"),
        link(mailgun("email.kestrelworks.net", "").replace("/c/", "/u/"), "Leave this list"),
        "Sent with " + link("https://www.sparrowmailapp.com/?sig", "Sparrow"),
        button("Sign in to go on.", "Confirm", "http://shop.localhost/c"),
        link("https://protection.inkyphishfence.com/report?id=Zm", "Report This Email") + " View Quarantine",
    ],
)
def test_slips_signatures_and_a_gateways_banner_are_quiet(html):
    home = link("https://kestrelworks.net/") if "spring" in html else ""
    assert not alarms(received(STRANGER, "Hello", html + home))


@pytest.mark.parametrize(
    ("text", "results", "is_loud"),
    [("www.dropbox.com", "", False), ("dropbox.com/s/q4", "", True), ("www.dropbox.com", "mx.example; spf=none", True)],
)
def test_a_brands_bare_name_behind_a_tracker_is_quiet_only_where_no_check_contradicts_it(text, results, is_loud):
    assert bool(alarms(received("news@dropbox.com", "Hello", link(sendgrid(), text), results=results))) == is_loud


def test_a_forwarding_service_may_spell_out_the_first_senders_address():
    assert not alarms(received("Ann Lee - ann at gmail.com <reply@kestrelworks.net>", "Hello", "See you."))
    assert alarms(received("Gmail Team at gmail.com <reply@kestrelworks.net>", "Hello", "See you."))


def test_a_story_is_found_in_a_long_paragraph_without_spaces():
    words = "お客様のアカウントは一時的に制限されています。" + "いつもありがとうございます。" * 10
    content = received(STRANGER, "お知らせ", button(words, "こちら", "https://kestrelworks.net/a"))
    assert alarms(content) == {"phishing-wording:warning"}


def test_the_field_after_a_trackers_target_is_no_part_of_it():
    record = b64("F\x04abcdD\x10https://uber.comW\x04uber")
    assert [each.host for each in crack(f"https://click.uber.com/f/a/2wuc~~/AAAAAQA~/{record}").guesses] == ["uber.com"]


def test_a_sources_sites_are_those_that_its_trackers_name():
    html = "".join(link(sailthru("link.delta.com", f"https://{name}.example/")) for name in "ab") + link(OWN_TRACKER)
    source = source_of(received(AIRLINE, "Hello", html))
    assert (set(source.sites), source.unknown_ends) == ({"a.example", "b.example", "delta.com"}, 1)


MICROSOFT = "spf=softfail smtp.mailfrom=kestrelworks.net; dmarc=fail action=oreject header.from=kestrelworks.net; "
GATEWAY = "Authentication-Results-Original: relay.example; dmarc=pass header.from=kestrelworks.net\n"


@pytest.mark.parametrize(
    ("results", "below", "expected"),
    [
        (MICROSOFT + "compauth=none reason=451", GATEWAY, set()),
        (MICROSOFT + "compauth=none reason=451", "", {"dmarc-failed"}),
        (MICROSOFT + "compauth=fail reason=000", GATEWAY, {"dmarc-failed", "compauth-failed"}),
        (MICROSOFT + "compauth=pass reason=130", GATEWAY.replace("pass", "fail"), {"dmarc-failed"}),
        ("mx.example; spf=pass; dmarc=fail", GATEWAY, {"dmarc-failed"}),
        ("mx.example; spf=pass; dmarc=fail (p=NONE sp=NONE)", "", set()),
        ("mx.example; spf=fail; dmarc=fail (p=NONE sp=NONE)", "", {"dmarc-failed"}),
        ("mx.example; spf=pass (p=none); dmarc=fail (p=REJECT sp=NONE)", "", {"dmarc-failed"}),
    ],
)
def test_a_dmarc_failure_is_excused_only_by_the_receiver_or_the_domain(results, below, expected):
    content = f"Authentication-Results: {results}\n{below}From: {STRANGER}\nSubject: Hello\n\nHello\n"
    assert alarms(content) == {f"{code}:warning" for code in expected}


ARC = "arc=pass (i=2 spf=pass dmarc=pass fromdomain=t.delta.com); "


@pytest.mark.parametrize(
    ("sender", "site", "results", "is_loud"),
    [
        ("ann@gmail.com", "python.org", "spf=pass smtp.mailfrom=python.org", False),
        ("ann@gmail.com", "python.org", "spf=pass smtp.mailfrom=python.org; compauth=fail", False),
        (AIRLINE, "python.org", ARC + "dkim=pass header.i=@python.org", False),
        (AIRLINE, "python.org", "dkim=pass header.i=@python.org", True),
        (AIRLINE, "python.org", ARC.replace("arc=pass", "arc=fail") + "dkim=pass header.i=@python.org", True),
        ("ann@gmail.com", "python.org", "spf=pass smtp.mailfrom=kestrelworks.net", True),
        ("ann@gmail.com", "kestrelworks.net", ARC + "spf=pass smtp.mailfrom=kestrelworks.net", True),
        ("ann@gmail.com", "sendgrid.net", ARC + "spf=pass smtp.mailfrom=sendgrid.net", True),
    ],
)
def test_only_a_familiar_mailing_list_excuses_a_dmarc_failure(sender, site, results, is_loud):
    content = f"Authentication-Results: mx.example; {results}; dmarc=fail\nFrom: {sender}\nSender: l@{site}\n\nHello\n"
    assert alarms(content) == ({"dmarc-failed:warning"} if is_loud else set())


def test_a_small_senders_tracker_is_judged_as_a_plain_link_to_its_target():
    def tracked(url):
        return mailgun("email.kestrelworks.net", url)

    stories = "".join(link(tracked(f"https://caldermoss.com/{number}")) for number in range(3))
    assert alarms(received(STRANGER, "Hello", stories)) == set()
    assert alarms(received(STRANGER, "Hello", stories + link(tracked("https://paypal-login.pages.dev/"))))
    assert alarms(received(STRANGER, "Invoice", stories + link(tracked("https://caldermoss.com/"), "View it")))


@pytest.mark.parametrize(
    ("sender", "html", "is_loud"),
    [
        (STRANGER, "Your invoice: https://caldermoss.com/i/4", True),
        (STRANGER, "Your invoice is in the post." + link("https://caldermoss.com/ad", "<img src=cid:a>"), False),
        ("ann@gmail.com", link("https://calder-logistics.com/", "https://calder-logistics.com/"), False),
        (AIRLINE, button("Your invoice", "View invoice", "https://caldermoss.com/i"), True),
        (AIRLINE, button("Your invoice is paid. For our shop,", "click here", "https://caldermoss.com/i"), False),
        (STRANGER, "Your invoice is in the post. Ann, https://caldermoss.com/", False),
        (STRANGER, button("Your invoice", "View it", "https://kestrelworks.net/i"), False),
        (STRANGER, button("Your invoice", "View it", "https://kestrelworks.net/i") + lures.FOOTER, True),
        (STRANGER, button("Your invoice", "View it", "https://northwind.kestrelworks.net/i"), True),
        ("Northwind <a@kestrelworks.net>", button("Your invoice", "View it", "https://kestrelworks.net/i"), True),
        (STRANGER, button("You have a secure message.", "Read it", "https://kestrelworks.net/i"), True),
        (STRANGER, button("Phone us for secure document transfer.", "Home", "https://kestrelworks.net/"), False),
        (
            STRANGER,
            button("If you received this document in error, say so.", "Home", "https://kestrelworks.net"),
            False,
        ),
    ],
)
def test_what_makes_an_everyday_email_suspect(sender, html, is_loud):
    assert alarms(received(sender, "Hello", html)) == ({"phishing-wording:warning"} if is_loud else set())


def test_a_link_to_a_big_senders_own_site_needs_no_proof_of_the_sender():
    html = button("Your payment failed.", "Update your card", "https://www.paypal.com/card")
    assert alarms(received("service@paypal.com", "Hello", html, results="mx.example; spf=none")) == set()


def test_a_hidden_address_at_the_links_own_site_is_no_kits():
    assert alarms(received(STRANGER, "Hello", link(f"https://spam.northwind-traders.com/?m={b64(READER)}"))) <= {
        "phishing-wording:warning"
    }
    assert "reveals-recipient:warning" in alarms(received(STRANGER, "Hello", link(f"https://a.com/?m={b64(READER)}")))


def test_a_mail_hosts_usual_labels_do_not_make_its_name_odd():
    assert "odd-name" in {each.code for each in crack("https://mail.getcalderllc.com/").findings}
    assert alarms(received("a@mail.getcalderllc.com", "Hello", link("https://mail.getcalderllc.com/"))) == set()
    assert "odd-name:warning" in alarms(received("a@mail.member-renewals-secure.top", "Hello", "Hello"))


@pytest.mark.parametrize("mark", ['<div class="gmail_quote">', '<img width="1" height="1">', "<b>Unsubscribe</b>"])
def test_a_saved_body_needs_no_tables(mark):
    body = link(f"https://www.delta.com/trip?token={TOKEN}")
    assert (alarms(body + mark, "a.html"), alarms(body, "a.html")) == (set(), {"secret-in-url:warning"})


def test_an_emails_many_links_to_one_listed_host_give_few_indicators():
    html = "".join(link(f"https://paypal-login.pages.dev/{number}") for number in range(20))
    found = indicators_of([source_of(received("ann@gmail.com", "Hello", html))], Lists())
    assert [each.type for each in found if "pages.dev" in each.value] == ["url"] * 3 + ["domain"]


def test_a_header_below_the_receivers_authenticates_no_one():
    forged = "Authentication-Results: mx.example; dmarc=pass header.from=t.delta.com\n"
    top = "Authentication-Results: mx.example; spf=pass smtp.mailfrom=kestrelworks.net\n"
    body = f"From: {AIRLINE}\nContent-Type: text/html\n\n{link(sendgrid(), 'tsa.gov')}"
    assert (alarms(forged + body), alarms(top + forged + body)) == (set(), {"text-mismatch:warning"})


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (page("a.html", '<INPUT TYPE="Password">'), "password-form:danger"),
        (page("a.html", "<body onload=\"top.location='https://caldermoss.com/'\">"), "attachment-redirects:warning"),
        (svg("a.svg", "<script>draw()</script>"), "attachment-redirects:warning"),
        (page("Scan.PDF   .html", ""), "risky-attachment:warning"),
        (("scan\u202efdp.exe", "text/plain", "x"), "risky-attachment:danger"),
        (("invoice.pdf.scr.", "text/plain", "x"), "risky-attachment:danger"),
        (lures.qr_image("https://caldermoss.com/"), "qr-code-only:warning"),
        (page("report.html", "<script>if (location.hash) show()</script>"), None),
        (lures.zipped("Decision.pdf.zip", "Decision.txt", b"Granted"), None),
        (lures.zipped("Invoice.pdf.zip", "Invoice.pdf.exe", b"x"), "risky-attachment:danger"),
        (svg("logo.svg", "<circle r='1'/>"), None),
        (("a.example!b.example!1!2.xml.txt", "text/plain", "x"), None),
        (("report.docx.txt", "text/plain", "x"), None),
        (lures.qr_image("https://www.wikipedia.org/"), None),
    ],
    ids=lambda each: each[0] if isinstance(each, tuple) else each,
)
def test_attachments(file, expected):
    found = alarms(received(STRANGER, "Hello", "Hello", file)) - {"phishing-wording:warning"}
    assert found == ({expected} if expected else set())


def test_a_qr_code_beside_a_link_to_its_site_is_quiet_and_a_saved_page_may_have_a_password_field():
    code = lures.qr_image("https://kestrelworks.net/ticket")
    assert alarms(received(STRANGER, "Hello", link("https://kestrelworks.net/"), code)) == set()
    assert alarms('<html><input type="password">', "a.html") == set()


def test_hidden_text_and_other_alphabets_do_not_hide_a_story():
    words = 'Your pаss<span style="display:none">xq</span>word exp\u200bires today.'
    assert alarms(received(STRANGER, "Hello", button(words, "Go", "https://kestrelworks.net/")))


MIXED = {
    "many-doubts.eml": received(
        STRANGER, "Hello", "".join(link(sendgrid() + str(n), f"story{n}.org") for n in range(50))
    ),
    "leak.txt": f"http://a.example/?token={TOKEN}",
    "phish.eml": received("Microsoft 365 <a@kestrelworks.net>", "Your password expires", link("https://a.example/")),
    "receipt.eml": received(AIRLINE, "Receipt", link(OWN_TRACKER)),
}


def test_sources_are_ranked_by_evidence_and_give_their_strongest_reason():
    sources = worst_first(scanned(MIXED).sources)
    assert [each.name for each in sources] == ["phish.eml", "many-doubts.eml", "leak.txt", "receipt.eml"]
    assert sources[0].codes == ["sender-name", "phishing-wording"]


def test_ignored_findings_are_dropped_everywhere(tmp_path):
    for name in ("many-doubts.eml", "phish.eml"):
        (tmp_path / name).write_bytes(MIXED[name])
    options = ["--ignore", "sender-name,text-mismatch", "--ignore", "phishing-wording", "--fail-on", "warning"]
    status, output, _ = urlcrack("scan", "--by", "source", "--json", *options, tmp_path)
    assert (status, [json.loads(line)["severity"] for line in output.splitlines()]) == (0, ["note", None])
    assert urlcrack("crack", "--ignore", "secret-in-url", "--fail-on", "warning", MIXED["leak.txt"])[0] == 0
    for code, message in [("sender-nam", "Did you mean sender-name?"), ("unread", "cannot be ignored")]:
        status, _, errors = urlcrack("scan", "--ignore", code, tmp_path)
        assert (status, message in errors) == (1, True)


def test_the_page_is_offered_the_findings_of_links_and_of_emails():
    view = Page()
    view.scan({name: MIXED[name].decode() for name in ("many-doubts.eml", "phish.eml")})
    assert {"sender-name", "text-mismatch"} <= {code for _, code in view.call("scan_codes")}


def test_the_last_line_by_source_counts_sources(tmp_path):
    (tmp_path / "a.eml").write_bytes(received(STRANGER, "Hello", "Hello", ("a.pdf.exe", "text/plain", "x")))
    last = urlcrack("scan", "--by", "source", str(tmp_path))[1].splitlines()[-1]
    assert last.startswith("1 source: 1 with a danger, 0 with a warning; ")
