"""Amazon's services."""

import json
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import partial
from itertools import chain

from urlcrack.catalog.signing.requirements import (
    DAY,
    VERSION_4_FIELDS,
    WEEK,
    Check,
    Fault,
    Rules,
    expiry_faults,
    version_2_check,
    version_4_rules,
)
from urlcrack.catalog.signing.signatures import (
    Fields,
    Signature,
    address_of,
    facts_of,
    host_of,
    nothing,
    seconds_in,
    version_2,
    version_4,
)
from urlcrack.catalog.sites.site import (
    BRAVE,
    CLEARURLS,
    FIREFOX,
    SAMPLES,
    VENDOR,
    Need,
    OwnTrackers,
    Site,
    affiliate,
    each,
    found_by_search,
    tracker,
)
from urlcrack.catalog.unpacking import in_path, param, to_the_end
from urlcrack.syntax.packing import from_base64
from urlcrack.syntax.parsed import Parsed

_SHOP_SUFFIXES = "com ca de fr it es nl pl se ie in sg ae sa eg cn co.uk co.jp co.za com.au com.be com.br com.mx com.tr"
_PRODUCT_PAGE = "(?:/[^/]*){0,3}/(?:dp|gp/product|gp/aw/d)/"
_REGION = "[a-z]{2}(?:-[a-z]+)+-[0-9]"
_S3_REGION = rf"(?:\A|\.)s3[.-](?:dualstack\.)?({_REGION})\.amazonaws\.com"
_CLOUDFRONT_KEYS = ("Expires", "Policy", "Signature", "Key-Pair-Id", "Hash-Algorithm")
# What version 2 signs besides the path: its own parameters, headers, and the names of sub-resources.
_VERSION_2_KEYS = (
    "awsaccesskeyid expires signature x-amz-* content-md5 content-type response-* accelerate acl analytics cors "
    "defaultobjectacl delete inventory lifecycle location logging metrics notification object-lock partnumber policy "
    "replication requestpayment restore select select-type storageclass tagging torrent uploadid uploads versionid "
    "versioning versions website"
)
_s3_version_4 = version_4("Amazon S3", "x-amz-")


def _cloudfront_url(link: Parsed) -> str:
    """The link as CloudFront holds it against a policy: as it is spelled, without the parameters that sign it."""
    pieces = [link.text[slice(*each.span)] for each in link.params if each.key not in _CLOUDFRONT_KEYS]
    address = f"{link.scheme}://{address_of(link)}{link.reference.path or '/'}"
    return f"{address}?{'&'.join(pieces)}" if pieces else address


def _cloudfront_covers(resource: str | None, link: Parsed) -> object:
    """Every URL that fits the policy's wildcards is as good as any other."""
    url = _cloudfront_url(link)
    fits = resource is not None and fnmatchcase(url, resource.replace("[", "[[]").replace("\\?", "[?]"))
    return fits or url, sorted((each.key, each.value or "") for each in link.params if each.key in _CLOUDFRONT_KEYS)


def _cloudfront(fields: Fields) -> Signature | None:
    if "key-pair-id" not in fields:
        return None
    facts = facts_of(signed_by=fields["key-pair-id"])
    canned = Signature(
        "Amazon CloudFront",
        seconds_in(fields.get("expires")),
        "this URL",
        facts,
        partial(_cloudfront_covers, None),
        nothing,
    )
    if "policy" not in fields:
        return canned
    try:
        policy = json.loads(from_base64(fields["policy"].translate(str.maketrans("-_~", "+=/"))))
        statement = policy["Statement"][0]
        condition = statement["Condition"]
        return canned._replace(
            expires=seconds_in(condition["DateLessThan"]["AWS:EpochTime"]),
            starts=seconds_in(condition.get("DateGreaterThan", {}).get("AWS:EpochTime")),
            allows=str(statement.get("Resource", "every URL of the distribution")),
            facts=facts + facts_of(only_from=condition.get("IpAddress", {}).get("AWS:SourceIp")),
            covers=partial(_cloudfront_covers, str(statement.get("Resource", "*"))),
        )
    except ValueError, LookupError, TypeError, AttributeError, RecursionError:
        return Signature(canned.kind, canned.expires, "unknown: its policy cannot be read", facts)


def _cloudfront_faults(fields: Fields) -> Iterator[Fault]:
    yield from expiry_faults(fields)
    if keys := tuple(key for key in ("signature", "policy") if re.search("[/=]", fields.get(key, ""))):
        yield Fault("The link has plain base64.", "CloudFront wants - for +, _ for = and ~ for /.", keys)


