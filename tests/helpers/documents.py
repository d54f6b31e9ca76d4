"""Small files of each format, made for the tests."""

import csv
import io
import json
from email.message import EmailMessage

import openpyxl

PHISH = "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fbank.example%40evil.example%2Flogin&data=05"
SHEET = [
    ["name", "link", "state"],
    ["Café", "https://example.com/café?a=1,2&utm_source=x", "Done"],
    ["=1+1", "", "-5"],
    ["Müller", PHISH, "Open"],
]
SHEET_LINKS = [SHEET[1][1], PHISH]


def phishing_mail():
    inner = EmailMessage()
    inner["Subject"] = "Earlier"
    inner.set_content("See https://forwarded.example/a.")
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "it@bank.example", "pat@corp.example", "Your account"
    mail.set_content("Read https://bank.example/help today.", cte="base64")
    mail.add_alternative(
        f'<p>Sign in at <a href="{PHISH.replace("&", "&amp;")}">https://<b>bank</b>.example/login</a></p>',
        subtype="html",
        cte="quoted-printable",
    )
    mail.add_attachment(
        b'<form action="https://collect.example/post"></form>',
        maintype="application",
        subtype="octet-stream",
        filename="invoice.htm",
    )
    mail.add_attachment(inner)
    return mail


def workbook():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Links"
    for row in (
        ["name", "link"],
        ["plain", "https://plain.example/"],
        [],
        ["hidden", "www.bank.example"],
        ["formula", '=HYPERLINK("https://formula.example/","go")'],
    ):
        sheet.append(row)
    sheet["B4"].hyperlink = "https://evil.example/x"
    book.create_sheet("More").append([3, "see https://second.example/, please"])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def har(*exchanges):
    entries = [
        {"request": {"url": url}, "response": {"status": status, "redirectURL": target, "headers": []}}
        for url, status, target in exchanges
    ]
    return json.dumps({"log": {"version": "1.2", "entries": entries}})


def saved_sheet(separator=",", line_end="\r\n", above=()):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, lineterminator=line_end).writerows([*above, *SHEET])
    return saved.getvalue()
