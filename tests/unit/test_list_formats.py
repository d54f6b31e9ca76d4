"""Each format in which host lists are published, read by its own rules."""

import json
import re
from unittest.mock import patch

import pytest
import stix2
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pymisp import MISPEvent

from helpers.commands import urlcrack
from helpers.faults import cases, check
from helpers.hostile_lists import LIST_RUNS, LISTS
from urlcrack import HostList, URLError, crack
from urlcrack.analysis.lists.loading import LoadedText
from urlcrack.analysis.lists.recognition import read_text
from urlcrack.text import limits


def assert_reads(text, blocked, passed, problems=0):
    """In the spellings in which files are saved. `blocked` and `passed` are links without their scheme."""
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n"):
        hosts = HostList(saved)
        assert [each for each in f"{blocked} {passed}".split() if hosts.match(f"https://{each}")] == blocked.split()
        assert len(hosts.problems) == problems, hosts.problems


@pytest.mark.parametrize("case", cases("lists.jsonl"), ids=lambda case: case["kind"])
def test_cases(case, tmp_path):
    check(case, tmp_path)


@pytest.mark.parametrize(
    "row",
    [
        ("https://a.example/", "a.example/x", "w.a.example"),
        ("*://*.a.example/*\n*.b.example/x", "w.a.example/y w.b.example/x", "b.example/y"),
        ("a.example#why\n192.0.2.0/24 ; SBL1\n# b.example", "a.example 192.0.2.9", "b.example"),
        ("192.0.2.0/24,198.51.100.0/24", "192.0.2.9 198.51.100.9", ""),
        ('"a.example",\n"https://b.example/x,y",', "a.example b.example/x,y", "b.example/x"),
        ("https://a.example/my file.zip", "a.example/my%20file.zip", "file.zip", 1),
        ("https://a.example/x https://b.example/y", "a.example/x b.example/y", ""),
        ("https://a.example/x,https://b.example/y", "a.example/x,https://b.example/y", "b.example/y", 1),
        ("https://a.example/*/x", "a.example/*/x", "a.example/y", 1),
        (
            "a.example\nb.example\nc.example\nok.example CNAME rpz-passthru.\nn.example##.ad",
            "c.example",
            "ok.example n.example",
        ),
    ],
)
def test_plain(row):
    assert_reads(*row)


@pytest.mark.parametrize(
    "row",
    [
        ("0.0.0.0 a.example b.example#why\n:: c.example", "a.example b.example c.example", "w.a.example 0.0.0.0"),
        ("127.0.0.1 a.example\n127.0.0.1 localhost.localdomain", "a.example", "localhost.localdomain 127.0.0.1"),
        ("0.0.0.0 a.example\n192.0.2.1 nas.example", "a.example", "nas.example 192.0.2.1", 1),
        ("127.0.0.1 a.example\n127.0.0.1 192.0.2.1", "192.0.2.1", "127.0.0.1"),
    ],
)
def test_hosts(row):
    assert_reads(*row)


