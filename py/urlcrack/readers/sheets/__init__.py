"""The rows, cells and formulas of CSV files and workbooks."""
