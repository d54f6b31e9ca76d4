"""Which format a file is in, and its bytes as text."""

import re

from urlcrack.text.errors import URLError

FORMATS = ("text", "html", "eml", "msg", "csv", "xlsx", "json", "har")
_SIGNATURES = {b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "msg", b"{\\rtf": "rtf"}
_EXTENSIONS = {
    extension: format
    for format, extensions in {
        "text": "md markdown log",
        "html": "html htm xhtml shtml svg hta",
        "eml": "eml mht mhtml mbox",
        "csv": "csv tsv tab",
        "json": "jsonl ndjson",
        "har": "har",
    }.items()
    for extension in extensions.split()
}
_HEADER = re.compile(r"(?:From \S+ .*\n)?(?:[!-9;-~]+:(?!//).*\n(?:[ \t].*\n)*)+")
_MAIL_FIELD = re.compile(
    r"^(?:from|to|subject|received|mime-version|content-type|message-id):", re.IGNORECASE | re.MULTILINE
)
_HTML = re.compile(
    r"(?:<!--.*?-->\s*|<\?xml[^>]*>\s*){0,9}+<(?:!doctype|html|head|body|meta|base|link|title|style|script|svg|div|span"
    r"|p|a|b|br|h[1-6]|img|form|table|iframe|ul|center|font|section|main)[\s>/]|<[^<]*+(?:<(?!/)[^<]*+){0,50}</\w+>",
    re.IGNORECASE | re.DOTALL,
)
_JSON = re.compile(r'\{\s*"[^"]*"\s*:|\[\s*[{\["]')
_HAR = re.compile(r'\{\s*"log"\s*:\s*\{\s*"(?:version|creator|pages|entries|browser|comment)"')
_UNKNOWN = "application/octet-stream"
_ADVICE = {
    "pdf": "a PDF file, which is not read. Export it as a web page or text, or copy its links and paste them.",
    "image/": "an image ({}), which is not read. Look at it for a QR code.",
    "zip|tar|rar|7z|xz|zstd": "an archive ({}), which is not read. Unpack it and scan the files.",
    "": "a binary file ({}), which is not read. Scan reads text, HTML, .eml, .msg, CSV, .xlsx, JSON and HAR.",
}


def binary_format(data: bytes) -> str | None:
    return next((format for signature, format in _SIGNATURES.items() if data.startswith(signature)), None)


def as_text(content: str | bytes, is_declared: bool = True) -> str:
    """What is declared to be text is read even where stray control bytes make it look binary."""
    if isinstance(content, str):
        return content.removeprefix("\ufeff")
    import chardet

    # UTF-7, HZ and EBCDIC would read the + and ~ of links as other characters.
    found = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        exclude_encodings=["utf-7", "hz"],
        max_bytes=len(content) or 1,
        prefer_superset=True,
    )
    kind = found["mime_type"] or _UNKNOWN
    if found["encoding"] is None and not (is_declared and kind == _UNKNOWN):
        advice = next(text for pattern, text in _ADVICE.items() if re.search(pattern, kind))
        raise URLError("unsupported-format", "This is " + advice.format(kind))
    return content.decode(found["encoding"] or "utf-8", "replace").removeprefix("\ufeff")


def format_by_name(name: str) -> str | None:
    return _EXTENSIONS.get(name.rpartition(".")[2].lower()) if "." in name else None


def is_mail(head: str) -> bool:
    header = _HEADER.match(head.lstrip().replace("\r\n", "\n").replace("\r", "\n"))
    fields = {field.lower() for field in _MAIL_FIELD.findall(header[0])} if header else set()
    return len(fields) >= 2


def text_format(text: str) -> str:
    from urlcrack.readers.formats.csv import is_table

    head = text[:65_536].lstrip()
    for pattern, format in ((_HAR, "har"), (_JSON, "json"), (_HTML, "html")):
        if pattern.match(head):
            return format
    return "eml" if is_mail(head) else "csv" if is_table(head) else "text"
