"""The stored rows of a SQLite database that may be damaged or malicious.

Nothing in the file is run. Views and virtual tables are taken out of the copy in memory before anything can name them,
generated columns are never selected, and every query is a plain scan of one table. Pages that point to each other can
still make a small file yield rows without end, so all that is read is charged against the file's size.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from urlcrack.readers.errors import damaged
from urlcrack.readers.events import Unread
from urlcrack.text import limits
from urlcrack.text.errors import URLError

Row = tuple[Any, ...]
_ROW_NUMBERS = ("rowid", "_rowid_", "oid")
_LAST_ROW = 2**63 - 1
# In PRAGMA table_xinfo, the mark of a column that is computed as it is read.
_COMPUTED = 2
_STORED_OBJECTS = ("create table ", "create index ", "create unique index ", "create trigger ")
# Python raises the second where SQLite's message quotes a name that is not UTF-8.
_FAILURES = (sqlite3.Error, UnicodeError)


def _quoted(name: str) -> str:
    """SQLite takes an unknown name in double quotes for a string, but not one in grave accents."""
    return "`" + name.replace("`", "``") + "`"


def _can_run(statement: str) -> bool:
    """Reading a view or a virtual table runs it. SQLite reads its tables of statistics unasked."""
    statement = statement.lower()
    is_stored = not statement or statement.startswith(_STORED_OBJECTS)
    return not is_stored or ("sqlite_stat" in statement and "as" in statement)


class Database:
    def __init__(self, content: bytearray) -> None:
        self.size = len(content)
        self._room = limits.DATABASE_GROWTH * self.size + limits.MB
        # By the name of a table, why some of its rows are missing.
        self._failures: dict[str, str] = {}
        self._connection = connection = sqlite3.connect(":memory:", autocommit=True, check_same_thread=False)
        connection.text_factory = lambda text: text.decode("utf-8", "replace")
        try:
            connection.deserialize(content)
            # By the name of each table, its stored columns in lower case, and in the file's own spelling.
            self.tables = self._open()
        except _FAILURES as error:
            self.close()
            raise damaged("SQLite", str(error)[:100]) from error
        except URLError:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def _open(self) -> dict[str, dict[str, str]]:
        connection, deadline = self._connection, time.monotonic() + limits.SCHEMA_SECONDS
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 100)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_ENABLE_TRIGGER, False)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_ENABLE_VIEW, False)
        connection.setconfig(sqlite3.SQLITE_DBCONFIG_TRUSTED_SCHEMA, False)
        # With this, SQLite opens a file that is cut short, and passes over what it cannot parse in the schema.
        connection.execute("PRAGMA writable_schema = ON")
        # The first look at the schema can parse no expression, so it can run none.
        depth = connection.setlimit(sqlite3.SQLITE_LIMIT_EXPR_DEPTH, 1)
        connection.execute("EXPLAIN SELECT name FROM sqlite_master").close()
        connection.setlimit(sqlite3.SQLITE_LIMIT_EXPR_DEPTH, depth)
        [[self._encoding]] = connection.execute("PRAGMA encoding")
        schema = self._schema()
        if unsafe := [(number,) for number, _, _, statement in schema if _can_run(statement)]:
            connection.executemany("DELETE FROM sqlite_master WHERE rowid = ?", unsafe)
            schema = self._schema()
        is_lost = time.monotonic() > deadline or (self._failures and not schema)
        if is_lost or any(_can_run(statement) for *_, statement in schema):
            raise damaged("SQLite", "its list of tables cannot be read")
        names = [name for _, kind, name, _ in schema if kind == "table" and not name.startswith("sqlite_")]
        connection.execute("PRAGMA writable_schema = RESET")
        connection.execute("PRAGMA writable_schema = ON")
        tables = {name: self._columns(name) for name in names}
        connection.set_progress_handler(None, 0)
        return tables

    def _schema(self) -> list[Row]:
        """Python drops a row if the step after it fails. A function sees every row that SQLite has seen."""
        rows: list[Row] = []

        def note(number: Any, *cells: Any) -> None:
            kind, name, statement = ((cell or b"").decode(self._encoding, "replace") for cell in cells)
            self._charge(len(kind) + len(name) + len(statement) + 1)
            rows.append((number, kind, name, statement))

        self._connection.create_function("note", 4, note)
        cells = ", ".join(f"CAST({name} AS BLOB)" for name in ("type", "name", "sql"))
        with self._noting_failure("sqlite_master"):
            self._connection.execute(f"SELECT count(note(rowid, {cells})) FROM sqlite_master").fetchall()
        self._charge(0)
        return rows

    @contextmanager
    def _noting_failure(self, table: str) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            self._failures.setdefault(table, str(error)[:100])

    def _described(self, table: str) -> list[Row]:
        return self._connection.execute(f"PRAGMA table_xinfo({_quoted(table)})").fetchall()

    def _columns(self, table: str) -> dict[str, str]:
        with self._noting_failure(table):
            if described := self._described(table):
                return {name.lower(): name for _, name, *_, hidden in described if hidden != _COMPUTED}
        self._failures.setdefault(table, "its definition cannot be read")
        return {}

    def has(self, table: str, *columns: str) -> bool:
        return self.tables.get(table, {}).keys() >= set(columns)

    def rows(self, table: str, *columns: str) -> Iterator[Row]:
        """Each starts with its number. A column that the table lacks gives None, and a missing table no rows."""
        if stored := self.tables.get(table):
            taken = {row[1].lower() for row in self._described(table)}
            key = next((name for name in _ROW_NUMBERS if name not in taken), None)
            cells = ", ".join(_quoted(stored[name]) if name in stored else "NULL" for name in columns)
            yield from self._rows(table, key, f"{cells} FROM {_quoted(table)} NOT INDEXED")

    def _charge(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise damaged("SQLite", "it yields far more than a file of its size can hold")

    def _charged(self, query: str, *values: int) -> Iterator[Row]:
        for row in self._connection.execute(query, values):
            size = len(row)
            for cell in row:
                if isinstance(cell, (str, bytes)):
                    size += len(cell)
            self._charge(size)
            yield row

    def _rows(self, table: str, key: str | None, scan: str) -> Iterator[Row]:
        if key and self._is_numbered(table, key):
            yield from self._around_damage(table, f"SELECT {key}, {scan}", key)
        else:
            with self._noting_failure(table):
                yield from ((number, *row) for number, row in enumerate(self._charged(f"SELECT {scan}"), 1))

    def _is_numbered(self, table: str, key: str) -> bool:
        try:
            self._connection.execute(f"SELECT {key} FROM {_quoted(table)} LIMIT 0")
        except _FAILURES:
            return False
        return True

    def _around_damage(self, table: str, query: str, key: str) -> Iterator[Row]:
        """After a page that cannot be read, this looks further and further ahead for a row that can."""
        last: int | None = None
        with self._noting_failure(table):
            for row in self._charged(query):
                last = row[0]
                yield row
            return
        onward, last, gap = f"{query} WHERE {key} >= ?", last or 0, 1
        while last + gap <= _LAST_ROW:
            start, gap = last + gap, gap + 1 + gap // 8
            self._charge(len(query))
            with self._noting_failure(table):
                # Python drops a row if the step after it fails, so the first is asked for alone.
                for limit in (1, -1):
                    for row in self._charged(onward + " LIMIT ?", max(start, last + 1), limit):
                        if row[0] > last:
                            last, gap = row[0], 1
                            yield row
                        if last == _LAST_ROW:
                            return
                return

    def unread(self) -> Iterator[Unread]:
        for table, cause in self._failures.items():
            yield Unread(f"table {table}", f"It is damaged ({cause}), so rows may be missing. Copy the file again.")
