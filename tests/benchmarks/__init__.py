"""urlcrack beside its peers, in one run: python3 build.py bench [library] [pyodide] [command] [start] [page] [features] [growth]"""
