"""The package and the site as they are delivered."""

import json
import os
import subprocess
import sys
import venv
import zipfile
from importlib.metadata import Distribution, distribution

import pytest
from packaging.requirements import Requirement

import urlcrack
from helpers.browsing import DIST, in_pyodide
from helpers.commands import ENVIRONMENT
from helpers.pdfs import INVOICE, invoice
from helpers.samples import ROOT, TARGET, WRAPPED


def link_requirements(package, folder):
    """Only what it declares, out of this environment, so that nothing is downloaded."""
    for requirement in map(Requirement, package.requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            needed = distribution(requirement.name)
            for top in {file.parts[0] for file in needed.files} - {"..", "__pycache__", *os.listdir(folder)}:
                (folder / top).symlink_to(needed.locate_file(top))
            link_requirements(needed, folder)


def test_the_wheel_works_in_a_clean_environment(tmp_path):
    def run(*command):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return subprocess.check_output(command, cwd=tmp_path, text=True, env=environment)

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path], cwd=ROOT, check=True
    )
    venv.create(tmp_path / "clean")
    python, wheel = tmp_path / "clean/bin/python", next(tmp_path.glob("*.whl"))
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-index", "--no-compile", "--no-deps", wheel)
    (installed,) = tmp_path.glob("clean/lib/*/site-packages/urlcrack-*.dist-info")
    link_requirements(Distribution.at(installed), installed.parent)
    run(*pip, "check")
    (tmp_path / "a.pdf").write_bytes(invoice())
    rows = run(python.with_name("urlcrack"), "scan", "--json", "a.pdf").splitlines()
    assert {json.loads(row)["link"] for row in rows} == set(INVOICE)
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
    assert not cracking & {
        "idna",
        "confusable_homoglyphs",
        "urllib3",
        "chardet",
        "openpyxl",
        "tinycss2",
        "turbohtml",
        "socket",
        "pypdfium2",
        "PIL",
        "zxingcpp",
        "urlcrack.readers",
    }


def test_every_public_name_loads():
    assert all(getattr(urlcrack, name).__name__ == name for name in urlcrack.__all__)


@pytest.mark.slow
def test_the_same_sources_build_the_same_bytes(tmp_path):
    wheels = [*sorted((ROOT / ".cache/wheels").glob("*.whl")), *(ROOT / ".cache/wheel").glob("*.whl")]
    subprocess.run(["node", ROOT / "py/sitebuild/pack.mjs", tmp_path, *wheels], check=True)
    for name in ("core.zip", "rest.zip", "licenses.txt"):
        assert (tmp_path / name).read_bytes() == (ROOT / ".cache/packs" / name).read_bytes(), name


def test_the_core_pack_has_no_reader_and_of_scan_only_what_a_worker_needs():
    names = zipfile.ZipFile(ROOT / ".cache/packs/core.zip").namelist()
    assert [name for name in names if name.startswith(("urlcrack/readers/formats/", "urlcrack/scan/", "chardet/"))] == [
        "urlcrack/scan/__init__.pyc",
        "urlcrack/scan/assess.pyc",
    ]


def test_the_core_pack_has_what_only_a_rare_link_imports():
    link = "https://urldefense.proofpoint.com/v2/url?u=https-3A__a.example_-3Fa-3D1-26amp-3Bb-3D2"
    assert in_pyodide(f"import urlcrack; urlcrack.crack({link!r}).destination.url") == "https://a.example/?a=1&b=2\n"


def test_the_licences_cover_the_native_libraries():
    text = (DIST / "licenses.txt").read_text(encoding="utf-8")
    wanted = ("The PDFium Authors", "FreeType Project", "Independent JPEG Group", "zxing-cpp", "----- Apache-2.0.txt")
    assert [words for words in wanted if words not in text] == []
