"""Runs inside Pyodide. What this loads is in the core pack, and is ready in the snapshot."""

import gc
import json

_LINKS = (
    "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fwww.google.com%2Furl%3Fq%3Dhttps%3A%2F%2F"
    "a.example%400x7f.1%2F%253Fu%253DYUBiLmV4YW1wbGU%2526exp%253D1798761600&data=05%7C02%7Ca%40b.example",
    "hxxps://www.pаypаl[.]pages.dev/a/../%252e?t=2020-01-01T00:00:00Z&s=%3Csaml%3E%3C/saml%3E&l=caf%E9#a=1",
    "curl -G a.example -d 'client_id=a&response_type=code&sig=%2B'",
    "Bearer eyJhbGciOiJub25lIn0.eyJhIjoxfQ",
    "data:text/html;charset=shift_jis;base64,YQ",
    "https://micosoft-login.xkqzvbnw.top/wp-includes/a.pdf.exe",
)


def warm_up() -> None:
    from urlcrack.bridge import Session, handle, late_packs  # noqa: F401

    session = Session()

    def call(operation: str, **arguments: object) -> None:
        answer = json.loads(handle(session, json.dumps({"op": operation, "args": arguments})))
        if "error" in answer:
            raise RuntimeError(answer["error"]["message"])

    for link in _LINKS:
        given = {"text": link, "base": "", "link_text": ""}
        call("crack", given=given)
        call("readings", given=given, hop=0, reveal=False, browser=False)
        call("copy_text", given=given, what="json")
    call("compare_links", first="https://a.example/1/x/2", second="https://a.example/3/x/4")
    call("edit_link", url=_LINKS[0], original=_LINKS[0], trail=[0])
    call("charsets")
    call("share_link", view="crack", fields={"url": _LINKS[0]}, keep=[])
    # The collector need never look at these objects again.
    gc.collect()
    gc.freeze()
