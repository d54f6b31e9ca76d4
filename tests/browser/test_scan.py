import json

import msgforge
from playwright.sync_api import expect

import urlcrack
from helpers import logs
from helpers.documents import PHISH, har, phishing_mail, workbook
from helpers.images import code, saved
from urlcrack.text import limits


def test_a_dropped_phishing_mail(app):
    app.drop(**{"mail.eml": phishing_mail().as_bytes(), "scan.pdf": b"%PDF-1.7\n\x00\x01\x02\xff" * 9})
    row = app.scanned().get_by_role("row").filter(has_text="safelinks")
    expect(row.locator("strong")).to_have_text("evil.example")
    expect(row).to_contain_text("text names another site")
    expect(app.page.locator("#scan-summary")).to_contain_text("scan.pdf")
    row.get_by_role("button", name="Crack").click()
    expect(app.url).to_have_value(PHISH)
    expect(app.page.locator("[data-code=text-mismatch]")).to_be_visible()


def test_every_container_is_read_in_the_page(app):
    message = msgforge.Message(subject="x", html_body='<a href="https://msg.example/">x</a>').as_bytes()
    record = har(("https://old.example/", 301, "https://new.example/")).encode()
    app.drop(
        **{
            "a.xlsx": workbook(),
            "b.msg": message,
            "c.har": record,
            "iis.log": logs.IIS.replace("evil", "iis").encode(),
            "graph.json": json.dumps(logs.GRAPH).encode(),
            "d.json": '{"a": "https://入門.example/"}'.encode("utf-16"),
        }
    )
    table = app.scanned()
    for text in (
        "Links!B4",
        "msg.example",
        "moved permanently to https://new.example/",
        "入門",
        "iis.log",
        "bank.example",
    ):
        expect(table).to_contain_text(text)


def test_pasting_sorting_filtering_and_lists(app):
    panel = app.tab("Scan")
    app.box("Text to scan").fill("https://b.example/Page https://b.example/page https://a.example/ https://bit.ly/x")
    app.box("Text to scan").evaluate("""(box) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/html", '<a href="https://rich.example/">click</a>');
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true, bubbles: true }));
    }""")
    table = app.scanned()
    expect(table).to_contain_text("rich.example")
    expect(table).to_contain_text("1 more in another letter case")
    app.button("Link").click()
    expect(table.get_by_role("row").nth(1)).to_contain_text("https://a.example/")
    app.button("Host lists…").click()
    app.page.get_by_label("Add to the allow list").set_input_files(
        {"name": "ours.txt", "mimeType": "text/plain", "buffer": b"a.example\nbit.ly\n"}
    )
    expect(app.page.locator("#list-allow-state")).to_have_text("2 entries.")
    expect(app.page.locator("#list-allow-lines")).to_contain_text("bit.ly and its subdomains")
    app.button("Done").click()
    panel.locator("#scan-severity").select_option("danger")
    expect(table.get_by_role("row")).to_have_count(4)
    app.box("Filter").fill("bit.ly")
    assert app.copied("Copy defanged") == "hxxps[:]//bit[.]ly/x\n"
    expect(app.crack("https://b.example/")).to_contain_text("not on the allow list")


def test_cancelling_a_large_scan_keeps_what_was_found(app, tmp_path):
    large, too_large = tmp_path / "large.log", tmp_path / "huge.log"
    large.write_text("".join(f"https://h{number}.example/p?a={number}\n" for number in range(200_000)))
    with too_large.open("wb") as file:
        file.truncate(limits.FILE_SIZE + 1)
    app.tab("Scan")
    app.page.locator("#scan-files").set_input_files([too_large, large])
    table = app.page.get_by_role("table", name="Links found")
    expect(table).to_contain_text("h0.example")
    app.crack("https://meanwhile.example/")
    expect(app.destination).to_contain_text("meanwhile.example")
    app.tab("Scan")
    app.button("Cancel").click()
    expect(app.page.locator("#scan-summary")).to_contain_text("Cancelled")
    expect(app.page.locator("#scan-summary")).to_contain_text("the limit is 100 MB")
    app.settle()
    # Less the headings, and the row of the file that was refused.
    found = int(table.get_attribute("aria-rowcount")) - 2
    assert 0 < found < 200_000
    table.locator(".scroller").evaluate("(scroller) => scroller.scrollTo(0, 1e9)")
    expect(table).to_contain_text(f"h{found - 1}.example")
    assert table.get_by_role("row").count() < 150
    app.box("Filter").fill("added")
    app.drop(**{"added.txt": b"https://added.example/"})
    expect(app.scanned()).to_contain_text("added.example")
    expect(app.box("Filter")).to_have_value("added")
    expect(app.button("Scan the rest")).to_be_visible()
    app.box("Filter").clear()
    expect(table).to_have_attribute("aria-rowcount", str(found + 3))


