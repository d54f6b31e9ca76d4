"""Everything that is shown of a link, through the page's own operations."""

import json

from urlcrack import crack
from urlcrack.analysis.masked import MaskedReport, Masker, Masking
from urlcrack.bridge import Session, handle
from urlcrack.cli.terminal.report import draw
from urlcrack.readers.events import Attachment
from urlcrack.scan.job import Job
from urlcrack.views.tickets.report import markdown

ALL_ROWS = {
    "sort": "found",
    "descending": False,
    "text": "",
    "severity": "",
    "fold": True,
    "group": False,
    "loads": True,
    "source": None,
    "since": None,
    "until": None,
}


class Page:
    """The bridge as the page calls it: JSON in and out."""

    def __init__(self):
        self.session = Session()

    def ask(self, op, data=None, **args):
        return json.loads(handle(self.session, json.dumps({"op": op, "args": args}), data))

    def call(self, op, data=None, **args):
        return self.ask(op, data, **args)["result"]

    def plan(self, files):
        sources = [{"key": hash(name), "name": name, "size": len(content)} for name, content in files.items()]
        return self.call("scan_plan", sources=sources, bare_domains=False)

    def scan(self, files):
        wanted = self.plan(files)
        for name, content in files.items():
            if hash(name) in wanted:
                self.call("scan_open", content.encode("utf-8", "replace"), key=hash(name), name=name)
                self.call("scan_step", seconds=60)
        return self.rows()

    def rows(self):
        return self.call("scan_rows", wanted=ALL_ROWS, start=0, count=100, summary=True)


def given(text, base="", link_text=""):
    return {"text": text, "base": base, "link_text": link_text}


def ticket(text, base=None, **context):
    return markdown(MaskedReport(crack(text, base, **context), Masker(Masking.SECRETS)))


def drawing(text, base=None, **context):
    return draw(MaskedReport(crack(text, base, **context), Masker()))


def scanned(files, job=None):
    job = job or Job()
    contents = list(files.items())
    for key in job.plan(dict(enumerate(files))):
        for batch in job.batches(key, Attachment(contents[key][1], "", contents[key][0]), 100):
            job.assess_and_enter(batch)
    return job


def displayed(view):
    """Without what only a button copies or opens."""
    if isinstance(view, dict):
        return [displayed(value) for key, value in view.items() if not key.startswith("revealed")]
    return list(map(displayed, view)) if isinstance(view, list) else view


def on_screen(text, base=""):
    """By view, all that the page and the terminal show of a link."""
    page, report = Page(), crack(text, base or None)
    hops = range(len(report.chain))
    edited = page.ask("edit_link", url=text, original="x:", trail=[]).get("result")
    views = {
        "crack": [page.call("crack", given=given(text, base), hop=hop) for hop in hops],
        "readings": [
            page.call("readings", given=given(text, base), hop=hop, reveal=False, browser=False) for hop in hops
        ],
        "terminal": drawing(text, base or None),
        "compare": [page.call("compare_links", first=text, second=other) for other in ("x:", text[:-1], text + "x")],
        "build": edited and [edited["changes"], edited["normal"]["steps"], edited["problem"]],
        "scan": page.scan({"a.har": json.dumps({"log": {"entries": [{"request": {"url": text}}]}})}),
    }
    return {name: json.dumps(displayed(view), ensure_ascii=False) for name, view in views.items()}


def shared(view="crack", keep=(), **fields):
    """What the reader of a share link gets."""
    page = Page()
    return page.call("open_share", fragment=page.call("share_link", view=view, fields=fields, keep=keep)["fragment"])
