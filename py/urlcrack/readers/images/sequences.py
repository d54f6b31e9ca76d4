"""One text that is spread over several QR codes ("structured append", ISO/IEC 18004 §8)."""

from collections.abc import Callable

from urlcrack.readers.images.grayscale import Code

_SEQUENCE_MODE = 0b0011
_LEVELS = {"L": 0b01, "M": 0b00, "Q": 0b11, "H": 0b10}
# How many blocks a code's data is cut into, for each version from 1 to 40 (table 9).
_BLOCKS = {
    "L": "1 1 1 1 1 2 2 2 2 4 4 4 4 4 6 6 6 6 7 8 8 9 9 10 12 12 12 13 14 15 16 17 18 19 19 20 21 22 24 25",
    "M": "1 1 1 2 2 4 4 4 5 5 5 8 9 9 10 10 11 13 14 16 17 17 18 20 21 23 25 26 28 29 31 33 35 37 38 40 43 45 47 49",
    "Q": "1 1 2 2 4 4 6 6 8 8 8 10 12 16 12 17 16 18 21 20 23 23 25 27 29 34 34 35 38 40 43 45 48 51 53 56 59 62 65 68",
    "H": "1 1 2 4 4 4 5 6 8 8 11 11 16 16 18 16 19 21 25 25 25 34 30 32 35 37 40 42 45 48 51 54 57 60 63 66 70"
    " 74 77 81",
}
_FORMAT_POLYNOMIAL, _FORMAT_MASK = 0b10100110111, 0b101010000010010
# By the mask's number: zero for the row and column of a module that is inverted.
_MASKS: tuple[Callable[[int, int], int], ...] = (
    lambda i, j: (i + j) % 2,
    lambda i, _: i % 2,
    lambda _, j: j % 3,
    lambda i, j: (i + j) % 3,
    lambda i, j: (i // 2 + j // 3) % 2,
    lambda i, j: i * j % 2 + i * j % 3,
    lambda i, j: (i * j % 2 + i * j % 3) % 2,
    lambda i, j: ((i + j) % 2 + i * j % 3) % 2,
)


def _number(bits: list[bool]) -> int:
    return sum(bit << place for place, bit in enumerate(reversed(bits)))


def _format_word(level: str, mask: int) -> int:
    data = remainder = (_LEVELS[level] << 3 | mask) << 10
    while (excess := remainder.bit_length() - _FORMAT_POLYNOMIAL.bit_length()) >= 0:
        remainder ^= _FORMAT_POLYNOMIAL << excess
    return (data | remainder) ^ _FORMAT_MASK


def place_in_sequence(shades: memoryview, level: str, mask: int) -> tuple[int | None, int]:
    """A code's index, and the number of codes. zxing-cpp tells them to JavaScript, but not to Python."""
    # A mirrored code has the first bits of its format down a column instead of along this row.
    is_mirrored = _number([not shades[8, column] for column in (0, 1, 2, 3, 4, 5, 7)]) != _format_word(level, mask) >> 8
    last = len(shades) - 1
    # The data runs up the last two columns as far as the format, and down the next two.
    places = [(row, column) for row in range(last, 8, -1) for column in (last, last - 1)]
    places += [(row, column) for row in range(9, last + 1) for column in (last - 2, last - 3)]

    def half_byte(start: int) -> int:
        modules = places[start : start + 4]
        return _number(
            [bool(shades[(j, i) if is_mirrored else (i, j)]) != bool(_MASKS[mask](i, j)) for i, j in modules]
        )

    if half_byte(0) != _SEQUENCE_MODE:
        return None, 0
    # The blocks are interleaved, so the second byte comes after the first of each block.
    blocks = int(_BLOCKS[level].split()[(len(shades) - 21) // 4])
    return half_byte(4), half_byte(8 * blocks) + 1


def joined_text(parts: list[Code]) -> str | None:
    """None unless the codes are the first, the second and so on of one sequence."""
    texts = sorted({(part.sequence_index or 0, part.text or "") for part in parts})
    is_whole = len(texts) > 1 and [index for index, _ in texts] == list(range(len(texts)))
    return "".join(text for _, text in texts) if is_whole else None


def lacks_last_codes(parts: list[Code]) -> bool:
    return len({part.sequence_index for part in parts}) < max(part.sequence_size for part in parts)
