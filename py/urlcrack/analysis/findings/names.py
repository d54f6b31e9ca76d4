"""Findings on host names that imitate others."""

import re
from collections.abc import Iterator
from functools import lru_cache

from urlcrack.analysis.findings.record import DANGER, NOTE, WARNING, Context, Hit, Severity, quoted
from urlcrack.analysis.hops import Hop
from urlcrack.syntax.confusables import ascii_twin, mixes_scripts, script_of, scripts_in
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB, default_port
from urlcrack.syntax.shapes import domains_in
from urlcrack.syntax.suffixes import EXAMPLE_TLDS, LOCAL_TLDS
from urlcrack.text import limits
from urlcrack.text.visible import describe

# Names so often imitated that even an accent or a digit for a letter is worth a word.
_MUCH_IMITATED = frozenset(
    {"adobe", "amazon", "apple", "binance", "coinbase", "docusign", "dropbox", "facebook", "github", "gmail"}
    | {"google", "icloud", "instagram", "linkedin", "microsoft", "microsoftonline", "netflix", "office365"}
    | {"outlook", "paypal", "sharepoint", "wellsfargo", "whatsapp", "yahoo", "youtube"}
)
# Where a label wholly in one script is at home, though it may happen to look Latin.
_HOME_TLDS = {
    "CYRILLIC": {"ru", "su", "ua", "by", "bg", "kz", "kg", "mk", "mn", "rs", "tj", "uz"},
    "GREEK": {"gr", "cy"},
    "ARMENIAN": {"am"},
    "HEBREW": {"il"},
    "THAI": {"th"},
    "GEORGIAN": {"ge"},
}
# Everyday letters of Latin alphabets that the data pairs with ASCII.
_HONEST_LATIN = frozenset("ıæœþðßəǝ")
_ASCII_LABEL = re.compile("[a-z0-9-]+")
_DOMAIN_IN_SUBDOMAIN = re.compile(
    r"(?:\A|\.)(?!www\.)([\w-]{2,}\.(?:com?\.(?:uk|jp|au|br|nz|za|in|mx)|gov\.uk|com|org|gov|edu|example))(?=[.-]|\Z)"
    r"|\A(www\.[\w-]{2,}\.(?:net|de|fr|nl|it|es|ch|io))(?=\.|\Z)"
    rf"|(?:\A|\.)((?:{'|'.join(sorted(_MUCH_IMITATED))})\.(?:net|[a-z]{{2}}))(?=\.[^.]+\Z)"
)


def _ascii_skeleton(label: str) -> str:
    return label.replace("0", "o").replace("1", "l").replace("rn", "m").replace("vv", "w")


_IMITATED_SKELETONS = {_ascii_skeleton(name): name for name in _MUCH_IMITATED}


def _imitation(label: str, tld: str) -> tuple[Severity, str] | None:
    """The severity, and the label that this one passes for."""
    if label.isascii():
        known = _IMITATED_SKELETONS.get(_ascii_skeleton(label), label)
        return (WARNING, known) if known != label else None
    loose = ascii_twin(label, loosely=True).lower()
    if known := _IMITATED_SKELETONS.get(_ascii_skeleton(loose), ""):
        return DANGER, known
    if mixes_scripts(label):
        return DANGER, loose
    twin = ascii_twin(label).lower()
    if re.search("[/.:?#@]", twin) and twin.isascii():
        return DANGER, twin
    scripts = scripts_in(label)
    is_at_home = not tld.isascii() or any(tld in _HOME_TLDS.get(script, ()) for script in scripts)
    is_honest = all(each.isascii() or each in _HONEST_LATIN for each in label)
    if _ASCII_LABEL.fullmatch(twin) and not is_at_home and not is_honest and not scripts & {"HAN", "ARABIC"}:
        return DANGER, twin
    return None


