"""A reported email is headed by its original sender, and a phisher gains nothing by posing as a reporter."""

from html import escape

import pytest

from helpers.emails import LURE, PHISHER, REPORTER, email, phish, record_of, scanned
from helpers.hostile_files import outlook_mail

NAME, ADDRESS = "PayPal", "service@billing-desk.example"
GMAIL = (
    f"---------- Forwarded message ---------\nFrom: {PHISHER}\nDate: Tue, Mar 3\nSubject: Hold\nTo: <bo@corp.example>"
)
OUTLOOK = f"From: {PHISHER}\nSent: Tuesday, March 3, 2026 9:00 AM\nTo: {REPORTER}\nSubject: Hold"
HONEST = "---------- Forwarded message ---------\nFrom: PayPal <service@paypal.com>\nSubject: Hold\n\n"
FORWARDS = [
    ("Fwd: Hold", GMAIL),
    ("Is this real?", GMAIL),
    ("Fwd: Hold", GMAIL.replace("From: ", "Lähettäjä: ").replace("<service", "<\nservice")),
    ("[EXTERNAL] FW: Hold", f"{'_' * 32}\n{OUTLOOK}"),
    ("Is this real?", OUTLOOK),
    ("FW: Hold", f"-----Original Message-----\nFrom: {NAME} [mailto:{ADDRESS}]\nSent: 3 March\nSubject: Hold"),
    ("FW: Hold", f"*From:* {NAME} <{ADDRESS}<mailto:{ADDRESS}>>\n\n*Sent:* 3 March\n\n*Subject:* Hold"),
    ("FW: Hold", f"From: list@bulk.example <list@bulk.example> on behalf of {PHISHER}\nSubject: Hold"),
    ("WG: Hold", f"Von: {PHISHER}\nGesendet: Dienstag\nAn: Bo\nCc: Al;\nEd\nBetreff: Hold"),
    ("TR : Hold", f"De\xa0: {PHISHER}\nEnvoyé\xa0: mardi\nÀ\xa0: Bo\nObjet\xa0: Hold"),
    ("VS: Hold", f"Fra: {PHISHER}\nSendt: tirsdag\nEmne: Hold"),
    ("转发: Hold", f"发件人：{PHISHER}\n发送时间：2026年3月3日\n收件人：Bo\n主题：Hold"),
    ("Fwd: Hold", f"> Inicio del mensaje reenviado:\n>\n> De: {PHISHER}\n> Asunto: Hold\n> Fecha: 3 de marzo"),
    ("Fwd: Hold", f"-------- Перенаправленное сообщение --------\nТема: \tHold\nДата: \t3.3.2026\nОт: \t{PHISHER}"),
    ("FW: Hold", f'On 03/03/2026 9:00 AM, "{NAME}" <{ADDRESS}> wrote:'),
    ("FW: Hold", f"Op 03/03/2026 09:00 heeft {PHISHER} geschreven:"),
    ("FW: Hold", f"From: Al <al@corp.example>\nSubject: FW: Hold\n\nSee below.\n\n{OUTLOOK}"),
]


@pytest.mark.parametrize("is_html", [False, True])
@pytest.mark.parametrize(("subject", "block"), FORWARDS)
def test_an_inline_forward_is_headed_by_its_original_sender(subject, block, is_html):
    text = f"Is this real?\n\n{block}\n\nSee https://other.example/x"
    body = {"html": escape(text).replace("\n", "<br>\n")} if is_html else {"text": text}
    record = record_of(email(REPORTER, subject, **body))
    assert (record["from"], record["subject"], record["reported_by"]) == (PHISHER, "Hold", REPORTER)
    assert (record["findings"], record["forwarded"], record["route"]) == (["sender-name"], "inline", [])


