import base64
import json
import os
import shutil
import subprocess
from email.message import EmailMessage

import pytest
from playwright.sync_api import expect

from helpers.browsing import DIST
from helpers.images import PICTURES, all_pictures, code, in_sequence, other_code, saved, screenshot, spoiled, url_of
from helpers.pdfs import INVOICE, changed, drawn, invoice, lines, link, slow
from urlcrack import extract

OFFICE = os.environ.get("URLCRACK_LIBREOFFICE") or shutil.which("soffice")
URL = "https://code.example/a"
LONG = "https://long.example/sign-in/with-a-path?token=" + "a1B2c3D4e5" * 20
EXPORTED = f"""<!doctype html><meta charset=utf-8><body style="overflow-wrap: anywhere">
<h1>Your account</h1><p>Dear customer,
<p>Open <a href="https://false.example/">https://bank.example/{"login/" * 25}</a> today.
<p>Or copy {LONG} into your browser.
<p><img width=90 height=90 src="data:image/png;base64,{base64.b64encode(saved(code(URL))).decode()}">"""


def choose(app, files):
    app.tab("Scan")
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    app.page.locator("#scan-files").set_input_files(chosen)


def shown(app):
    return app.page.get_by_role("tabpanel", name="Scan")


def exported(app):
    app.scanned()
    return json.loads(app.downloaded("Export JSON"))


def places(app):
    return {row["link"]: row["where"] for row in exported(app) if row["link"]}


def mail_with(*files):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", "See https://subject.example/"
    for data in files:
        mail.add_attachment(data, "application", "pdf", filename="a.pdf")
    return mail.as_bytes()


def send_picture(app, data, event="paste"):
    app.url.evaluate(
        """(box, [type, base64]) => {
            const data = new DataTransfer();
            data.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], "image.png", { type: "image/png" }));
            const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
            box.dispatchEvent(type === "paste" ? new ClipboardEvent(type, options) : new DragEvent(type, options));
        }""",
        [event, base64.b64encode(data).decode()],
    )


def test_the_page_finds_what_the_command_finds_and_loads_only_what_it_needs(app):
    late = []
    app.page.on("request", lambda request: "late-" in request.url and late.append(request.url.rpartition("/")[2]))
    choose(app, {"a.eml": mail_with()})
    assert (len(places(app)), late) == (1, [])
    choose(app, all_pictures() | {"no-code.png": saved(screenshot(size=(300, 90)))})
    found = places(app)
    assert set(found) == {"https://subject.example/", *map(url_of, PICTURES)}
    assert found[url_of("moving.webp")] == "moving.webp › frame 3, QR code"
    assert late == ["late-zxing.bin"]
    app.button("Clear").click()
    choose(app, {"b.eml": mail_with(invoice())})
    inner = {url: f"b.eml › part 1 (a.pdf) › {where}" for url, where in INVOICE.items()}
    assert places(app) == {"https://subject.example/": "b.eml › Subject header", **inner}
    assert late == ["late-zxing.bin", "late-pdfium.bin"]
    assert [
        (row["link"], row["findings"]) for row in exported(app) if "text-mismatch" in row["findings"] or not row["link"]
    ] == [("https://false.example/", ["text-mismatch"])]
    choose(app, {"spoiled.png": spoiled(URL), "cut.png": saved(code(URL))[:45], "text.png": saved(code("hello"))})
    app.scanned()
    for words in ("not be decoded", "is damaged", "no link"):
        expect(shown(app)).to_contain_text(words)
    others = [other_code(url_of(format.lower()), format) for format in ("DataMatrix", "Aztec")]
    choose(app, {"c.png": saved(screenshot(*in_sequence(URL), *others))})
    assert places(app).items() >= {
        (URL, "c.png › QR codes in sequence"),
        (url_of("datamatrix"), "c.png › Data Matrix code"),
        (url_of("aztec"), "c.png › Aztec code"),
    }


def test_the_single_file_reads_them_offline(new_app):
    app = new_app(offline=True).open((DIST / "urlcrack.html").as_uri())
    choose(app, {"a.pdf": invoice(), "b.gif": PICTURES["moving.gif"](URL)})
    assert set(places(app)) == {*INVOICE, URL}


def test_the_stored_page_reads_them_offline(app, request):
    app.page.context.set_offline(True)
    request.addfinalizer(lambda: app.page.context.set_offline(False))
    app.page.reload()
    choose(app, {"a.pdf": invoice()})
    assert set(places(app)) == set(INVOICE)


