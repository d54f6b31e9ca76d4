"""Links that the vendors' libraries signed are found whole, and each damage to them is named."""

import re
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest
from azure.storage import blob as azure
from botocore.auth import S3SigV4QueryAuth, SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from botocore.signers import CloudFrontSigner

from helpers.showing import shared
from helpers.signers import VENDORS, vendor
from urlcrack import crack, edit, encode, parse_query, split

NOW = datetime.now(UTC)
DAY = timedelta(days=1)
# What each library adds that its service can do without.
OPTIONAL = {"versionId", "versionid", "snapshot", "generation", "size", "skt", "saoid"}
# The test's delegation key runs for years.
WHOLE = [name for name in VENDORS if name != "azure-delegated"]
IN_BASE64 = [name for name in WHOLE if name.startswith("azure") or name.endswith("v2")]


def found(url):
    codes = ("signature-fault", "not-yet-valid")
    return " ".join(f"{each.severity}: {each.message}" for each in crack(url).findings if each.code in codes)


def s3(lifetime=60, at=NOW, key="AKIDEXAMPLE", token=None, region="eu-west-1", headers=None):
    request = AWSRequest("GET", "https://box.s3.eu-west-1.amazonaws.com/a", headers=headers)
    with patch("botocore.auth.get_current_datetime", return_value=at):
        S3SigV4QueryAuth(Credentials(key, "made-up", token), "s3", region, lifetime).add_auth(request)
    return request.url


def sas(key_days=None, **given):
    given = {"permission": "r", "expiry": NOW + DAY} | given
    if key_days:
        key = given["user_delegation_key"] = azure.UserDelegationKey()
        key.signed_oid, key.signed_tid, key.signed_service, key.signed_version = "o", "t", "b", "2025-01-05"
        key.signed_start, key.signed_expiry = (f"{each:%Y-%m-%dT%H:%M:%SZ}" for each in (NOW, NOW + key_days * DAY))
        key.value = "YWJj"
    else:
        given["account_key"] = "YWJj"
    return "https://box.blob.core.windows.net/c/a?" + azure.generate_blob_sas("box", "c", "a", **given)


def cloudfront(start):
    signer = CloudFrontSigner("K1", lambda message: bytes(range(256)))
    url = "https://box.cloudfront.net/a"
    return signer.generate_presigned_url(url, policy=signer.build_policy(url, NOW + 9 * DAY, start))


def other_service():
    request = AWSRequest("GET", "https://sts.amazonaws.com/?Action=GetCallerIdentity")
    SigV4QueryAuth(Credentials("AKIDEXAMPLE", "made-up"), "sts", "us-east-1").add_auth(request)
    return edit(request.url, remove="X-Amz-Expires")


@pytest.mark.parametrize(
    "url",
    [
        s3(604800),
        s3(key="ASIAEXAMPLE", token="a+b/c" * 9),
        sas(7),
        sas(start=NOW, permission=azure.BlobSasPermissions.from_string("dwcar"), protocol="https"),
        sas(permission=None, expiry=None, policy_id="p"),
        cloudfront(NOW - DAY),
        other_service(),
        "https://a.example/?sv=3&sp=read&sig=a",
        "https://a.example/?signature=Yours+truly",
    ],
    ids=range(9),
)
def test_other_whole_links(url):
    assert found(url) == ""


@pytest.mark.parametrize("name", WHOLE)
def test_a_whole_link_has_no_fault_even_when_masked(name):
    link = vendor(name).link
    assert (found(link), found(shared(url=link)["fields"]["url"])) == ("", "")


@pytest.mark.parametrize("name", VENDORS)
def test_each_field_that_is_taken_out_is_missed(name):
    link = vendor(name).link
    # Without these, nothing says whose link it is.
    telling = {"AWSAccessKeyId", "GoogleAccessId", "Key-Pair-Id"}
    for key in {key for key, _ in parse_query(split(link).query)} - OPTIONAL - telling:
        assert f"warning: The signed link is missing {key}." in found(edit(link, remove=key))


@pytest.mark.parametrize("name", IN_BASE64)
def test_a_signature_that_was_decoded_or_encoded_again(name):
    signer = vendor(name)
    links = (
        signer.sign(signer.link.partition("?")[0].replace("box.", f"box{each}.") + str(each)) for each in range(99)
    )
    seal = f"(?<=[?&]{signer.seal}=)[^&]*%2B[^&]*"
    link = next(each for each in links if re.search(seal, each))
    assert found(link) == ""
    assert "warning: The signature has a raw +" in found(link.replace("%2B", "+"))
    assert "warning: The signature has a space" in found(link.replace("%2B", "%20"))
    assert "warning: The signature is encoded twice" in found(re.sub(seal, lambda each: encode(each[0]), link))


@pytest.mark.parametrize("name", WHOLE)
def test_a_link_that_was_cut_or_taken_from_html(name):
    signer = vendor(name)
    value = dict(parse_query(split(signer.link).query))[signer.seal]
    assert "looks incomplete" in found(edit(signer.link, set={signer.seal: value[:-3]}))
    assert "&amp; of HTML" in found(signer.link.replace("&", "&amp;"))


@pytest.mark.parametrize(
    ("url", "words"),
    [
        (s3(at=NOW + DAY), "warning: The link is not valid yet"),
        (sas(start=NOW + DAY / 2), "warning: The link is not valid yet"),
        (cloudfront(NOW + DAY), "warning: The link is not valid yet"),
        (s3(604801), "warning: The lifetime is past the service's limit"),
        (s3(1800000000000), "a point in time"),
        (edit(vendor("google-v4").link, set={"X-Goog-Expires": "604801"}), "Google Cloud Storage refuses"),
        (sas(30), "warning: The lifetime is past the service's limit"),
        (sas(7, expiry=NOW + 30 * DAY), "outlives its key"),
        (s3(86400, key="ASIAEXAMPLE", token="t"), "note: The link may expire before"),
        (s3(key="ASIAEXAMPLE"), "missing X-Amz-Security-Token"),
        (s3(key="ASIAEXAMPLE", token="a+b").replace("%2B", "+"), "session token has a raw +"),
        (s3(region="us-east-1"), ", not in us-east-1."),
        (s3(headers={"Content-Type": "a/b"}), "note: The signature covers headers"),
        (s3().replace("%2F", "%252F"), "credential is encoded twice"),
        (edit(s3(), set={"X-Amz-Date": "20200101T000000Z"}), "two dates"),
        (edit(s3(), set={"X-Amz-Date": "2020-01-01"}), "date of signing is malformed"),
        (edit(s3(), set={"X-Amz-Expires": "60.0"}), "not a number"),
        (edit(s3(), set={"X-Amz-Credential": "AKIDEXAMPLE"}), "credential is malformed"),
        (edit(vendor("s3-v2").link, set={"Expires": "2208988800000"}), "milliseconds"),
        (cloudfront(None).replace("~", "/"), "plain base64"),
        (sas(start=NOW - DAY, expiry=NOW - 2 * DAY), "never valid"),
        (sas(permission="wr"), "out of order"),
        (sas(expiry="2040-01-01 00:00:00"), "time is malformed"),
        (sas(protocol="https").replace("https:", "http:"), "https only"),
        (sas().replace("?", "??"), "a second ?"),
        ("https://a.example/?sig=q5n3Yw0b+k8Zr2Lm7Vt1", "note: The signature has a raw +"),
    ],
    ids=range(26),
)
def test_each_fault(url, words):
    assert words in found(url)