def _cloudfront_rules(fields: Fields, link: Parsed) -> Rules | None:
    if "key-pair-id" not in fields:
        return None
    required = ["Key-Pair-Id", "Signature", "Policy" if "policy" in fields else "Expires"]
    shape = r"(?:[\w~-]{4}){22,}"
    return Rules("Amazon CloudFront", "signature", shape, required, _cloudfront_faults(fields))


def _s3_faults(fields: Fields, link: Parsed) -> Iterator[Fault]:
    credential, seconds = fields.get("x-amz-credential", ""), seconds_in(fields.get("x-amz-expires"))
    if credential.startswith("ASIA") and DAY / 2 < (seconds or 0) <= WEEK:
        detail = "It is signed with temporary credentials, and ends with them: for a role, after 12 hours at most."
        yield Fault("The link may expire before its time.", detail, ("x-amz-expires",), is_fatal=False)
    signed = re.search(r"/[0-9]{8}/([^/]*)/[^/]*/aws4_request\Z", credential)
    if signed and (region := re.search(_S3_REGION, host_of(link))) and region[1] != signed[1]:
        # Other text in that place is not quoted, since a message must hold no secret.
        other = f", not in {signed[1]}" if re.fullmatch(_REGION, signed[1]) else ""
        detail = f"The host is in {region[1]}{other}. Set the signing client to the bucket's region."
        yield Fault("The link is signed for another region.", detail, ("x-amz-credential",))


def _is_for_another_service(fields: Fields) -> bool:
    """Amazon's other services, such as STS and RDS, take signed links too."""
    credential = fields.get("x-amz-credential", "")
    return credential.endswith("/aws4_request") and "/s3" not in credential


def _version_4(fields: Fields) -> Signature | None:
    signature = _s3_version_4(fields)
    if signature and _is_for_another_service(fields):
        return signature._replace(kind="AWS", allows="this one request, for anyone who has the link")
    return signature


def _s3_rules(fields: Fields, link: Parsed) -> Rules | None:
    # A link to a directory bucket has a token of its own.
    needs_token = fields.get("x-amz-credential", "").startswith("ASIA") and "x-amz-s3session-token" not in fields
    name, names = "Amazon S3", VERSION_4_FIELDS + " Security-Token" * needs_token
    if _is_for_another_service(fields):
        name, names = "AWS", names.replace("Expires", "")
    rules = version_4_rules(name, "X-Amz-", fields, names)
    return rules and rules._replace(faults=chain(rules.faults, _s3_faults(fields, link)))


SHOP = Site(
    "Amazon",
    each("amazon.{0} www.amazon.{0} smile.amazon.{0}", _SHOP_SUFFIXES),
    BRAVE,
    tracker(r"/gp/[rf]\.html\Z", param("U"), name="Amazon email", shares_host=True, source=SAMPLES),
    OwnTrackers("Where on Amazon the link was found", "ref ref_ pd_rd_* pf_rd_* content-id social_share"),
    found_by_search("qid crid sprefix dib dib_tag"),
    found_by_search("sr sp_csd __mk_* aaxitk store_ref", FIREFOX),
    found_by_search("keywords", FIREFOX, path=_PRODUCT_PAGE),
    found_by_search("refrid dchild cv_ct_* starsleft", CLEARURLS),
    OwnTrackers("Amazon affiliate id", "tag ascsubtag linkcode linkid"),
    OwnTrackers("Amazon affiliate id", "camp creative creativeasin", CLEARURLS),
    Need(
        "this page of Amazon's uses it",
        CLEARURLS,
        "^/(?:ap/|message-us|hz/reviews-render/ajax/|gp/(?:.*redirect|cart/ajax|video/api/))",
    ),
)
SES = Site("Amazon SES", "*.r.*.awstrack.me", SAMPLES, tracker("/C?L0/", in_path(r"\A/C?L0/([^/]+)"), anywhere=True))
ADS = Site(
    "Amazon ads",
    "*.amazon-adsystem.com",
    SAMPLES,
    affiliate("/x/c/", to_the_end("/x/c/[^/]+/(?=https?://)"), (), shares_host=True),
)
S3 = Site(
    "Amazon S3",
    ".amazonaws.com",
    VENDOR,
    Check("x-amz-credential x-amz-algorithm", _s3_rules),
    version_2_check("Amazon S3", "AWSAccessKeyId"),
    signers=(_version_4, version_2("Amazon S3", "awsaccesskeyid", _VERSION_2_KEYS)),
)
CLOUDFRONT = Site(
    "Amazon CloudFront", ".cloudfront.net", VENDOR, Check("key-pair-id", _cloudfront_rules), signers=(_cloudfront,)
)
