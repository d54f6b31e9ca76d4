"""The code pages that Windows's files name by number."""

import codecs

USUAL_CODEC = "cp1252"
# Windows numbers these code pages, and Python only names them.
_CODECS = {
    0: USUAL_CODEC,
    1200: "utf-16-le",
    1201: "utf-16-be",
    20127: "ascii",
    20866: "koi8-r",
    21866: "koi8-u",
    10000: "mac-roman",
    10001: "shift-jis",
    10002: "big5",
    10003: "euc-kr",
    10004: "mac-arabic",
    10006: "mac-greek",
    10007: "mac-cyrillic",
    10008: "gb2312",
    10029: "mac-latin2",
    10079: "mac-iceland",
    10081: "mac-turkish",
    20932: "euc-jp",
    50220: "iso-2022-jp",
    51932: "euc-jp",
    51949: "euc-kr",
    32768: "mac-roman",
    32769: "cp1252",
    54936: "gb18030",
    **{28590 + part: f"iso-8859-{part}" for part in (1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 15)},
}
# The code page of each character set that a font can name. The rest use that of the document.
FONT_CODE_PAGES = {
    77: 10000,
    128: 932,
    129: 949,
    134: 936,
    136: 950,
    161: 1253,
    162: 1254,
    163: 1258,
    177: 1255,
    178: 1256,
    186: 1257,
    204: 1251,
    222: 874,
    238: 1250,
}


def codec_of(code_page: int) -> str | None:
    try:
        return codecs.lookup(_CODECS.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return None


def ascii_codec_of(code_page: int) -> str | None:
    """None also for one that reads ASCII as something else, by which a file could hide its links."""
    codec = codec_of(code_page)
    return codec if codec and b"<a+b:/~".decode(codec, "replace") == "<a+b:/~" else None