def test_cancelling_an_added_file_keeps_the_finished_scan_and_marks_the_export(app, tmp_path):
    (tmp_path / "large.log").write_text("".join(f"https://h{number}.example/\n" for number in range(200_000)))
    app.drop(**{"first.txt": b"https://first.example/"})
    app.scanned()
    app.page.locator("#scan-files").set_input_files(tmp_path / "large.log")
    app.button("Cancel").click()
    expect(app.scanned()).to_contain_text("first.example")
    expect(app.page.locator(".sources li", has_text="large.log")).to_contain_text("Not known yet")
    *_, last = json.loads(app.downloaded("Export JSON"))
    assert (last["where"], last["findings"]) == ("large.log", ["unread"])
    expect(app.page.get_by_role("alert")).to_contain_text("partial")
    app.button("Clear").click()
    expect(app.page.locator("#banners")).to_be_empty()


def test_back_closes_what_was_opened_and_a_list_does_not(app, site):
    def email(name):
        return f"From x\nFrom: a@b.example\nTo: c@d.example\nSubject: {name}\n\nhttps://{name}.example/\n\n"

    app.drop(**{"a.mbox": (email("one") + email("two")).encode()})
    app.scanned()
    app.drop(**{"b.csv": b"link,n\nhttps://sheet.example/,1\n"})
    download = app.button("Download b.csv with results")
    expect(download).to_be_visible()
    assert app.scanned().bounding_box()["y"] > download.bounding_box()["y"]
    app.box("Filter").fill("example")
    app.button("two").click()
    expect(app.page.get_by_role("table")).not_to_contain_text("one.example")
    app.button("Details of link 1").click()
    app.button("Host lists…").click()
    app.box("Block list").fill("two.example")
    app.button("Done").click()
    detail, headline = app.page.locator("#scan .detail"), app.page.locator("#scan .headline")
    expect(detail).to_contain_text("block list")
    expect(headline).to_have_text("two")
    app.button("Crack link 1").click()
    assert (app.page.url, app.page.evaluate("typeof history.state")) == (site, "number")
    app.page.go_back()
    expect(detail).to_be_visible()
    app.page.go_back()
    expect(detail).to_be_hidden()
    expect(headline).to_have_text("two")
    app.page.go_back()
    expect(app.button("one")).to_be_visible()
    expect(app.box("Filter")).to_have_value("example")
    app.page.go_forward()
    expect(headline).to_have_text("two")


# The first file comes only once a worker has read some others, so the scan cannot end before the workers have started.
WAIT_FOR_A_WORKER = """() => {
    const { postMessage } = Worker.prototype, { arrayBuffer } = Blob.prototype, started = Promise.withResolvers();
    let given = 0;
    window.readByWorkers = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
        // By its third file, a worker has finished the second.
        if (message.request?.includes('"scan_read"') && ++given === 3) started.resolve();
        if (message.request?.includes('"scan_open_read"')) window.readByWorkers += 1;
        return postMessage.call(this, message, ...rest);
    };
    Blob.prototype.arrayBuffer = async function () {
        if (this.name === "0.eml") await started.promise;
        return arrayBuffer.call(this);
    };
}"""


def test_workers_read_some_of_many_files(app):
    email = phishing_mail().as_bytes()
    files = {f"{number}.eml": email.replace(b"collect.", b"c%d." % number) for number in range(100)}
    files["10.eml"] = saved(code("https://qr.example/"))
    app.page.evaluate(WAIT_FOR_A_WORKER)
    app.drop(**files)
    app.scanned()
    links = {row["link"] for row in json.loads(app.downloaded("Export JSON"))}
    assert links == {row.to_dict()["link"] for row in urlcrack.scan(files).rows}
    assert app.page.evaluate("window.readByWorkers") > 0
