"""The package and the site as they are delivered."""

import json
import subprocess
import sys
import venv

import urlcrack
from commands import ENVIRONMENT
from samples import ROOT, TARGET, WRAPPED


def test_the_wheel_works_in_a_clean_environment(tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path], cwd=ROOT, check=True
    )
    venv.create(tmp_path / "clean")
    python, wheel = tmp_path / "clean/bin/python", next(tmp_path.glob("*.whl"))
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-index",
        "--no-compile",
        "--find-links",
        ROOT / ".cache/wheels",
        wheel,
    )
    assert json.loads(run(python.with_name("urlcrack"), "--json", WRAPPED["nested"]))["destination"]["url"] == TARGET
    script = "import pathlib, urlcrack; print(pathlib.Path(urlcrack.__file__).with_name('py.typed').exists(), next(urlcrack.extract(b'<a href=//a.example>')).url)"
    assert run(python, "-c", script) == "True //a.example\n"


def test_no_large_table_loads_before_it_is_needed():
    script = "import sys, urlcrack; urlcrack.URL('https://A.example'); print(*sys.modules); urlcrack.crack('https://a.example/'); print(*sys.modules)"
    parsing, cracking = (
        set(line.split())
        for line in subprocess.check_output([sys.executable, "-c", script], env=ENVIRONMENT, text=True).splitlines()
    )
    assert "publicsuffixlist" not in parsing
    assert not cracking & {"idna", "confusable_homoglyphs", "urllib3", "chardet", "openpyxl", "justhtml", "socket"}


def test_every_public_name_loads():
    assert all(getattr(urlcrack, name).__name__ == name for name in urlcrack.__all__)


def test_the_same_sources_build_the_same_bytes(tmp_path):
    wheels = [*sorted((ROOT / ".cache/wheels").glob("*.whl")), *(ROOT / ".cache/wheel").glob("*.whl")]
    subprocess.run(["node", ROOT / "py/sitebuild/pack.mjs", tmp_path, *wheels], check=True)
    for name in ("core.zip", "rest.zip", "licenses.txt"):
        assert (tmp_path / name).read_bytes() == (ROOT / ".cache/packs" / name).read_bytes(), name