@pytest.mark.parametrize(
    ("rules", "blocked", "passed"),
    [
        ("||a.example$all", "a.example w.a.example:8080/x", "a.example.org xa.example b.example/a.example"),
        ("||192.0.2.1$document\n||[2001:db8::1]^", "192.0.2.1 [2001:db8::1]", "192.0.2.10"),
        ("||bücher.example^\n||A.Example^$doc,popup", "xn--bcher-kva.example a.example", ""),
        ("|a.example^\n||*.b.example^", "a.example w.b.example", "w.a.example b.example"),
        ("||a.example/x*.exe|", "a.example/x/y.exe a.example/%78.exe#z", "a.example/x.exe.txt a.example/y.exe"),
        ("||a.example/x^", "a.example/x a.example/x/y a.example/X?y", "a.example/xy"),
        ("||a.example/X$match-case,doc", "a.example/X", "a.example/x"),
        ("||a.example/x?", "a.example/x? a.example/x?y", "a.example/x"),
        ("||a.example:8080^", "a.example:8080", "a.example"),
        ("||gift-nitro.$all", "gift-nitro.top w.gift-nitro.com", "a.example/gift-nitro.top"),
        ("||ad*.a.example^", "ad1.x.a.example", "ad.example/.a.example/"),
        ("-ads.a.example^", "x-ads.a.example", "b.example/x-ads.a.example"),
        ("/update.html$doc\n/banner.gif", "a.example/update.html", "a.example/banner.gif"),
        ("a.example\nb.example/x", "a.example b.example/x", "s.example/?q=a.example"),
        ("||top^$doc,domain=~ok.top|~fine.*", "a.top", "ok.top w.ok.top fine.top"),
        ("||*.top^$dnstype=~CNAME,denyallow=ok.top", "a.top", "ok.top"),
        ("||a.example^$dnsrewrite=NXDOMAIN\n||b.example^$dnsrewrite=192.0.2.1", "a.example", "b.example"),
        ("a.example, b.example## .ad > p", "", "a.example b.example"),
        ("$all,ipaddress=192.0.2.1", "192.0.2.1", "a.example"),
        ("||a.example^$important\n@@||a.example^", "a.example", ""),
        ("||a.example^$important\n@@||a.example^$important", "", "a.example"),
        ("||w.a.example^\n@@||a.example^", "", "w.a.example"),
        ("||a.example^\n@@||a.example/ok/", "a.example/x a.example/ok/..%2Fx", "a.example/ok/x"),
        ("||a.example^\n@@||a.example^$script\n@@||a.example^$generichide", "a.example", ""),
        ("||a.example^\n||b.example^\n||c.example^\n||b.example^$badfilter", "a.example c.example", "b.example"),
        *(
            (f"||a.example^${option}", "", "a.example")
            for option in (
                "third-party",
                "image",
                "~document",
                "removeparam=x",
                "csp=a b",
                "client=10.0.0.1",
                "dnstype=TXT",
            )
        ),
        *(
            (f"a.example,b.example{mark}x", "", "a.example b.example")
            for mark in ("##", "#@#", "#?#", "#$#", "#%#", "$$")
        ),
    ],
)
def test_adblock(rules, blocked, passed):
    assert_reads(f"[Adblock Plus 2.0]\n! Title: a, b\n||z.example^\n{rules}", blocked, passed)


def test_adblock_rules_that_are_not_understood_are_reported():
    assert_reads("||z.example^\n||a.example^$novel\n/b\\.example/\n*$doc", "z.example", "a.example b.example", 3)


def test_a_pattern_with_many_stars_does_not_backtrack():
    assert not HostList("||a.example/" + "a*" * 200 + "b|").match("https://a.example/b" + "a" * 5000)


@pytest.mark.parametrize(
    "row",
    [
        (
            "no-resolv\naddress=/a.example/b.example/#\nlocal=/c.example/",
            "w.a.example b.example c.example",
            "no-resolv",
        ),
        (
            "server=/a.example/\nserver=/ok.a.example/#\naddress=/x.ok.a.example/",
            "a.example x.ok.a.example",
            "ok.a.example",
        ),
        ("address=/*.a.example/\naddress=/*b.example/::\naddress=/.zip/", "w.a.example xb.example a.zip", "a.example"),
        ("address=/a.example/10.0.0.1\nserver=/corp.example/10.0.0.2", "a.example", "corp.example 10.0.0.1"),
        ("address=/a.example/\naddress=/b.example/216.239.38.120\naddress=/#/", "a.example", "b.example", 2),
        ('server:\n  local-zone: "a.example." always_null\n  verbosity: 1', "a.example w.a.example", ""),
        ('local-zone: a.example static\nlocal-zone: "ok.a.example" always_transparent', "a.example", "w.ok.a.example"),
        ('local-data: "a.example. 60 IN A 0.0.0.0"', "a.example", "w.a.example"),
        (
            'local-zone: "a.example" redirect\nlocal-zone: "b.example" redirect\nlocal-data: "b.example A 216.239.38.120"',
            "w.a.example",
            "b.example",
            2,
        ),
    ],
)
def test_dnsmasq_and_unbound(row):
    assert_reads(*row)


