"""The docs' examples, links and tables. After a wanted change of output, run this with REWRITE_GOLDEN=1."""

import doctest
import itertools
import os
import re
import shlex
from pathlib import Path

import pytest

import urlcrack
from helpers.commands import urlcrack_bytes
from helpers.samples import ROOT
from sitebuild.reference import pages
from urlcrack.cli.arguments import COMMANDS, command_parser
from urlcrack.text import limits

DOCS = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))
}
CONSOLE_BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def docs_with(language):
    return sorted(name for name, text in DOCS.items() if f"```{language}" in text)


def run_program(words, stdin):
    """Standard output and standard error of `cat FILE` or `urlcrack ... [< FILE]`."""
    if words[0] == "cat":
        return Path(words[1]).read_bytes()
    assert words[0] == "urlcrack"
    assert words[1] != "check", "An example must not use the network."
    if words[-2] == "<":
        words, stdin = words[:-2], Path(words[-1]).read_bytes()
    _, output, errors = urlcrack_bytes(*words[1:], input=stdin, COLUMNS="100")
    return output + errors


def run_pipeline(command):
    data = b""
    for program in command.split(" | "):
        data = run_program(shlex.split(program), data)
    return data.decode().rstrip("\n") + "\n"


def shortened_like(shown, output):
    """An example with a line "…" shows only the sections whose headings it has, and "…" for the others."""
    lines = shown.splitlines()
    if "…" not in lines:
        return output
    sections = itertools.groupby(output.strip("\n").split("\n\n"), lambda section: section.split("\n")[0] in lines)
    return "".join(("\n\n".join(group) if is_shown else "…") + "\n" for is_shown, group in sections)


@pytest.mark.parametrize("name", docs_with("console"))
def test_the_command_examples_show_their_real_output(name, monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")

    def rerun(example):
        command, shown = example.groups()
        return f"$ {command}\n{shortened_like(shown, run_pipeline(command))}"

    current = CONSOLE_BLOCK.sub(lambda block: COMMAND_AND_OUTPUT.sub(rerun, block[0]), DOCS[name])
    if os.environ.get("REWRITE_GOLDEN"):
        (ROOT / name).write_text(current, encoding="utf-8")
    assert (ROOT / name).read_text(encoding="utf-8") == current, "If this is wanted, run with REWRITE_GOLDEN=1."


@pytest.mark.parametrize("name", docs_with("pycon"))
def test_the_python_examples_run(name):
    text = re.sub("^```.*", "", DOCS[name], flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {"urlcrack": urlcrack}, name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_public_name_is_described():
    assert [name for name in urlcrack.__all__ if not re.search(rf"`{name}\b", DOCS["docs/reference/library.md"])] == []


def test_every_option_is_described():
    helps = "".join(command_parser(name).format_help() for name in COMMANDS)
    described = set(re.findall("--[a-z-]+", DOCS["docs/reference/command.md"]))
    assert set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", helps, re.MULTILINE)) - described == set()


def test_every_key_of_the_report_is_described():
    assert [key for key in urlcrack.crack("x").to_dict() if f"`{key}`" not in DOCS["docs/reference/report.md"]] == []


def test_every_limit_is_described():
    names = {name for name in vars(limits) if name.isupper()} - {"MB"}
    assert set(re.findall("`([A-Z_]{5,})`", DOCS["docs/reference/limits.md"])) == names


def test_the_readme_lists_every_page():
    assert [name for name in DOCS if name.startswith("docs/") and f"]({name})" not in DOCS["README.md"]] == []


def test_the_files_that_the_docs_name_exist():
    folders = [ROOT, ROOT / "py", ROOT / "py/urlcrack"]
    paths = {path for text in DOCS.values() for path in re.findall(r"`([\w/]+/\w+\.py)`", text)}
    assert [path for path in paths if not any((folder / path).exists() for folder in folders)] == []


def test_links_between_the_pages_lead_somewhere():
    for name, text in DOCS.items():
        prose = re.sub("```.*?```|`[^`\n]*`", "", text, flags=re.DOTALL)
        for target, anchor in re.findall(r"\]\(([\w/.-]*)(?:#([\w-]+))?\)", prose):
            path = (ROOT / name).parent / target if target else ROOT / name
            assert path.exists(), f"{name}: {target}"
            if anchor:
                headings = re.findall("^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
                assert anchor in anchors, f"{name}: {target}#{anchor}"


def test_the_generated_tables_are_current():
    assert {name: DOCS[f"docs/reference/{name}"] for name in pages()} == pages(), "Run: python3 build.py docs"