def _lookalike(host: Host) -> Hit | None:
    labels = host.unicode.split(".")
    tld = host.tld
    found = {label: imitation for label in labels if (imitation := _imitation(label, tld))}
    if not found:
        return None
    imitated = ".".join(found[label][1] if label in found else label for label in labels)
    odd = list(dict.fromkeys(each for label in found for each in label if not each.isascii()))
    strangers = [each for each in odd if script_of(each) != "LATIN"] or odd
    which = ", ".join(map(describe, strangers[:4])) + (" and more" if len(strangers) > 4 else "")
    severity = DANGER if any(level == DANGER for level, _ in found.values()) else WARNING
    if not imitated.isascii():
        return Hit(severity, "The name mixes alphabets.", f"Honest names rarely do; this one has {which}.")
    how = f"it has {which}" if odd else f"it is {quoted(host.ascii)}"
    return Hit(severity, "The name is a look-alike.", f"It imitates {quoted(imitated)}, but {how}.")


def _may_imitate(name: str) -> bool:
    skeleton = _ascii_skeleton(name)
    return "xn--" in name or (skeleton != name and not _IMITATED_SKELETONS.keys().isdisjoint(skeleton.split(".")))


_cached_lookalike = lru_cache(maxsize=4096)(_lookalike)


def lookalike_host(hop: Hop, context: Context) -> Iterator[Hit]:
    host = hop.link.host
    if (
        host
        and _may_imitate(host.ascii)
        and len(host.ascii) <= limits.INTERNATIONAL_HOST_LENGTH
        and (found := _cached_lookalike(host))
    ):
        yield found._replace(spans=hop.host_span)


def domain_decoy(hop: Hop, context: Context) -> Iterator[Hit]:
    link, host = hop.link, hop.link.host
    if host is None or hop.wrapping:
        return
    if host.subdomain and "." in host.subdomain + "." * host.site.startswith(("com-", "org-")):
        front = host.ascii[: -len(host.suffix or "") - 1]
        match = _DOMAIN_IN_SUBDOMAIN.search(front)
        if match and (name := match[match.lastindex or 0]) and not host.site.startswith(name.rpartition(".")[2] + "."):
            detail = f"The site is {host.site}, not {quoted(name)}."
            yield Hit(WARNING, "The start of the name is a decoy.", detail, hop.host_span)
    elif "." not in host.name and not host.scope and link.scheme in WEB:
        first = link.reference.path.lstrip("/").partition("/")[0]
        if name := next(domains_in(first), None):
            start = link.text.index(first, link.reference.span("path")[0])
            detail = f"The host is {quoted(host.name)}, not {quoted(name)}."
            yield Hit(
                WARNING, "The domain in the path is a decoy.", detail, [*hop.host_span, (start, start + len(first))]
            )


def unknown_tld(hop: Hop, context: Context) -> Iterator[Hit]:
    host = hop.link.host
    names_a_server = default_port(hop.link.scheme) is not None or hop.link.scheme == "file"
    if host is None or host.tld_exists is not False or "." not in host.name or host.scope or not names_a_server:
        return
    tld = host.tld
    if tld in LOCAL_TLDS or (hop.link.scheme not in SPECIAL_PORTS and tld not in EXAMPLE_TLDS):
        yield Hit(
            NOTE, "The name is not public.", f"{quoted('.' + tld)} works only inside a private network.", hop.host_span
        )
    elif tld not in EXAMPLE_TLDS:
        detail = "The name is mistyped, or only made to look like another."
        yield Hit(WARNING, f"The ending {quoted('.' + tld)} does not exist.", detail, hop.host_span)


def shared_host(hop: Hop, context: Context) -> Iterator[Hit]:
    host = hop.link.host
    if host and host.suffix != host.suffix_icann and not hop.wrapping:
        detail = "The name says nothing of who is behind this page."
        yield Hit(NOTE, f"Anyone can publish under {host.suffix}.", detail, hop.host_span)
