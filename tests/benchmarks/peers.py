"""How much of what Unfurl and urlpurify know of their own examples is known here.

URLCRACK_PEERS names a folder with clones of obsidianforensics/unfurl and macieklamberski/urlpurify.
"""

import ast
import os
import re
from pathlib import Path

from urlcrack import crack


def unfurl_examples(repository):
    """Each text that its unit tests hand it as a link. Some are bare values."""
    for path in sorted(repository.glob("unfurl/tests/unit/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            value = node.value if isinstance(node, ast.Constant) else None
            if isinstance(value, str) and re.fullmatch(r"https?://\S+", value):
                yield "URLs", value
            elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "add_to_queue":
                value = next((getattr(each.value, "value", None) for each in node.keywords if each.arg == "value"), "")
                if isinstance(value, str) and value and "://" not in value:
                    yield "bare values", value


def unfurl_times(text):
    from unfurl.core import Unfurl

    unfurl = Unfurl(remote_lookups=False)
    # Its own settings file could turn look-ups on.
    unfurl.remote_lookups = False
    unfurl.add_to_queue(data_type="url", key=None, value=text)
    unfurl.parse_queue()
    nodes = unfurl.nodes.values()
    # It gives the weeks in Google's rlz only in words.
    weeks = {f"{day} 00:00:00" for node in nodes for day in re.findall(r"week of ([0-9-]{10})", str(node.label))}
    return weeks | {str(node.value)[:19] for node in nodes if node.data_type.startswith("timestamp")}


def dates(repository):
    """One counts where a time of ours is, to the second, one of Unfurl's."""
    results = {"URLs": [], "bare values": []}
    for kind, text in dict.fromkeys(unfurl_examples(repository)):
        if theirs := unfurl_times(text):
            results[kind].append((text, not theirs.isdisjoint(each.time[:19] for each in crack(text).timeline)))
    return {f"{kind} in Unfurl's tests that it dates": found for kind, found in results.items()}


def urlpurify_examples(repository):
    for path in sorted(repository.glob("src/unwraps/*.test.ts")):
        for case in path.read_text(encoding="utf-8").split("  it(")[1:]:
            url, target = re.search(r"new URL\(\s*'([^']+)',?\s*\)", case), re.search(r"\.toBe\(\s*'([^']+)'", case)
            if url and target:
                yield url[1], crack(target[1]).destination.host


def hosts(repository):
    """A lead does not count."""
    found = [(url, crack(url).destination.host == host) for url, host in urlpurify_examples(repository)]
    return {"Examples in urlpurify's tests, by their target's host": found}


def main():
    folder = os.environ.get("URLCRACK_PEERS")
    results = {}
    for name, measure in (("unfurl", dates), ("urlpurify", hosts)):
        if folder and Path(folder, name).is_dir():
            results |= measure(Path(folder, name))
        else:
            print(f"({name} is not in the folder that URLCRACK_PEERS names.)")
    if results:
        print("| Examples | Known here | Share |\n| --- | --- | --- |")
    for what, found in results.items():
        known = sum(is_known for _, is_known in found)
        print(f"| {what} | {known} of {len(found)} | {known / max(len(found), 1):.0%} |")
    for found in results.values():
        print(*(f"Missed: {text[:120]}\n" for text, is_known in found if not is_known), sep="", end="")
