import json
import subprocess
import sys

from playwright.sync_api import expect

import urlcrack
from helpers.browsing import ROOT
from helpers.samples import TARGET, TRICKY, WRAPPED
from helpers.tokens import jwt
from helpers.wrapping import MAKERS


def test_an_analysts_path_from_paste_to_report(app):
    target = "https://login.bank.example@0xCB007109/reset?access_token=s3cr3t-t0ken"
    expect(app.destination).to_contain_text("Paste a link")
    panel = app.crack(urlcrack.defang(MAKERS["Microsoft Safe Links"](MAKERS["Google redirect"](target))))
    expect(app.destination.locator(".headline strong")).to_have_text("203.0.113.9")
    expect(panel).to_contain_text("Refanged the link.")
    panel.locator("[data-code=userinfo-decoy]").hover()
    assert "".join(panel.locator(".lit").all_inner_texts()) == "login.bank.example@"
    expect(panel).to_contain_text("a name, not an address")
    assert app.copied("Copy") == target
    report = app.passed_on("Copy report")
    assert "203[.]0[.]113[.]9" in report
    assert "s3cr3t" not in report
    assert "://" not in report
    app.destination.get_by_role("button", name="Microsoft Safe Links").click()
    expect(panel.locator(".part.host code")).to_contain_text("safelinks.protection")


def test_values_open_with_a_trail_back(app):
    panel = app.crack(TRICKY["oauth"])
    panel.locator("td.value", has_text="https://app.example/cb").dblclick()
    expect(app.url).to_have_value("https://app.example/cb?next=%2Fa%3Fx%3D1%26y%3D2")
    app.button("Crack next").click()
    expect(app.url).to_have_value("/a?x=1&y=2")
    expect(app.destination.locator(".headline")).to_have_text("app.example")
    app.button("← Original link").click()
    expect(app.box("Base")).to_be_hidden()
    expect(app.url).to_have_value(TRICKY["oauth"])
    app.button("Crack scope").first.focus()
    expect(panel.locator(".lit")).to_have_text("scope=openid+email")
    assert app.copied("Copy state") == "a+b"


def test_errors_bases_offers_and_unknown_ends(app):
    panel = app.crack(TRICKY["badport"])
    expect(panel.locator(".fault")).to_have_text("99999")
    expect(panel.locator(".part.host code")).to_have_text("example.com")
    app.crack(TRICKY["mimecast"])
    expect(app.destination).to_contain_text("cannot be known offline")
    app.crack(TRICKY["html-escaped"])
    app.button("Apply repair").click()
    expect(app.url).to_have_value(WRAPPED["safelinks"])
    app.crack("../x?utm_source=a&id=1")
    app.button("Resolve against a base…").click()
    app.box("Base").fill("https://docs.example/a/b/c")
    expect(app.destination).to_contain_text("“..” removes “b”")
    assert app.copied("Copy clean link") == "https://docs.example/a/x?id=1"


def test_passwords_are_masked_until_revealed(app):
    for text in (
        "postgresql://u:hunter2@db.example/x",
        "mysql://u:hunter2#x@db.example/",
        "https://a.example/?to=https%3A%2F%2Fu%3Ahunter2%40b.example&password=hunter2",
    ):
        app.crack(text)
        assert "hunter2" not in app.page.locator("#crack-output").inner_html()
    app.button("Reveal password").click()
    expect(app.page.locator(".anatomy")).to_contain_text("hunter2")


def test_a_late_answer_never_overwrites_a_newer_one(app):
    app.crack("https://first.example/")
    app.page.evaluate("""() => {
        const box = document.querySelector("#crack-url");
        const type = (text) => { box.value = text; box.dispatchEvent(new Event("input")); };
        window.seen = [];
        new MutationObserver(() => seen.push(document.querySelector(".headline").textContent))
            .observe(document.querySelector("#crack-destination"), { childList: true });
        type("https://slow.example/?" + "a=%41&".repeat(5000));
        setTimeout(() => type("https://last.example/"));
    }""")
    expect(app.destination).to_contain_text("last.example")
    assert app.page.evaluate("seen") == ["last.example"]


def test_the_page_the_library_and_the_command_give_the_same_reports(app):
    def comparable(report):
        # Each runs its own Python, whose urllib is the very thing that is reported.
        return report | {"readings": [each for each in report["readings"] if each["parser"] != "urllib.parse"]}

    texts = [
        TARGET,
        WRAPPED["nested"],
        WRAPPED["egress"],
        "E:\\a b",
        "https://straße.example/😀",
        *(text for text in TRICKY.values() if "\n" not in text),
    ]
    command = subprocess.run(
        [sys.executable, "-m", "urlcrack", "crack", "--json", *texts],
        cwd=ROOT / "py",
        capture_output=True,
        text=True,
        check=False,
    )
    app.crack(TARGET)
    app.page.get_by_text("Components, with raw text").click()
    for text, line in zip(texts, command.stdout.splitlines(), strict=True):
        app.crack(text)
        library = urlcrack.crack(text).to_dict()
        assert json.loads(line) == library
        assert comparable(json.loads(app.copied("Copy the report as JSON"))) == comparable(library)


def test_stepping_back_restores_the_link_text_and_the_hop(app):
    link = MAKERS["Barracuda"]("https://evil.example/?next=https://b.example/")
    app.drop(**{"a.html": f'<a href="{link}">https://bank.example/</a>'.encode()})
    app.scanned()
    app.button("Crack link 1").click()
    app.destination.get_by_role("button", name="Barracuda").click()
    app.button("Crack a").click()
    expect(app.page.locator("[data-code=text-mismatch]")).to_have_count(0)
    app.button("← Original link").click()
    expect(app.page.locator("[data-code=text-mismatch]")).to_be_visible()
    expect(app.page.locator(".part.host code")).to_have_text("linkprotect.cudasvc.com")
    app.button("Crack a").click()
    app.crack("https://new.example/")
    expect(app.button("← Original link")).to_be_hidden()


