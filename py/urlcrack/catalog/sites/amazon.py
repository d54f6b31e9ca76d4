"""Amazon's services."""

import json

from urlcrack.catalog.signatures import Fields, Signature, facts_of, seconds_in, version_2, version_4
from urlcrack.catalog.sites.record import (
    DECODERS,
    VENDOR,
    Purpose,
    Site,
    Wrapper,
)
from urlcrack.catalog.unpacking import (
    in_path,
)
from urlcrack.syntax.packing import from_base64


def _cloudfront(fields: Fields) -> Signature | None:
    if "key-pair-id" not in fields:
        return None
    facts = facts_of(signed_by=fields["key-pair-id"])
    canned = Signature("Amazon CloudFront", seconds_in(fields.get("expires")), "this URL", facts)
    canned = canned._replace(parts=("scheme", *canned.parts))
    if "policy" not in fields:
        return canned
    try:
        policy = json.loads(from_base64(fields["policy"].translate(str.maketrans("-_~", "+=/"))))
        statement = policy["Statement"][0]
        condition = statement["Condition"]
        return canned._replace(
            expires=seconds_in(condition["DateLessThan"]["AWS:EpochTime"]),
            allows=str(statement.get("Resource", "every URL of the distribution")),
            facts=facts + facts_of(only_from=condition.get("IpAddress", {}).get("AWS:SourceIp")),
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return canned._replace(allows="unknown: its policy cannot be read")


SES = Site(
    "Amazon SES",
    "*.r.*.awstrack.me",
    DECODERS,
    (Wrapper(Purpose.TRACKER, "/C?L0/", in_path(r"\A/C?L0/([^/]+)"), anywhere=True),),
)
S3 = Site(
    "Amazon S3",
    ".amazonaws.com",
    VENDOR,
    signers=(version_4("Amazon S3", "x-amz-"), version_2("Amazon S3", "awsaccesskeyid")),
)
CLOUDFRONT = Site("Amazon CloudFront", ".cloudfront.net", VENDOR, signers=(_cloudfront,))
