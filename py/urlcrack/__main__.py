"""`python -m urlcrack`"""

from urlcrack.cli.main import run

if __name__ == "__main__":
    run()
