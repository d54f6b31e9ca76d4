"""One text that is spread over several QR codes ("structured append", ISO/IEC 18004 §8)."""

from collections.abc import Callable

from urlcrack.readers.images.grayscale import Code

_SEQUENCE_MODE = 0b0011
_LEVELS = {"L": 0b01, "M": 0b00, "Q": 0b11, "H": 0b10}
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


def sequence_index(shades: memoryview, level: str, mask: int) -> int | None:
    """A code's place in its sequence, from its first codeword. zxing-cpp tells it to JavaScript, but not to Python."""
    # A mirrored code has the first bits of its format down a column instead of along this row.
    is_mirrored = _number([not shades[8, column] for column in (0, 1, 2, 3, 4, 5, 7)]) != _format_word(level, mask) >> 8
    last = len(shades) - 1
    places = [(row, column) for row in range(last, last - 4, -1) for column in (last, last - 1)]
    word = _number([bool(shades[j, i] if is_mirrored else shades[i, j]) != bool(_MASKS[mask](i, j)) for i, j in places])
    return word & 0xF if word >> 4 == _SEQUENCE_MODE else None


def joined_text(parts: list[Code]) -> str | None:
    """None unless the codes are the first, the second and so on of one sequence."""
    texts = sorted({(part.sequence_index or 0, part.text or "") for part in parts})
    is_whole = len(texts) > 1 and [index for index, _ in texts] == list(range(len(texts)))
    return "".join(text for _, text in texts) if is_whole else None