def test_two_links_on_two_lines_stay_two(app):
    app.crack("https://a.example/x\nhttps://b.example/y")
    expect(app.page.locator(".part.path code")).to_have_text("/x")
    app.button("Scan them all").click()
    expect(app.scanned().get_by_role("row")).to_have_count(3)


def paste(app, text):
    app.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    app.url.press("ControlOrMeta+v")


def test_a_phone_shows_the_answer_on_its_first_screen(app):
    app.page.set_viewport_size({"width": 375, "height": 600})
    for example in ("text message", "wrapped email link"):
        app.button(example).click()
        for part in (".headline", ".advice-title", ".advice-action"):
            expect(app.destination.locator(part)).to_be_in_viewport(ratio=1)
        app.button("Clear").click()
        expect(app.url).to_be_focused()
        expect(app.destination).to_contain_text("Paste a link")
    app.crack("Hi mum, this is my new number")
    expect(app.destination.get_by_role("heading")).to_have_text("Destination")
    expect(app.destination.locator(".headline")).to_have_text("No link")
    expect(app.button("Copy")).to_be_hidden()
    expect(app.url).to_have_css("word-break", "normal")
    app.crack("https://bank.example@0xCB007109/?utm_source=a&id=1&id=2")
    app.button("1 note").click()
    expect(app.page.locator("[data-code=duplicate-parameter]")).to_be_in_viewport()
    expect(app.page.locator("[data-code=duplicate-parameter]")).to_be_focused()


def test_another_link_replaces_the_first_and_its_base(app):
    app.crack("../x")
    app.button("Resolve against a base…").click()
    app.box("Base").fill("https://docs.example/a/b/c")
    app.crack("../y")
    expect(app.destination).to_contain_text("https://docs.example/a/y")
    app.crack("badhost[.]net/login")
    expect(app.box("Base")).to_be_hidden()
    expect(app.page.get_by_label("Checked by")).to_be_hidden()
    paste(app, "https://second.example/?next=")
    expect(app.url).to_have_value("https://second.example/?next=")
    expect(app.destination.locator(".headline")).to_have_text("second.example")
    paste(app, "https://third.example/")
    expect(app.destination).to_contain_text("May lead to https://third.example/")
    app.page.keyboard.insert_text("https://fourth.example/")
    expect(app.url).to_have_value("https://fourth.example/")
    app.page.go_back()
    expect(app.url).to_have_value("https://second.example/?next=https://third.example/")


def test_nothing_is_not_called_copied(app):
    app.crack("https://a.example/?empty=")
    app.button("Copy empty").click()
    expect(app.page.locator("#toast")).to_have_text("There is nothing to copy.")


def test_back_and_forward_follow_the_trail_and_store_no_input(app, site):
    inner = "https://b.example/c/d?state=" + jwt(sub="alice", back="../e?f=1")
    link = "https://a.example/?next=" + urlcrack.encode(inner)
    app.crack(link).get_by_text("../e?f=1", exact=True).dblclick()
    expect(app.box("Base")).to_have_value(inner)
    assert app.copied("Copy") == "https://b.example/e?f=1"
    app.button("Crack f").click()
    expect(app.url).to_have_value("1")
    expect(app.box("Base")).to_be_hidden()
    assert (app.page.url, app.page.evaluate("typeof history.state")) == (site, "number")
    app.page.go_back()
    expect(app.url).to_have_value("../e?f=1")
    app.tab("Compare")
    app.page.go_back()
    expect(app.url).to_have_value(link)
    expect(app.button("← Original link")).to_be_hidden()
    app.page.go_forward()
    expect(app.box("Base")).to_have_value(inner)
    app.crack("x/y")
    expect(app.destination).to_contain_text("Relative reference")
    app.page.reload()
    app.page.go_back()
    expect(app.url).to_have_value("")


def test_a_pasted_token_and_a_curl_command(app):
    panel = app.crack(jwt(name="", groups=[f"group {each}" for each in range(47)], exp=1700000000))
    expect(app.destination.locator(".headline")).to_have_text("JWT")
    expect(app.destination.get_by_role("button")).to_have_text(["1 warning", "1 note", "Copy", "Copy report"])
    expect(panel.locator(".node", has_text="name")).to_contain_text("empty")
    expect(panel.locator(".node", has_text="Unix time")).to_contain_text("2023-11-14")
    expect(panel.get_by_text("group 46")).to_have_count(0)
    app.button("and 9 more").click()
    panel.get_by_text("group 46").dblclick()
    expect(app.url).to_have_value("group 46")
    app.page.go_back()
    expect(panel.locator(".tree").get_by_text("group 46")).to_be_visible()
    assert "eyJ" not in app.passed_on("Copy report")
    app.crack("curl 'https://a.example/x' \\\n  -u bob:hunter2")
    expect(panel).to_contain_text("Took the URL out of the curl command.")
    assert "hunter2" not in app.page.locator("#crack-output").inner_html()


def test_pointing_at_a_row_scrolls_its_span_into_view(app):
    panel = app.crack("https://a.example/?" + "&".join(f"name{each}={'value ' * 12}x" for each in range(40)))
    for name in ("name39", "name0"):
        panel.get_by_role("cell", name=name, exact=True).hover()
        lit, box = panel.locator(".lit").first.bounding_box(), panel.locator(".anatomy").bounding_box()
        assert box["y"] - 1 <= lit["y"] <= box["y"] + box["height"] - lit["height"] + 1
