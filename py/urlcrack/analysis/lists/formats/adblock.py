"""Filter lists of Adblock Plus, uBlock Origin and AdGuard. A rule counts if it stops a link from being opened.

https://adguard.com/kb/general/ad-filtering/create-own-filters/
https://github.com/gorhill/uBlock/wiki/Static-filter-syntax
https://adguard-dns.io/kb/general/dns-filtering-syntax/
"""

import re

from urlcrack.analysis.lists.entries import Effect, Entry, Scope, entry_of, host_entry
from urlcrack.analysis.lists.formats import plain
from urlcrack.analysis.lists.lines import Line, LineFormat, line_of, not_read
from urlcrack.analysis.lists.patterns import pattern_of
from urlcrack.editing.fang import refang

_COSMETIC_MARK = r"(?:#@?[$?%]{0,2}#|\$@?\$[a-z])"
_COSMETIC = re.compile(rf"(?:\[\$[^]]*\])?(?:, |[^/|@\"!\s])*?{_COSMETIC_MARK}")
_COMMENT = re.compile(r"!|#(?![@$?%]*#[^\s#])|\[(?:Adblock|AdGuard|uBlock)", re.IGNORECASE)
_OPTIONS = re.compile(r"(.*)\$(~?[a-z13_][\w-]*(?:[=,].*)?)")
_HOST = r"(?:[\w-]++(?:\.[\w-]++)*+|\[[0-9a-fA-F:.]++\])"
_AT_HOST = re.compile(rf"(\|\|\*\.|\|\||\|(?:[a-z]+://)?|://|\*?\.|)({_HOST})(?:\.(?=\^))?([\^/:|].*)?")
_SCOPES = {
    "||": Scope.DOMAIN,
    "": Scope.DOMAIN,
    "||*.": Scope.SUBDOMAINS,
    "*.": Scope.SUBDOMAINS,
    ".": Scope.SUBDOMAINS,
}
_ABOUT_HOSTS = re.compile(r"\||://|[\w.*-]+\^\|?\Z")
_PLAIN_ENTRY = re.compile(r"(?:[a-z]+://|(?=[\w-]+[.:]))[\w.:-]*\w(?:/[^*^|]*)?")
_WORD = re.compile(r"[a-zA-Z](?:[\w-]*[^\W_])?")
# In a plain list these are a TLD and a domain, and in a filter list they are pieces of a file's name.
_NAME_OR_PIECE = re.compile(r"\.[a-z]++|(?:[\w-]++\.){2,}+")
_NAMES_IN_A_ROW = re.compile(r"(?:[\w-]++(?:\.[\w-]++)++(?:[,;]|\Z)){2,}+")
_BADFILTER = re.compile(r"\$badfilter,|[$,]badfilter")

_PAGE_TYPES = {"all", "document", "doc"}
_OTHER_TYPES = {
    *("script", "image", "stylesheet", "css", "object", "object-subrequest", "xmlhttprequest", "xhr", "subdocument"),
    *("frame", "ping", "beacon", "websocket", "webrtc", "font", "media", "other", "popup", "popunder"),
    *("inline-script", "inline-font"),
}
_HARMLESS = {"important", "match-case", "first-party", "1p", "~third-party", "~3p", "network", "reason"}
# A rule with one of these applies only on some pages, to some clients or in some apps.
_CONDITIONS = {
    *("third-party", "3p", "~first-party", "~1p", "strict1p", "strict3p", "strict-first-party", "strict-third-party"),
    *("domain", "from", "to", "app", "client", "ctag", "dnstype", "method", "header", "sitekey", "ipaddress"),
}
# A rule with one of these changes a request or a page, and does not stop it.
_CHANGES = {
    *("csp", "permissions", "removeparam", "queryprune", "removeheader", "replace", "redirect", "redirect-rule"),
    *("rewrite", "dnsrewrite", "urltransform", "uritransform", "urlskip", "cookie", "hls", "jsonprune", "xmlprune"),
    *("referrerpolicy", "empty", "mp4", "stealth", "elemhide", "ehide", "generichide", "ghide", "specifichide"),
    *("shide", "genericblock", "content", "jsinject", "urlblock", "extension", "cname"),
}
_BLOCKING_ANSWER = re.compile(
    r"(?:NXDOMAIN|REFUSED);*|(?:.*;)?(?:0\.0\.0\.0|127\.0\.0\.1|::)|ad-block\.dns\.adguard\.com"
)
_OPTION_NAMES = "|".join(sorted(_PAGE_TYPES | _OTHER_TYPES | _CONDITIONS | _CHANGES | _HARMLESS))
# A URL can hold a $ too, so after a host only a list of domains tells.
_WITH_OPTIONS = (
    r"[^\s$]*+\$(?:[^\s$]*,)?(?:domain|denyallow)=~?[\w-]+\.[\w.*-]+\|"
    rf"|(?![^\s$]*://|[\w*-]++\.[\w.:-]++[/?#])[^\s$]*+\$~?(?:{_OPTION_NAMES})(?:[=,]|\s*\Z)"
)
_PAGE_PARTS = "a rule for the parts of a page"


def _excluded_domains(option: str, value: str) -> list[str] | None:
    """None if the option does more than take domains out of its rule."""
    names = value.lower().split("|")
    if option in ("domain", "from", "to") and all(name.startswith("~") for name in names):
        return [name[1:] for name in names]
    return names if option == "denyallow" else None


def _is_harmless(option: str, value: str) -> bool:
    if option == "dnstype":
        types = value.upper().split("|")
        return "A" in types or ("~A" not in types and all(each.startswith("~") for each in types))
    if option == "dnsrewrite":
        return _BLOCKING_ANSWER.fullmatch(value) is not None
    return (
        option in _HARMLESS
        or option in _PAGE_TYPES
        or option.removeprefix("~") in _OTHER_TYPES
        or not option.strip("_")
    )


