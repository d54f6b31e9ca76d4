"""What is warned of in the half of the corpus that nothing was tuned on."""

from alarms import held_out, tally
from sitebuild.tables.corpus import FOLDER


def main():
    if not FOLDER.exists():
        print("(The corpus is absent, and nothing can stand in for it.)")
        return
    print("| Gets a warning or a danger | Links | Share | Most often |\n| --- | --- | --- | --- |")
    for group, urls in held_out(lambda name: (FOLDER / name).read_text(encoding="utf-8")).items():
        found = tally(urls)
        codes = ", ".join(f"`{code}` {count:,}" for code, count in found.codes.most_common(4))
        print(f"| {group} | {found.warned:,} of {found.links:,} | {found.share:.2%} | {codes} |", flush=True)
