"""The URL Standard's suite, in a form that also runs inside Pyodide."""

from urlcrack import URL, URLError

FIELDS = (
    "href",
    "origin",
    "protocol",
    "username",
    "password",
    "host",
    "hostname",
    "port",
    "pathname",
    "search",
    "hash",
)


def passes(case):
    try:
        url = URL(case["input"], case["base"])
    except URLError:
        return case.get("failure", False)
    return "failure" not in case and all(getattr(url, name) == case[name] for name in FIELDS if name in case)
