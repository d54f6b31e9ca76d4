"""Join ES modules into one script with esbuild, for the page and for its worker."""

import subprocess

from sitebuild.environment import ROOT

# Pyodide's modules also run under Node, and import its parts only there.
_NODE_ONLY = ("node:*", "ws")


def bundle(entry: str) -> str:
    """`entry` is a path from the project's root."""
    options = ["--bundle", "--format=esm", "--minify-whitespace", "--charset=utf8", "--log-level=error"]
    options += [f"--external:{name}" for name in _NODE_ONLY]
    command = ["node", "node_modules/esbuild/bin/esbuild", entry, *options]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
