#!/usr/bin/env python3
"""python3 build.py [build | serve | lint | test | verify | oracles | bench | fuzz | docs | suites | tables | lock]"""

import sys
from pathlib import Path

if sys.version_info < (3, 14):  # noqa: UP036 - this file must still start on an older Python
    sys.exit("urlcrack needs Python 3.14 or later; this is " + sys.version.split()[0] + ".")

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from sitebuild.tasks import main

    sys.exit(main(sys.argv[1:]))