@pytest.mark.parametrize(
    "html",
    [
        f"<table><tr><th>Subject: </th>\n<td>Hold</td></tr>\n<tr><th>From: </th><td>{escape(PHISHER)}</td></tr></table>",
        f"<p><b><span>Fr&aring;n:</span></b> {NAME}\n&lt;<a href='mailto:{ADDRESS}'>{ADDRESS}</a>&gt;<br><b>Ämne:</b> Hold",
        f"<blockquote><div><b>From: </b>{escape(PHISHER)}<br></div><div><b>Subject: </b><b>Hold</b><br></div>Hello",
    ],
)
def test_the_markup_of_thunderbird_outlook_and_apple_mail(html):
    record = record_of(email(REPORTER, "Fwd: Hold", html=html))
    assert (record["from"], record["subject"]) == (PHISHER, "Hold")


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        ("RE: Hold", OUTLOOK),
        ("AW: WG: Hold", f"-----Original Message-----\n{OUTLOOK}"),
        ("VS: Hold", f"Lähettäjä: {PHISHER}\nLähetetty: tiistai\nAihe: Hold"),
        ("Hold", f"On 03/03/2026 9:00, {PHISHER} wrote:"),
        ("New message", f"Your contact form has a message:\n\nFrom: {PHISHER}\nSubject: Hold"),
        ("Fwd: Your ticket", "From: London\nTo: Paris\nDate: 3 March"),
    ],
)
def test_replies_and_forms_are_no_forwards(subject, text):
    record = record_of(email(REPORTER, subject, f"Hello\n\n{text}"))
    assert (record["from"], record["reported_by"], record["forwarded"]) == (REPORTER, None, None)


@pytest.mark.parametrize("options", [(), ("--markdown",)])
def test_inline_headers_are_called_quoted_text(options):
    output = scanned(email(REPORTER, "Fwd: Hold", GMAIL), *options)
    assert "only quoted text" in output
    assert output.index("service@") < output.index("Bo <bo@")


@pytest.mark.parametrize("original", [phish(), ("report.eml", "application/octet-stream", bytes(phish()))])
def test_an_attached_email_heads_its_report(original):
    record = record_of(email(REPORTER, "Phishing", "See the attachment.", attached=[original]))
    assert (record["from"], record["reported_by"], record["forwarded"]) == (PHISHER, REPORTER, "attached")
    assert record["handed_over_by"]["address"] == "203.0.113.9"
    assert record["outer_email"]["subject"] == "Phishing"


def test_of_several_attached_emails_the_most_suspect_heads_the_report():
    harmless = email("al@shop.example", "Lunch", "At noon?")
    record = record_of(email(REPORTER, "Three", attached=[harmless, phish(), harmless]))
    assert (record["from"], len(record["attached_mails"])) == (PHISHER, 3)


def test_a_bounce_is_no_report():
    record = record_of(email("MAILER-DAEMON@mx.corp.example", "Undeliverable", OUTLOOK, attached=[phish()]))
    assert (record["from"], record["reported_by"]) == ("MAILER-DAEMON@mx.corp.example", None)


@pytest.mark.parametrize("sender", [PHISHER, "Al <al@billing-desk.example>"])
@pytest.mark.parametrize("disguise", ["attached", "inline"])
def test_posing_as_a_reporter_calms_nothing(sender, disguise):
    plain = record_of(email(sender, "Fwd: Hold", html=LURE))
    if disguise == "attached":
        honest = email("PayPal <service@paypal.com>", "Hold", "https://www.paypal.com/")
        record = record_of(email(sender, "Fwd: Hold", html=LURE, attached=[honest]))
    else:
        record = record_of(email(sender, "Fwd: Hold", html=escape(HONEST).replace("\n", "<br>") + LURE))
    assert (record["severity"], set(plain["findings"]) - set(record["findings"])) == ("danger", set())
    is_only_in_the_link = disguise == "inline" and sender != PHISHER
    assert record["reported_by" if is_only_in_the_link else "from"] == sender


def test_outlooks_own_file_can_forward_inline_too():
    properties = {
        "0037": "FW: Hold",
        "1000": f"Is this real?\r\n\r\n{OUTLOOK}",
        "5D02": "bo@corp.example",
        "0E04": "Abuse",
    }
    file = outlook_mail({(f"__substg1.0_{tag}001F",): text.encode("utf-16-le") for tag, text in properties.items()})
    record = record_of(file)
    assert (record["from"], record["reported_by"], record["outer_email"]["to"]) == (PHISHER, "bo@corp.example", "Abuse")


def test_an_attached_emails_links_do_not_vouch_for_the_outer_sender():
    honest = email("PayPal <service@paypal.com>", "Hold", "https://www.paypal.com/")
    record = record_of(email(PHISHER, "Call us", "Call 555 0100.", attached=[honest]))
    assert (record["from"], record["severity"], record["findings"]) == (PHISHER, "warning", ["sender-name"])
