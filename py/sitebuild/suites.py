"""Get the conformance suites, which are other people's data, from their repositories at fixed commits."""

import subprocess
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sitebuild.environment import CACHE, run

DATA = CACHE / "data"


class Suite(NamedTuple):
    repository: str
    commit: str
    source_folder: str
    names: str
    target_folder: str


SUITES = (
    Suite(
        "ada-url/ada",
        "308110b26b32d12db492d460a41e57932366269d",
        "tests/wpt",
        "urltestdata.json urltestdata-javascript-only.json toascii.json IdnaTestV2.json IdnaTestV2-removed.json "
        "percent-encoding.json",
        "wpt",
    ),
    Suite(
        "nodejs/undici",
        "b4019ee9dc9864469cebfca43a42e37de1287b98",
        "test/fixtures/wpt/fetch/data-urls/resources",
        "data-urls.json base64.json",
        "wpt",
    ),
    Suite("publicsuffix/list", "e8c9a2b2b2856b6449999dd0ec0d118f364ed0cd", "tests", "tests.txt", "psl"),
    Suite(
        "json-schema-org/JSON-Schema-Test-Suite",
        "44401e0c046704b476ec9d2e2fccdaee618f259d",
        "tests/draft2020-12/optional/format",
        "uri.json uri-reference.json iri.json iri-reference.json ipv4.json ipv6.json",
        "rfc3986",
    ),
    Suite(
        "markdown-it/linkify-it",
        "8e887d5bace3f5b09b1d1f70492fa0364ef1793d",
        "test/fixtures",
        "links.txt not_links.txt",
        "extraction/linkify-it",
    ),
    Suite(
        "uri-templates/uritemplate-test",
        "4171dac22aa67fc710b3f6df308a50bd08552986",
        "",
        "spec-examples.json spec-examples-by-section.json extended-tests.json negative-tests.json",
        "uritemplate",
    ),
)


def _download(suite: Suite, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as clone:
        git = ("git", "-C", clone)
        run(*git, "init", "--quiet", "--bare")
        run(*git, "fetch", "--quiet", "--depth=1", f"https://github.com/{suite.repository}", suite.commit)
        for name in suite.names.split():
            source = f"{suite.commit}:{PurePosixPath(suite.source_folder, name)}"
            (target / name).write_bytes(subprocess.check_output([*git, "show", source]))


def download() -> None:
    for suite in SUITES:
        _download(suite, DATA / "conformance" / suite.target_folder)
    print(f"The tests read the suites with URLCRACK_DATA={DATA}")