@pytest.mark.parametrize(
    "row",
    [
        (
            "$TTL 30\n@ IN SOA ns.example. h.example. (\n 1 ; serial\n 2 3 4 5 )\n  NS localhost.\n"
            "a.example 60 IN CNAME .\n*.b.example CNAME *.\nok.b.example CNAME rpz-passthru.\nc.example A 10.0.0.1",
            "a.example w.b.example c.example",
            "w.a.example b.example ok.b.example ns.example localhost 10.0.0.1",
        ),
        (
            "$ORIGIN .\nrpz.local IN SOA a. b. 1 2 3 4 5\n$ORIGIN example.rpz.local.\na CNAME rpz-drop.\n"
            "b.example.rpz.local. CNAME wall.example.\nc.example. CNAME .",
            "a.example b.example",
            "c.example wall.example",
            1,
        ),
        (
            "24.0.2.0.192.rpz-ip CNAME .\n32.7.2.0.192.rpz-ip CNAME rpz-passthru.\n48.zz.1.db8.2001.rpz-ip CNAME .\n"
            "ns.example.rpz-nsdname CNAME .\n32.1.0.0.10.rpz-client-ip CNAME .\nold.example CNAME old.example.\n"
            "www.google.com CNAME forcesafesearch.google.com.",
            "192.0.2.8 [2001:db8:1::5]",
            "192.0.2.7 ns.example 10.0.0.1 old.example www.google.com",
        ),
    ],
)
def test_rpz(row):
    assert_reads(*row)


@pytest.mark.parametrize(
    "row",
    [
        ("Our feed, January\n\nIP;Domain\n192.0.2.1;\n;a.example\nn/a;b.example", "192.0.2.1 a.example b.example", ""),
        ("url,domain,ip\nhttps://w.a.example/x,a.example,192.0.2.1", "w.a.example/x 192.0.2.1", "a.example"),
        ('# id,url,urlhaus_link\n#\n"1","http://a.example/x,y","https://f.example/1"', "a.example/x,y", "f.example/1"),
        (
            "phish_id,url,phish_detail_url,target\n1,http://a.example/x,http://f.example/1,b.example",
            "a.example/x",
            "b.example",
        ),
        ("Domain,Resolves at\na.example,192.0.2.1", "a.example", "192.0.2.1", 1),
        (
            "Indicator,Data,Note\nDescription,see https://n.example/,x\ndomain,a.example,\nfilename,run.sh,\nurl,b.example/x,",
            "a.example b.example/x",
            "n.example run.sh",
        ),
        (
            "type,value,to_ids\ndomain,a.example,1\ndomain,b.example,0\nhostname,c.example,1",
            "a.example",
            "b.example w.c.example",
        ),
        ("domain,a.example\nfilename,run.sh\nip,192.0.2.1", "a.example 192.0.2.1", "run.sh"),
        ("IndicatorValue,Action\na.example,Block\nok.a.example,Allowed", "a.example", "ok.a.example"),
        ("1,2026,a.example\nid,domain\n2,b.example", "a.example b.example", ""),
        ("id\tdomain\n0\ta.example\n1\tb.example", "w.a.example b.example", ""),
        ("a.example,b.example\nc.example,d.example##.ad", "a.example b.example", "c.example d.example"),
        ("```csv\ntype,value\nｄｏｍａｉｎ,a.example\n```", "a.example", ""),
        ("first_ip,last_ip\n192.0.2.5,192.0.2.9", "192.0.2.7", "192.0.2.10"),
        ("192.0.2.0\t192.0.2.255\t24\t300", "192.0.2.7", "192.0.3.0"),
        ("Network,Mask\n192.0.2.0,24\n198.51.100.0,255.255.255.0", "192.0.2.7 198.51.100.7", "255.255.255.0"),
        (
            'note,domain\n"two\nlines, b.example",a.example\n5" disk,c.example\nx,d.example',
            "a.example c.example d.example",
            "b.example",
        ),
        ("| Domain | Why |\n|---|---|\n| a.example | like b.example |", "a.example", "b.example"),
        ("url,note\nhttps://a.example/w_1,h_1/x.js,kit", "a.example/w_1,h_1/x.js", "a.example/"),
        (
            "https://a.example/x,192.0.2.1,01/02/2025\nhttps://b.example/y,192.0.2.2,01/03/2025",
            "a.example/x b.example/y",
            "",
            0,
        ),
        ("https://a.example/?l=a,b.example\nhttps://a.example/?l=c,d.example", "a.example/?l=a,b.example", "b.example"),
    ],
)
def test_tables(row):
    assert_reads(*row)


