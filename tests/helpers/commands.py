import os
import subprocess
import sys

from helpers.samples import ROOT

COMMAND = [sys.executable, "-m", "urlcrack"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "py")}


def urlcrack(*arguments, input="", **environment):
    done = subprocess.run(
        [*COMMAND, *arguments], input=input.encode(), capture_output=True, env=ENVIRONMENT | environment, check=False
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()
