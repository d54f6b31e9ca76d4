"""Services that store and pass on files."""

from urlcrack.catalog.signing.requirements import Check, Rules, version_2_check, version_4_rules
from urlcrack.catalog.signing.signatures import Fields, version_2, version_4
from urlcrack.catalog.sites.page_kinds import Page
from urlcrack.catalog.sites.site import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    TRACKING_LISTS,
    UNCONFIRMED,
    VENDOR,
    Need,
    OwnTrackers,
    Site,
    found_at,
)
from urlcrack.syntax.parsed import Parsed

_GITHUB = {
    "owner": "The account",
    "repo": "The repository",
    "ref": "The branch, tag or commit",
    "file": "The file's path",
    "number": "Its number",
}
# GitHub's own pages stand where an account's name does.
_OWN = (
    "orgs|settings|login|topics|features|marketplace|sponsors|apps|users|user-attachments|enterprise|about|collections|"
    "notifications|trending|solutions|resources|security|advisories|codespaces|account|sessions"
)
_REPO = f"/(?!(?:{_OWN})/){{owner}}/{{repo}}"
_IN_REPO = "[ in {repo} of {owner}]"


def _oss_rules(fields: Fields, link: Parsed) -> Rules | None:
    # Its version 2 has the same prefix.
    if fields.get("x-oss-signature-version") == "OSS2":
        return None
    return version_4_rules("Alibaba Cloud OSS", "x-oss-", fields, "credential date signature expires signature-version")


SENDGB = Site(
    "SendGB", ".sendgb.com", TRACKING_LISTS, Need("SendGB keeps the file's id there", ADGUARD, names="utm_source")
)
TRANSFERNOW = Site(
    "TransferNow",
    ".transfernow.net",
    TRACKING_LISTS,
    Need("TransferNow keeps the file's id there", ADGUARD, "/dl", "utm_source utm_medium"),
)
GITHUB = Site(
    "GitHub",
    ".github.com",
    TRACKING_LISTS,
    found_at("notification_referrer_id", BRAVE),
    found_at("email_source", CLEARURLS),
    OwnTrackers("Tells GitHub who got the email", "email_token", CLEARURLS, name_recipient=True),
    *(
        Page(path, line, _GITHUB, "github.com www.github.com")
        for path, line in (
            (f"{_REPO}/issues/(?P<number>[0-9]+)", f"GitHub issue[ {{number:number}}]{_IN_REPO}"),
            (f"{_REPO}/pull/(?P<number>[0-9]+)", f"GitHub pull request[ {{number:number}}]{_IN_REPO}"),
            (f"{_REPO}/commit/{{ref}}", f"A commit on GitHub{_IN_REPO}"),
            (f"{_REPO}/(?:blob|raw|blame)/{{ref}}/{{file*}}", f"A file on GitHub[, {{file:last}},]{_IN_REPO}"),
            (f"{_REPO}/releases/download/{{ref}}/{{file}}", f"A download from GitHub[, {{file}},]{_IN_REPO}"),
            (
                f"(?:/user-attachments|{_REPO})/files/[0-9]+/{{file}}",
                "A file that any GitHub user may have attached to a comment[, named {file}]",
            ),
            (_REPO, "A page of the GitHub repository[ {repo} of {owner}]"),
        )
    ),
    public_ids="owner repo ref file",
    mailed_keys="email_token",
)
GISTS = Site("GitHub Gist", "gist.github.com", VENDOR, public_ids="/")
PUBLISHED = Site(
    "Sites that name what is published by an id",
    "arweave.net etherscan.io microsoftedge.microsoft.com padlet.com",
    UNCONFIRMED,
    public_ids="/",
)
# Their reports are named by a file's hash or by a scan's id.
SANDBOXES = Site(
    "Malware and URL scanners",
    ".virustotal.com urlscan.io .any.run .hybrid-analysis.com .abuse.ch tria.ge .joesandbox.com",
    UNCONFIRMED,
    public_ids="/",
)
ALIBABA_OSS = Site(
    "Alibaba Cloud OSS",
    ".aliyuncs.com",
    UNCONFIRMED,
    Check("x-oss-credential x-oss-algorithm", _oss_rules),
    version_2_check("Alibaba Cloud OSS", "OSSAccessKeyId"),
    signers=(version_4("Alibaba Cloud OSS", "x-oss-"), version_2("Alibaba Cloud OSS", "ossaccesskeyid")),
)
