"""Every other feature, small and large, through the library and the command. These have no peer."""

import io
import json
from email.message import EmailMessage

import openpyxl

import urlcrack
from benchmarks.command import URLCRACK, run
from benchmarks.inputs import generated, mixed
from benchmarks.timing import duration, seconds_each

FUNCTIONS = {
    "crack": urlcrack.crack,
    "edit": lambda url: urlcrack.edit(url, set=[("a", "b c")], fragment="x"),
    "resolve": lambda url: urlcrack.resolve(url, "../x?y"),
    "normalize": urlcrack.normalize,
    "compare": lambda url: urlcrack.compare(url, url + "/"),
    "clean": urlcrack.clean,
    "defang": urlcrack.defang,
    "refang": urlcrack.refang,
    "is_valid": urlcrack.is_valid,
}


def containers(links):
    html = "".join(f'<p>Read <a href="{link}">this</a> today.</p>\n' for link in links)
    mail = EmailMessage()
    mail["From"], mail["To"] = "a@example.com", "b@example.com"
    mail.set_content(html, subtype="html", cte="quoted-printable")
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for number, link in enumerate(links):
        book.active.append([number, link])
    book.save(saved)
    entries = [{"request": {"url": link}, "response": {"status": 200}} for link in links]
    texts = {
        "text": "\n".join(links),
        "html": html,
        "csv": "".join(f"1,{link}\n" for link in links),
        "json": json.dumps(links),
        "har": json.dumps({"log": {"entries": entries}}),
    }
    return {name: text.encode() for name, text in texts.items()} | {"eml": mail.as_bytes(), "xlsx": saved.getvalue()}


def main():
    links = mixed(20_000)
    large = [
        "https://a.example/?" + "&".join(url.partition("?")[2] for url in generated("query-heavy", 6000 + extra))
        for extra in range(2)
    ]
    for name, work in FUNCTIONS.items():
        print(
            f"| `{name}` | {duration(seconds_each(work, links))} a link | {duration(seconds_each(work, large, 2))} for 1.4 MB |",
            flush=True,
        )
    for name, data in containers(links).items():
        seconds = seconds_each(lambda data, name=name: sum(1 for _ in urlcrack.extract(data, name)), [data], 1)
        print(f"| `extract`, {name} | {duration(seconds / len(links))} a link |", flush=True)
    lines = "\n".join(mixed(100_000)).encode()
    for command in ("encode", "clean", "normalize", "unwrap", "scan --format csv"):
        small, big = (
            seconds_each(lambda data, command=command: run(*URLCRACK, *command.split(), input=data), [data], 1)
            for data in (links[0].encode(), lines)
        )
        print(f"| `urlcrack {command}` | {duration(small)} for one line | {duration(big)} for 100,000 |", flush=True)
