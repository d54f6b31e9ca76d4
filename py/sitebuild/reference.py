"""Write the tables of wrappers, sites and findings in docs/reference from the declarations in the code."""

import re
from importlib import import_module

from sitebuild.environment import ROOT
from urlcrack.analysis.rules.rule import RULES, On
from urlcrack.catalog.sites import SITES, WRAPPERS
from urlcrack.catalog.sites import site as record
from urlcrack.catalog.sites.anywhere import UNHOSTED
from urlcrack.catalog.sites.site import Purpose, Site, Wrapper

_GENERATED = re.compile(r"(?<=<!-- Written by `python3 build.py docs` -->\n).*", re.DOTALL)
_HOSTS_SHOWN = 4
_BASES = {
    record.SAMPLES: "**seen**",
    record.VENDOR: "vendor",
    record.DEBOUNCE: "Brave",
    record.CLEARURLS: "ClearURLs",
    record.URLPURIFY: "urlpurify",
    record.SUBLIME: "Sublime",
    record.DECODERS: "decoders",
    record.UNCONFIRMED: "unconfirmed",
}


def _wrapper_row(wrapper: Wrapper) -> str:
    hosts = wrapper.hosts.split()
    where = ", ".join(f"`{host}`" for host in hosts[:_HOSTS_SHOWN]) or "any"
    where += f" and {len(hosts) - _HOSTS_SHOWN} more" if len(hosts) > _HOSTS_SHOWN else ""
    result = "opaque" if not wrapper.find else "hint" if wrapper.hint else "decoded" if hosts else "guess"
    result += "; a guess on other hosts" if wrapper.anywhere and hosts else ""
    return f"| {wrapper.name} | {where} | {result} | {_BASES[wrapper.source]} |\n"


def _site_line(site: Site) -> str:
    ids = ", ".join(dict.fromkeys(each.label for each in site.ids))
    return f"- {site.name}: {ids}\n" if ids else f"- {site.name}\n"


def _tables() -> dict[str, str]:
    heading = "\n## {}\n\n| Wrapper | Hosts | Result | Basis |\n| --- | --- | --- | --- |\n"
    wrappers = "".join(
        heading.format(purpose)
        + "".join(dict.fromkeys(_wrapper_row(each) for each in WRAPPERS if each.purpose is purpose))
        for purpose in Purpose
    )
    shaped = sorted((site.name for site in SITES if site.tracker_shape), key=str.lower)
    wrappers += "\n## Other click trackers that are recognised on any host\n\n" + "".join(
        f"- {name}\n" for name in shaped
    )
    # Importing a scan declares every rule.
    import_module("urlcrack.scan.job")
    rules = sorted(RULES.values(), key=lambda rule: (On.HOP not in rule.on, -rule.weight, rule.code))
    findings = "".join(f"| `{rule.code}` | {rule.check.__doc__} |\n" for rule in rules)
    described = [*SITES, *{site.name: site for _, site in UNHOSTED}.values()]
    sites = "".join(_site_line(site) for site in described if site.ids or any(page.line for page in site.pages))
    return {
        "sites.md": f"\n{sites}",
        "wrappers.md": wrappers,
        "findings.md": f"\n| Code | Raised when |\n| --- | --- |\n{findings}",
    }


def pages() -> dict[str, str]:
    """Each page's text, with its table brought up to date."""
    texts = {name: (ROOT / "docs/reference" / name).read_text(encoding="utf-8") for name in _tables()}
    return {name: _GENERATED.split(texts[name])[0] + table for name, table in _tables().items()}


if __name__ == "__main__":
    for name, text in pages().items():
        (ROOT / "docs/reference" / name).write_text(text, encoding="utf-8")
