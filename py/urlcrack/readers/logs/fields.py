"""What the fields of a log mean, by the names that products give them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

type Field = Literal[
    "request", "url", "site", "host", "scheme", "port", "path", "query", "method", "status", "referrer", "agent",
    "time", "date", "zone", "client", "forwarded", "user", "address", "server", "server_port", "line", "other",
]  # fmt: skip

# In lower case and without punctuation. Where a record has several names of one field, the earliest here wins.
_NAMES: dict[Field, str] = {
    "url": (
        "urlfull fullurl requesturl httprequesturl csurl curl urloriginal requesturi clientrequesturi csuri httpurl "
        "httpuri url uri eurl urlfilename remoteurl weburl targeturl destinationurl desturl originalrequesturiwithargs"
    ),
    # A whole request line, or only its target.
    "request": "requestline httprequest request req",
    # These name the site that was asked for, even with no path beside them.
    "site": (
        "urldomain urlhost urlhostname cshost xhostheader httphost httphostname requesthost reqhost clientrequesthost "
        "headershost hostheader authority requestauthority vhost virtualhost sni tlssni sslsni servername "
        "dnsquestionname ftntfgtqname dnsquery dnsqueryname queryname qname dnsreq rrname destinationdomain "
        "destdomain desthost destinationhost destinationhostname dsthost dstname dhost rhost site domain "
        "domainname fqdn requestedhost dnsrequest questionname"
    ),
    # These may name the machine that wrote the log.
    "host": "hostname host",
    "scheme": "urlscheme csurischeme csprotocol clientrequestscheme requestscheme urischeme scheme protocol proto app",
    "port": "urlport csuriport",
    # It may be a proxy's or that of DNS, so it only hints at the scheme.
    "server_port": "destinationport destport dstport dpt idrespp serverport sport port",
    "path": (
        "urlpath uripath csuripath csuristem uristem requestpath reqpath clientrequestpath httppath path "
        "requestedpath arg"
    ),
    "query": "urlquery uriquery csuriquery querystring requestquery clientrequestquery httpquery query args",
    "method": "httprequestmethod httpmethod requestmethod clientrequestmethod reqmethod csmethod method verb",
    "status": (
        "httpresponsestatuscode scstatus edgeresponsestatus downstreamstatus httpstatuscode httpstatus statuscode "
        "responsestatus responsecode httpresponsecode respcode status response"
    ),
    "referrer": (
        "httprequestreferrer httpreferer httpreferrer httprefer csreferer csreferrer clientrequestreferer "
        "requestreferer refererurl referrerurl referralurl referer referrer requestcontext"
    ),
    # These only show that a record is of a log or of an exported history.
    "agent": (
        "useragentoriginal httpuseragent csuseragent clientrequestuseragent useragent requestclientapplication "
        "webbrowser pagetransition transition visittype visitcount"
    ),
    "time": (
        "timestamp datetime timegenerated generatetime generatedtime edgestarttimestamp eventtime ftntfgteventtime "
        "timeiso8601 timelocal startutc starttime requesttimestamp time ts rt devtime receivetime timereceived "
        "logtime eventtimestamp creationtime clicktime visittime lastvisittime timeusec linetime"
    ),
    "date": "date datelocal visitdate",
    # FortiGate's. A field named timezone is more often the visitor's than the log's.
    "zone": "tz ftntfgttz",
    "client": (
        "clientip cip clientaddress clientaddr clientipaddress clienthost idorigh sourceip srcip sourceaddress "
        "sourceipaddress srcaddr src remoteaddr remoteaddress remoteip remotehost cltsip internalip calleripaddress "
        "srcendpointip ipsrc clickip sourceinternalip client"
    ),
    "forwarded": "xforwardedfor httpxforwardedfor csxforwardedfor forwardedfor xff xffip fwd",
    "user": "csusername username remoteuser sourceuser srcuser suser usrname user cslogin accountname",
    # The client's in a log, but the site's in a list of threats.
    "address": "ip ipaddress",
    # The address of the web server that wrote the log.
    "server": "sip serveraddr",
    # A line of another log.
    "line": "raw eventoriginal message msg log textpayload",
    # These only end like one of the names above.
    "other": (
        "filepath processpath agenthostname observerhostname devicehostname userdomain sourcedomain sourceport "
        "clientdomain clientport destinationip serverip hostip responseurl refererhost referrerhost"
    ),
}
_PUNCTUATION = re.compile(r"[^a-z0-9.]+")
_LONGEST_NAME = 200
# As in "TimeGenerated [UTC]" and "Date (local time)".
_ZONE_IN_NAME = re.compile(r"(?i)[ _]*+[(\[]?(?:(UTC|GMT)|local(?: time)?)[)\]]?\Z")


class Meaning(NamedTuple):
    field: Field
    # The lowest wins.
    rank: int
    # The name says that its times are in UTC.
    is_utc: bool = False


_MEANINGS = {name: Meaning(field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> Meaning | None:
    """Exports nest a record under names of their own, as in `_source.url.full`, so the longest known end decides."""
    words = _PUNCTUATION.sub("", name[-_LONGEST_NAME:].lower()).split(".")[-4:]
    ends = ("".join(words[start:]) for start in range(len(words)))
    meaning = next((_MEANINGS[end] for end in ends if end in _MEANINGS), None)
    if meaning is None and len(name) < _LONGEST_NAME and (zone := _ZONE_IN_NAME.search(name)):
        meaning = meaning_of(name[: zone.start()])
        return meaning._replace(is_utc=bool(zone[1])) if meaning and meaning.field in ("time", "date") else None
    return None if meaning is None or meaning.field == "other" else meaning


def meanings_of(names: tuple[str, ...]) -> list[Meaning | None]:
    # Microsoft Defender reports from the user's device, so there the remote side is the server.
    from_device = {"RemoteIP": "", "LocalIP": "ClientIP"} if "RemoteUrl" in names else {}
    return [meaning_of(from_device.get(name, name)) for name in names]


def is_line_field(name: str) -> bool:
    return (meaning := meaning_of(name)) is not None and meaning.field == "line"