@pytest.mark.parametrize(
    "row",
    [
        ('["a.example", "https://b.example/x,y", 7]', "a.example b.example/x,y", "b.example/x", 1),
        ('// ours\n{\n"allow": [\n"b.example"\n],\n"block": ["a.example"]}', "a.example", "b.example"),
        ('[{"url": "http://a.example/x", "target": "b.example"}]', "a.example/x", "b.example"),
        ('```json\n["a.example"]\n```', "a.example", ""),
        ('{"domain": "a.example"}\n{"domain": "b.example"}', "a.example b.example", ""),
        (
            '{"iocs": [{"type": "domain", "value": "a.example"}, {"type": "file", "value": "run.sh"}]}',
            "a.example",
            "run.sh",
        ),
        ('{"domains": ["a.example"], "ips": ["192.0.2.1"], "version": 2}', "a.example 192.0.2.1", ""),
        (
            '{"fuzzylist": ["b.example"], "whitelist": ["ok.a.example"], "blacklist": ["a.example"]}',
            "a.example",
            "b.example ok.a.example",
            1,
        ),
    ],
)
def test_json(row):
    assert_reads(*row)


def test_a_bundle_that_stix2_wrote():
    def indicator(pattern, **more):
        return stix2.Indicator(pattern=pattern, pattern_type="stix", valid_from="2020-01-01T00:00:00Z", **more)

    withdrawn = indicator("[domain-name:value = 'revoked.example']")
    bundle = stix2.Bundle(
        indicator(
            "[domain-name:value = 'a.example' OR url:value = 'http://b.example/it\\'s'] OR [file:name = 'run.sh']"
        ),
        indicator("[ipv4-addr:value ISSUBSET '192.0.2.0/24'] OR [domain-name:value IN ('c.example', 'd.example')]"),
        indicator("[network-traffic:dst_ref.type = 'ipv4-addr' AND network-traffic:dst_ref.value = '198.51.100.1']"),
        indicator("[domain-name:value = 'both.example'] AND [file:name = 'x']"),
        indicator("[domain-name:value != 'not.example']"),
        indicator("[domain-name:value = 'old.example']", valid_until="2021-01-01T00:00:00Z"),
        withdrawn.revoke(),
        withdrawn,
        stix2.DomainName(value="victim.example"),
    )
    assert_reads(
        bundle.serialize(pretty=True),
        "a.example b.example/it's 192.0.2.9 d.example 198.51.100.1",
        "b.example run.sh both.example not.example old.example revoked.example victim.example",
        2,
    )


