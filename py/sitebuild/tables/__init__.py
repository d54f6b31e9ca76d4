"""`python3 build.py tables`: generate the tables of urlcrack/catalog/tables. docs/development.md has the method."""
