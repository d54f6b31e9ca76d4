import os
import platform
import subprocess
import sys

SECTIONS = (
    "library",
    "everyday",
    "pyodide",
    "command",
    "start",
    "page",
    "files",
    "lists",
    "features",
    "growth",
    "imitation",
    "emails",
    "real_emails",
    "large_files",
    "history",
    "peers",
)

print(f"{platform.machine()}, {os.cpu_count()} cores, CPython {platform.python_version()}")
for section in sys.argv[1:] or SECTIONS:
    if section not in SECTIONS:
        sys.exit(f"There is no section {section!r}. Use any of: {', '.join(SECTIONS)}.")
    print(f"\n## {section}", flush=True)
    # In one process, the collector would walk what earlier sections left, and slow the later ones.
    subprocess.run([sys.executable, "-c", f"from benchmarks.{section} import main; main()"], check=True)