def test_an_event_that_pymisp_wrote():
    event = MISPEvent()
    event.info = "Test"
    for kind, value in (
        ("domain", "a.example"),
        ("hostname", "b.example"),
        ("domain|ip", "c.example|192.0.2.1"),
        ("ip-dst|port", "2001:db8::1|443"),
        ("link", "https://news.example/"),
        ("email-src", "x@sender.example"),
        ("filename", "run.sh"),
    ):
        event.add_attribute(kind, value, to_ids=True)
    event.add_attribute("domain", "context.example", to_ids=False)
    event.add_attribute("domain", "deleted.example", to_ids=True).delete()
    event.add_object(name="url").add_attribute("url", "http://d.example/x")
    for text in (event.to_json(), json.dumps({"response": [{"Event": json.loads(event.to_json())}]})):
        assert_reads(
            text,
            "w.a.example b.example c.example 192.0.2.1 [2001:db8::1] d.example/x",
            "w.b.example news.example sender.example run.sh context.example deleted.example d.example",
        )


@pytest.mark.parametrize("format", ["indicators", "stix", "misp"])
def test_exported_indicators_load_as_a_block_list(format, tmp_path):
    link = "https://xn--pypal-4ve.com/sign,in?a='b'"
    (tmp_path / "links.txt").write_text(f"<{link}>")
    hosts = HostList(urlcrack("scan", "--format", format, tmp_path / "links.txt")[1])
    assert (crack(link, block=hosts).listing, hosts.problems, hosts.match("paypal.com")) == ("blocked", [], None)


_TAILS = st.text("ab1/?#=&,;|*^$!@:.%[]()'-", max_size=12).map("/".__add__)


@given(st.lists(_TAILS, min_size=1, max_size=3))
@example(["/*?1", "/*#a", "/(:)", "/a[.]b"])
def test_a_listed_url_blocks_itself_and_no_other_host(tails):
    # If each line has a separator, and one an address after it, they are the rows of a feed.
    assume(not any(re.search(r"[|,;]::(?:[|,;]|\Z)", tail) for tail in tails))
    links = [f"https://h{number}.example{tail}" for number, tail in enumerate(tails)]
    for text in ("\n".join(links), json.dumps(links), "id,url\n" + "\n".join(f'1,"{link}"' for link in links)):
        hosts = HostList(text)
        assert [link for link in links if not hosts.match(link)] == []
        assert {entry.name for entry in hosts.entries} == {f"h{number}.example" for number in range(len(links))}


_TEMPLATES = [
    *("{0}", "*.{0}", "0.0.0.0 {0}", "||{0}^$all", "@@||{0}^", "address=/{0}/#", "{0} CNAME .", "{0} # a.example"),
    *('local-zone: "{0}." static', "{0} CNAME .\n*.{0} CNAME .", "||{0}^\n@@|{0}^", "||{0}^$denyallow=ok.example"),
]
_NAMES = ["a.example", "b.a.example", "B.example", "zip", "1.2.3.4", "localhost.localdomain", "a.xn--p1ai"]


@given(st.sampled_from(_TEMPLATES), st.lists(st.sampled_from(_NAMES)))
def test_lines_that_follow_each_other_mean_what_they_mean_apart(template, names):
    lines = [template.format(name) for name in ["first.example", *names]]
    with patch.object(limits, "SHOWN_LIST_LINES", 0):
        together = LoadedText("\n".join([*lines, "||z.example^"]))
    apart = LoadedText("\n".join([*lines, "||z.example^"]))
    assert (together.count, together.problems) == (apart.count, apart.problems)
    assert {each._replace(text="") for each in together.index} == {each._replace(text="") for each in apart.index}


@pytest.mark.parametrize("template", _TEMPLATES)
def test_of_a_long_run_of_like_lines_only_the_first_are_read_one_by_one(template):
    text = "\n".join(template.format(f"n{number}.example") for number in range(3000))
    assert len(list(read_text(text).lines)) < limits.SHOWN_LIST_LINES + 10


@pytest.mark.parametrize(
    "header", ["! Title: Ours\n/ads/*,a.example|b.example", "$removeparam=url,domain=a.example|b.example"]
)
def test_the_domains_in_an_adblock_option_are_no_entries(header):
    rules = "*$image,domain=a.example|b.example\ns.example/x$script,domain=a.example|b.example\n&x=$third-party"
    assert_reads(f"{header}\n{rules}\nc.example", "c.example", "a.example b.example")