def _why_no_entry(rule: str, options: dict[str, str]) -> Line | None:
    names = options.keys()
    if names.isdisjoint(_PAGE_TYPES) and not names.isdisjoint({*_OTHER_TYPES, "~document", "~doc"}):
        return Line(skipped=_PAGE_PARTS)
    for option, value in options.items():
        if option in _CHANGES and not _is_harmless(option, value):
            return Line(skipped="a rule that changes a request or a page")
        if not _is_harmless(option, value) and _excluded_domains(option, value) is None:
            if option in _CONDITIONS:
                return Line(skipped="a rule for certain pages or clients")
            return not_read(rule, "has an option that urlcrack does not know, so it was left out")
    return None


def _entry_at_host(pattern: str, is_case_sensitive: bool) -> Entry | None:
    """Publishers leave out the ^ after a whole name, and do not mean the longer names that start with it."""
    if not (found := _AT_HOST.fullmatch(pattern)):
        return None
    anchor, host, rest = found.groups("")
    is_whole_host = rest in ("", "^", "^|", "|", "^*")
    is_unanchored = "|" not in anchor and anchor != "://"
    is_marked_as_host = rest.startswith("^") or anchor.endswith(".")
    if (not rest and "." not in host) or (
        is_unanchored and not (is_marked_as_host and is_whole_host and "." in host and host[0].isalnum())
    ):
        return None
    entry = host_entry(host, _SCOPES.get(anchor, Scope.HOST))
    if entry is None:
        return None
    entry = entry._replace(scheme=anchor.strip("|:/") or None) if anchor.endswith("/") else entry
    return entry if is_whole_host else entry._replace(pattern=pattern_of("|" + rest, is_case_sensitive))


def _read_pattern(pattern: str, options: dict[str, str], is_exception: bool) -> Line:
    if len(pattern) > 2 and pattern[0] == pattern[-1] == "/":
        return not_read(pattern, "is a regular expression, which urlcrack does not run")
    is_case_sensitive = "match-case" in options
    if entry := _entry_at_host(pattern, is_case_sensitive):
        return Line([entry])
    # Unanchored, a host or URL would also match in the query of a search for it.
    if _PLAIN_ENTRY.fullmatch(pattern) and (entry := entry_of(pattern)):
        return Line([entry])
    if not (is_exception or _ABOUT_HOSTS.match(pattern) or options.keys() & _PAGE_TYPES):
        if _WORD.fullmatch(pattern):
            return line_of(entry_of(pattern), pattern)
        if _NAME_OR_PIECE.fullmatch(pattern):
            return not_read(pattern, f"was left out. If it is a name, write ||{pattern.strip('.')}^")
        return Line(skipped=_PAGE_PARTS)
    if not pattern.strip("*|^:/") or " " in pattern:
        return not_read(pattern or "*", "names no host or URL")
    is_in_host = re.fullmatch(r"[\w.*-]+\^\|?", pattern)
    return Line([Entry(pattern, pattern=pattern_of("||*" * bool(is_in_host) + pattern, is_case_sensitive))])


def _read_rule(rule: str) -> Line:
    is_exception, pattern, options = rule.startswith("@@"), rule.removeprefix("@@"), {}
    if found := _OPTIONS.fullmatch(pattern):
        pattern = found[1]
        options = {name.strip(): value for name, _, value in (each.partition("=") for each in found[2].split(","))}
    address = options.pop("ipaddress", None) if not pattern.strip("*") else None
    if refusal := _why_no_entry(rule, options):
        return refusal
    line = line_of(host_entry(address), rule) if address else _read_pattern(refang(pattern), options, is_exception)
    excluded = tuple(name for option in options.items() for name in _excluded_domains(*option) or ())
    effect = Effect.EXEMPTS if is_exception else Effect.COVERS
    entries = [
        entry._replace(text=rule, excluded_domains=excluded, effect=effect, is_important="important" in options)
        for entry in line.entries
    ]
    return line._replace(entries=entries)


def _without_badfilter(rule: str) -> str:
    return _BADFILTER.sub(lambda found: "$" if found[0].endswith(",") else "", rule)


class Adblock(LineFormat):
    name = "Adblock rules"
    signature = re.compile(
        rf"\s*(?:{_WITH_OPTIONS}|\|\|[^\s|]|@@|\|[a-z]+://|\[(?i:Adblock|AdGuard|uBlock)"
        rf"|[\w.*~>-]++(?:, ?[\w.*~>-]++)*+{_COSMETIC_MARK}|\|?[\w.*-]++\^)"
    )

    def __init__(self, text: str) -> None:
        lines = text.split("\n") if "badfilter" in text else ()
        self._disabled = {
            _without_badfilter(line.strip()) for line in lines if _BADFILTER.search(line) and line[0] != "!"
        }
        self.has_cross_references = bool(self._disabled)

    def read(self, line: str) -> Line | None:
        rule = line.strip()
        if not rule or _COMMENT.match(rule):
            return None
        if _COSMETIC.match(rule):
            return Line(skipped="a rule that changes a request or a page")
        if self._disabled and _without_badfilter(rule) in self._disabled:
            return Line(skipped="a rule that $badfilter turns off")
        if " " in rule or "\t" in rule or _NAMES_IN_A_ROW.fullmatch(rule):
            return (
                _read_rule(plain.without_comment(rule))
                if "$" in rule or self.signature.match(rule)
                else plain.read(rule)
            )
        return _read_rule(rule)
