"""Solve the ribbon filter that urlcrack/catalog/known_sites.py reads."""

from collections.abc import Collection
from itertools import count

from urlcrack.catalog.known_sites import FINGERPRINT_BITS, WINDOW_BYTES, equation_of

_WINDOW = (1 << 8 * WINDOW_BYTES) - 1


def _eliminated(sites: Collection[str], row_bytes: int) -> list[tuple[int, int]] | None:
    """Gaussian elimination: for each column, the mask that starts there and its sum. None if there is no solution."""
    columns = [(0, 0)] * (8 * row_bytes)
    for start, mask, fingerprint in sorted(equation_of(site, row_bytes) for site in sites):
        column = 8 * start
        while mask:
            zeros = (mask & -mask).bit_length() - 1
            column, mask = column + zeros, mask >> zeros
            other_mask, other_fingerprint = columns[column]
            if not other_mask:
                columns[column] = mask, fingerprint
                break
            mask, fingerprint = mask ^ other_mask, fingerprint ^ other_fingerprint
        else:
            if fingerprint:
                return None
    return columns


def _row(columns: list[tuple[int, int]], bit: int) -> bytes:
    """Back substitution, from the last column to the first."""
    window, digits = 0, []
    for mask, fingerprint in reversed(columns):
        window = window << 1 & _WINDOW
        window |= ((window & mask).bit_count() ^ fingerprint >> bit) & 1
        digits.append("01"[window & 1])
    return int("".join(digits), 2).to_bytes(len(columns) // 8, "little")


def filter_of(sites: Collection[str]) -> bytes:
    """With the fewest spare columns, in steps of one percent, that leave a solution."""
    sizes = (len(sites) * percent // 800 + WINDOW_BYTES for percent in count(102))
    columns = next(filter(None, (_eliminated(sites, row_bytes) for row_bytes in sizes)))
    return b"".join(_row(columns, bit) for bit in range(FINGERPRINT_BITS))