def test_a_library_that_does_not_arrive_costs_only_its_file(first_visit):
    app = first_visit
    app.page.route("**/late-pdfium.bin", lambda route: route.abort())
    choose(app, {"a.eml": mail_with(invoice())})
    assert set(places(app)) == {"https://subject.example/"}
    expect(shown(app)).to_contain_text("pdfium, did not load")
    app.page.unroute("**/late-pdfium.bin")
    choose(app, {"a.pdf": invoice()})
    assert set(places(app)) == {"https://subject.example/", *INVOICE}


def test_a_locked_pdf_asks_for_its_password(app):
    choose(app, {"a.eml": mail_with(changed(drawn(link("here", URL)), password="sésame", algorithm="AES-256"))})
    box = app.page.get_by_label("Password for a.eml")
    box.fill("wrong")
    box.press("Enter")
    expect(shown(app)).to_contain_text("No password that was given opens it")
    expect(box).to_be_focused()
    box.fill("sésame")
    app.button("Unlock a.eml").click()
    assert URL in places(app)
    expect(box).to_have_count(0)
    assert "sésame" not in app.page.content() + json.dumps(app.page.context.storage_state(), ensure_ascii=False)


def test_a_file_that_was_not_read_is_not_said_to_have_no_links(app):
    choose(app, {"a.7z": b"7z\xbc\xaf\x27\x1c" + bytes(40)})
    app.scanned()
    expect(shown(app)).to_contain_text("1 not read")
    expect(shown(app)).not_to_contain_text("No links were found")


def test_a_hang_can_be_cancelled_and_costs_only_that_pdf(first_visit):
    app = first_visit
    app.page.clock.install()
    app.page.evaluate("""() => {
        const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
        Object.defineProperty(Worker.prototype, "onmessage", {
            set(listener) { set.call(this, (event) => { window.fingerprint = event.data.fingerprint; listener(event); }); },
        });
    }""")

    def wait_for_the_hang():
        while not (app.page.evaluate("window.fingerprint") or "").startswith(f"{len(slow())}-"):
            app.page.wait_for_timeout(50)

    files = {
        "a.txt": b"https://before.example/",
        "b.eml": mail_with(slow(), drawn(lines(URL))),
        "c.txt": b"https://after.example/",
    }
    choose(app, files)
    wait_for_the_hang()
    app.button("Cancel").click()
    expect(shown(app)).to_contain_text("the files that were finished")
    assert set(places(app)) == {"https://before.example/"}
    app.page.get_by_label("Also bare domains").check()
    wait_for_the_hang()
    app.page.clock.fast_forward(61_000)
    expect(shown(app)).to_contain_text("one step took more than 60 seconds")
    assert set(places(app)) == {"https://before.example/", "https://subject.example/", URL, "https://after.example/"}


def test_a_long_pdf_shows_progress_and_a_cancel_keeps_its_first_pages(app):
    choose(app, {"a.pdf": drawn(*(lines(f"See https://{number}.example/") for number in range(2000)))})
    expect(shown(app)).to_contain_text("0.example")
    bar = app.page.locator("#scan-progress")
    expect(bar).not_to_have_js_property("value", 0)
    assert 0 < bar.evaluate("(bar) => bar.position") < 1
    app.button("Cancel").click()
    expect(shown(app)).to_contain_text("Cancelled")
    assert 0 < len(places(app)) < 2000


def test_a_screenshot_in_crack(app):
    send_picture(app, saved(screenshot(code(URL)), compress_level=1))
    expect(app.url).to_have_value(URL)
    expect(app.destination).to_contain_text("code.example")
    send_picture(app, saved(code("https://dropped.example/")), "drop")
    expect(app.url).to_have_value("https://dropped.example/")
    app.page.locator("footer").scroll_into_view_if_needed()
    send_picture(app, saved(screenshot(size=(300, 300))))
    expect(app.page.get_by_text("No QR code was found")).to_be_in_viewport(ratio=1)
    send_picture(app, saved(screenshot(code(URL), code("https://b.example/"), size=(600, 900))))
    assert places(app) == dict.fromkeys(["https://b.example/", URL], "image.png › QR code")


def assert_reads_the_export(data):
    found = {each.url: each.text for each in extract(data)}
    assert found == {"https://false.example/": "https://bank.example/" + "login/" * 25, LONG: None, URL: None}


def test_a_pdf_that_chromium_printed(new_app):
    page = new_app().page
    page.set_content(EXPORTED)
    assert_reads_the_export(page.pdf(tagged=True))


@pytest.mark.skipif(not OFFICE, reason="LibreOffice is not installed")
def test_a_pdf_that_libreoffice_saved(tmp_path):
    (tmp_path / "a.html").write_text(EXPORTED)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run([OFFICE, profile, "--headless", "--convert-to", "pdf", "a.html"], cwd=tmp_path, check=True)
    assert_reads_the_export((tmp_path / "a.pdf").read_bytes())
