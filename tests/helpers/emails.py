"""Emails as their senders, reporters and servers write them."""

import json
from email.message import EmailMessage

from helpers.commands import urlcrack_bytes

LURE = '<a href="https://billing-desk.example/confirm">www.paypal.com</a>'
PHISHER = "PayPal <service@billing-desk.example>"
REPORTER = "Bo <bo@corp.example>"


def email(sender, subject, text=None, html=None, *, to="abuse@corp.example", headers=(), attached=()):
    """Each of `attached` is an email, or a name, a media type and the content."""
    message = EmailMessage()
    for name, value in (*headers, ("From", sender), ("To", to), ("Subject", subject)):
        message[name] = value
    message.set_content(text or html or "", subtype="plain" if text or not html else "html")
    if text and html:
        message.add_alternative(html, subtype="html")
    for each in attached:
        if isinstance(each, EmailMessage):
            message.add_attachment(each)
        else:
            name, media_type, content = each
            message.add_attachment(content, *media_type.split("/"), filename=name)
    return message


def phish(html=LURE, sender=PHISHER, **more):
    received = "from out.billing-desk.example (out.billing-desk.example [203.0.113.9]) by mx.corp.example with ESMTPS"
    headers = [
        ("Received", "from mx.corp.example ([10.0.0.2]) by store.corp.example; Tue, 3 Mar 2026 10:01:35 +0000"),
        ("Received", f"{received}; Tue, 3 Mar 2026 10:00:05 +0000"),
        ("Message-ID", "<id42@billing-desk.example>"),
        *more.pop("headers", ()),
    ]
    return email(sender, "Your account is on hold", html=html, to="bo@corp.example", headers=headers, **more)


def scanned(message, *options):
    status, output, errors = urlcrack_bytes("scan", *options, input=bytes(message))
    assert status == 0, errors
    return output.decode()


def record_of(message, *options):
    return json.loads(scanned(message, "--by", "source", "--json", *options))
