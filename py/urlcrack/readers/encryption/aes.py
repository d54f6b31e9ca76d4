"""AES (FIPS 197), to open encrypted files. Pyodide has none, and those in pure Python take seconds for a megabyte.

Theory of operation. All blocks are worked on at once. Lane i holds byte i of every block, so that each step of a round
is a few calls of `bytes.translate` or one XOR of long integers, however many blocks there are. It is not constant in
time, which does not matter for a file on the user's own machine.
"""

from functools import cache, reduce
from operator import xor as xor_numbers

BLOCK = 16
_MIX, _UNMIX = (2, 3, 1, 1), (14, 11, 13, 9)
_Lanes = list[bytes]


def xor(*operands: bytes) -> bytes:
    """They are of one length."""
    return reduce(xor_numbers, map(int.from_bytes, operands)).to_bytes(len(operands[0]))


@cache
def _times(factor: int) -> bytes:
    """Each byte's product with the factor, in AES's field."""
    if factor == 1:
        return bytes(range(256))
    doubled = bytes((byte << 1) ^ (0x11B if byte & 0x80 else 0) for byte in _times(factor // 2))
    return xor(doubled, _times(1)) if factor % 2 else doubled


@cache
def _plus(term: int) -> bytes:
    return bytes(byte ^ term for byte in range(256))


@cache
def _s_box() -> bytes:
    powers = [1]
    while len(powers) < 255:
        powers.append(_times(3)[powers[-1]])
    inverses = {power: powers[-exponent] for exponent, power in enumerate(powers)}
    # The factor repeats the byte, so that a shift rotates it.
    repeated = (inverses.get(byte, 0) * 0x101 for byte in range(256))
    return bytes((bits ^ bits >> 4 ^ bits >> 5 ^ bits >> 6 ^ bits >> 7 ^ 0x63) & 0xFF for bits in repeated)


def _round_keys(key: bytes) -> list[bytes]:
    words, count, constant = [key[start : start + 4] for start in range(0, len(key), 4)], len(key) // 4, 1
    for index in range(count, 4 * (count + 7)):
        word = words[-1]
        if index % count == 0:
            word = xor((word[1:] + word[:1]).translate(_s_box()), bytes([constant, 0, 0, 0]))
            constant = _times(2)[constant]
        elif count == 8 and index % count == 4:
            word = word.translate(_s_box())
        words.append(xor(words[-count], word))
    return [b"".join(words[start : start + 4]) for start in range(0, len(words), 4)]


def _add_round_key(lanes: _Lanes, key: bytes) -> _Lanes:
    return [lane.translate(_plus(byte)) for lane, byte in zip(lanes, key, strict=True)]


def _substituted_and_shifted(lanes: _Lanes, box: bytes, direction: int) -> _Lanes:
    return [lanes[(index + direction * 4 * (index % 4)) % BLOCK].translate(box) for index in range(BLOCK)]


def _mixed(lanes: _Lanes, factors: tuple[int, ...]) -> _Lanes:
    return [
        xor(*(lanes[column + (row + step) % 4].translate(_times(factor)) for step, factor in enumerate(factors)))
        for column in range(0, BLOCK, 4)
        for row in range(4)
    ]


def _joined(lanes: _Lanes) -> bytes:
    blocks = bytearray(BLOCK * len(lanes[0]))
    for index, lane in enumerate(lanes):
        blocks[index::BLOCK] = lane
    return bytes(blocks)


def encrypt_blocks(key: bytes, blocks: bytes) -> bytes:
    first, *middle, last = _round_keys(key)
    lanes = _add_round_key([blocks[index::BLOCK] for index in range(BLOCK)], first)
    for round_key in middle:
        lanes = _add_round_key(_mixed(_substituted_and_shifted(lanes, _s_box(), 1), _MIX), round_key)
    return _joined(_add_round_key(_substituted_and_shifted(lanes, _s_box(), 1), last))


def decrypt_blocks(key: bytes, blocks: bytes) -> bytes:
    last, *middle, first = _round_keys(key)
    box = bytes.maketrans(_s_box(), _times(1))
    lanes = _add_round_key([blocks[index::BLOCK] for index in range(BLOCK)], first)
    for round_key in reversed(middle):
        lanes = _mixed(_add_round_key(_substituted_and_shifted(lanes, box, -1), round_key), _UNMIX)
    return _joined(_add_round_key(_substituted_and_shifted(lanes, box, -1), last))
