"""Received headers, after the shapes that real servers write."""

import pytest

from helpers.emails import email, phish, record_of, scanned
from urlcrack.readers.email.received import relay_of

TIME = "; Tue, 3 Mar 2026 10:00:05 +0000"
SENDER = f"from out.shop.example (out.shop.example [203.0.113.9]) by mx.corp.example (Postfix) with ESMTPS{TIME}"
FORGED = f"from mail.bank.example (mail.bank.example [198.51.100.7]) by out.shop.example{TIME}"
EDGE = "AM7EUR03FT042.mail.protection.outlook.com (100.127.140.9) with Microsoft SMTP Server"
WITHIN_MICROSOFT = "from AS9.eurprd05.prod.outlook.com (2603:10a6:20b:496::27) by BY5.namprd19.prod.outlook.com"


@pytest.mark.parametrize(
    ("clause", "name", "address"),
    [
        ("from greeting.example (dns.example [203.0.113.9])", "dns.example", "203.0.113.9"),
        ("from a.example (a.example. [2001:db8::22f])", "a.example", "2001:db8::22f"),
        ("from a.example (unknown [IPv6:2001:DB8:0::1]) (using TLSv1.3 (256/256 bits))", "a.example", "2001:db8::1"),
        ("from a.example (203.0.113.9)", "a.example", "203.0.113.9"),
        ("from a.example ([fe80::3c2e:526f%5])", "a.example", "fe80::3c2e:526f"),
        ("from a.example ([::ffff:203.0.113.9]:58922)", "a.example", "203.0.113.9"),
        ("from [203.0.113.9] (port=4 helo=a.example)", "a.example", "203.0.113.9"),
        ("from 203.0.113.9 (EHLO a.example)", "a.example", "203.0.113.9"),
        ("from a.example [203.0.113.9]", "a.example", "203.0.113.9"),
        ("from 203.0.113.9.pool.example (unknown)", "203.0.113.9.pool.example", None),
        # The sender chooses its greeting.
        ("from [10.0.0.1] (unknown [203.0.113.9])", "", "203.0.113.9"),
        ("from [203.0.113.9] (helo=[10.0.0.1])", "", "203.0.113.9"),
        ("from unknown (HELO 10.0.0.1) (203.0.113.9)", "", "203.0.113.9"),
        ("from by (unknown [203.0.113.9])", "by", "203.0.113.9"),
        ("(from root@localhost)", "", None),
    ],
)
def test_the_sending_machine(clause, name, address):
    relay = relay_of(f"{clause}\tby mx.example (mx.example [192.0.2.1]) with ESMTP id 7 for <a@b.example>{TIME}")
    assert (relay.name, relay.address and relay.address.address) == (name, address)
    assert (relay.by, relay.protocol) == ("mx.example", "ESMTP")


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("; Fri, 22 Oct 2021 04:11:23 -0700 (PDT)", "2021-10-22T04:11:23-07:00"),
        ("; 2 Oct 2021 04:11:23 -0000", "2021-10-02T04:11:23+00:00"),
        (" Sat, 25 Dec 2021 17:06:03.230 +0000 (UTC)", "2021-12-25T17:06:03+00:00"),
        (" 2021-12-25 17:06:03.248552816 +0000 UTC m=+99.1", "2021-12-25T17:06:03+00:00"),
        ("; Fri, 31 Feb 2021 04:11:23 +0000", None),
        ("", None),
    ],
)
def test_the_time(written, time):
    found = relay_of(f"by mx.example with SMTP id 7{written}").time
    assert (found and found.isoformat()) == time


def received(*values, spf=None):
    headers = [("Received-SPF", f"pass client-ip={spf};")] * bool(spf) + [("Received", each) for each in values]
    return email("a@shop.example", "Hello", "Hello", headers=headers)


@pytest.mark.parametrize(
    ("values", "spf", "address", "confidence"),
    [
        ([SENDER], "203.0.113.9", "203.0.113.9", "high"),
        ([SENDER], None, "203.0.113.9", "medium"),
        ([SENDER, FORGED], "198.51.100.7", "203.0.113.9", "low"),
        (["by 2002:a05:6a10:1791:0:0:0:0 with SMTP", SENDER, FORGED], None, "203.0.113.9", "medium"),
        (
            ["from a ([192.0.2.1]) by store with LMTPA", "from a ([10.0.0.1]) by b", SENDER],
            None,
            "203.0.113.9",
            "medium",
        ),
        (["from mx.corp.example ([192.0.2.1]) by in.corp.example", SENDER, FORGED], None, "203.0.113.9", "medium"),
        # A greeting with the recipient's own name gets no further than the SPF check.
        (["from mx.corp.example ([192.0.2.1]) by in.corp.example", SENDER], "192.0.2.1", "192.0.2.1", "high"),
        ([WITHIN_MICROSOFT, f"from a.example (203.0.113.9) by {EDGE}", FORGED], "203.0.113.9", "203.0.113.9", "high"),
        (
            [f"from us.mimecast.com (192.0.2.1) by {EDGE}", "from a ([203.0.113.9]) by relay.mimecast.com", FORGED],
            "192.0.2.1",
            "203.0.113.9",
            "medium",
        ),
    ],
)
def test_the_address_that_handed_the_email_over(values, spf, address, confidence):
    handover = record_of(received(*values, spf=spf))["handed_over_by"]
    assert (handover["address"], handover["confidence"]) == (address, confidence)


def test_an_email_from_inside_was_handed_over_by_nobody():
    record = record_of(received(WITHIN_MICROSOFT))
    assert (len(record["route"]), record["handed_over_by"]) == (1, None)


def test_the_route_starts_at_the_sender_and_has_its_delays():
    record = record_of(phish())
    assert (record["to"], record["message_id"]) == ("bo@corp.example", "<id42@billing-desk.example>")
    assert [(each["address"], each["by"], each["delay"]) for each in record["route"]] == [
        ("203.0.113.9", "mx.corp.example", None),
        ("10.0.0.2", "store.corp.example", 90),
    ]
    output = scanned(phish())
    assert all(each in output for each in ("+1 min 30 s", "203.0.113.9", "<id42@billing-desk.example>"))


@pytest.mark.parametrize(("entry", "severity"), [("203.0.113.0/24", "danger"), ("198.51.100.7", "warning")])
def test_each_address_of_the_route_is_checked_against_the_block_list(tmp_path, entry, severity):
    (block := tmp_path / "block.txt").write_text(entry)
    record = record_of(received(SENDER, FORGED), "--block", block)
    assert (record["severity"], record["findings"]) == (severity, ["blocked"])