@pytest.mark.parametrize("line", ["||{}^", "0.0.0.0 {}", "local=/{}/", "{} CNAME ."])
def test_lists_that_were_joined_in_one_box_keep_their_entries(line):
    published = "\n".join(line.format(f"n{number}.example") for number in range(9))
    assert_reads(
        f"*.a.example\nb.example, c.example\n{published}\nid,domain,source\n1,d.example,feed.example\n{published}",
        "w.a.example b.example c.example d.example n8.example",
        "feed.example",
    )


@pytest.mark.parametrize("line", ["||{}^", "0.0.0.0 {}", "local=/{}/", "{} CNAME .", 'local-zone: "{}" static'])
def test_a_host_without_a_dot_is_kept_among_other_rules(line):
    published = "\n".join(line.format(f"n{number}.example") for number in range(9))
    assert_reads(f"{published}\nintranet\nmy-nas", "intranet my-nas", "w.intranet a.example/intranet")


def test_a_switch_of_dnsmasq_is_no_host():
    assert len(HostList("no-resolv\nbogus-priv\nlocal=/a.example/\nlocal=/b.example/")) == 2


def test_what_may_be_a_name_among_adblock_rules_is_reported():
    assert_reads("[Adblock Plus]\n||a.example^\n.zip\nb.example.", "a.example", "c.zip", 2)


@pytest.mark.parametrize(
    "table", ["id,domain,source\n1,d.example,x.example", "domain,note\nd.example,x", "type,value\ndomain,d.example"]
)
def test_names_under_a_table_are_kept_or_reported(table):
    assert_reads(f"{table}\na.example, b.example", "a.example b.example d.example", "x.example")
    hosts = HostList(f"{table}\na.example,b.example")
    assert all(hosts.match(name) or name in str(hosts.problems) for name in ("a.example", "b.example"))


def test_a_column_of_sources_is_never_read_as_entries():
    assert_reads("domain,source\na.example,x.example\nb.example, x.example", "a.example b.example", "x.example", 1)


def test_a_host_of_an_unknown_type_is_reported():
    rows = "domain,a.example\nc2,b.example\nfilename,c.zip\nmutex,Global\\d.x\nuser-agent,Mozilla/5.0"
    assert_reads(f"type,value\n{rows}", "a.example", "b.example c.zip", 1)


def test_a_path_alone_is_no_entry():
    assert_reads("a.example\n./zip/x.jsp\n/top/x\n//b.example/x", "a.example b.example/x", "a.zip/x.jsp top/x", 2)


def test_a_stray_quote_in_a_table_hides_no_cell():
    hosts = HostList('note,domain,more\n"stray,a.example,"two\nlines"\nx,b.example,y')
    assert [entry.name for entry in hosts.entries] == ["a.example", "b.example"]


def test_a_table_of_other_things_is_an_error():
    with pytest.raises(URLError, match="no entries"):
        HostList("Indicator,Data\nuser_account,admin\nuser_account,support")


@pytest.mark.parametrize("name", LISTS)
@settings(max_examples=settings().max_examples // 5)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.sampled_from(LIST_RUNS) | st.text(max_size=3))))
def test_a_damaged_list_is_read_or_refused(name, edits):
    text = "".join(LISTS[name])
    for share, length, inserted in edits:
        at = int(share * len(text))
        text = text[:at] + inserted + text[at + length :]
    for allow in (False, True):
        loaded = LoadedText(text, allow)
        assert bool(loaded.count) != bool(loaded.error)
        assert all(entry.describe(allow) for entry in loaded.index)
        assert HostList.of([loaded]).match("https://unlisted.test/") is None or any(
            entry.pattern or entry.name == "test" for entry in loaded.index
        )
