"""The entry of `python3 build.py oracles`."""

from sitebuild.oracles.comparison import main

main()
