"""`python3 build.py tables`: generate the tables of urlcrack/catalog/tables. docs/imitation.md has the method."""
