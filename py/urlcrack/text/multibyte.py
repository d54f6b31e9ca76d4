"""The Chinese, Japanese and Korean charsets as browsers read and write them: https://encoding.spec.whatwg.org/

Python's codecs hold nearly all of the standard's indexes, but cut bad input and choose among duplicates in other ways.
So a pattern cuts the bytes into sequences as the standard does, each sequence is looked up in a few corrections and
then in Python's codec, and writing uses the inverse of that table.
"""

import re
import unicodedata
from codecs import charmap_encode
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product

from urlcrack.text.codec import Charset, marked_invalid

Lookup = Callable[[bytes], str]
Spellings = dict[int, bytes]

# Each word is a pair of bytes, and the characters of that pair and of those after it.
_BIG5_CORRECTIONS = """
    877A:㡵𡵓𣚞𦀡㻬𥣞㫵竼龗𤅡𨤍𣇪𠪊𣉞䌊蒄龖鐯䤰蘓墖靊鈘秐稲晠権袝瑌篅枂稬剏遆
    87BE:㓦珄𥶹瓆鿇垳䤯呌䄱𣚎堘穲𧭥讏䚮𦺈䆁𥶙箮𢒼鿈𢓁𢓉𢓌鿉蔄𣖻䂴鿊䓡𪷿拁灮鿋 8E69:箸 8E6F:簆 8E7E:糎 8EAB:緒
    8EB4:縝 8ECD:者 8ED0:耨 8F57:菁 8F69:蒨 8F6E:萏 8FCB:覦覩 8FFE:起 906D:都 907A:銹 90DC:靜 90F1:響 91BF:鼖
    9244:蔃 92AF:兙兛兝兞 92C8:鍮 92D1:瑹 9447:浧 94CA:禛 95D9:邗 9644:靝 96ED:瀞 96FC:嬨 9B76:爁 9B78:矗 9B7B:纇
    9BC6:駖 9BDE:釔 9BEC:惞 9BF6:澶 9C42:輶 9C53:侻 9C62:營 9C68:鄄 9C6B:鷰 9C77:菏 9CBC:尐秣 9CD0:婧 9D57:輋
    9D5A:筑 9DC4:拐 9EA9:恢 9EEF:痹 9EFD:汊 9F60:鬮 9F66:鼗 9FCB:僭 9FD8:弌 A063:蠏 A077:拎 A0D5:瑨 A0DF:煢 A0E4:牐
    A145:‧ A14E:﹑ A1C2:¯ A1E3:～ A1F2:⊕⊙ A241:∕﹨ A244:￥ A246:￠￡ A3C0:␀␁␂␃␄␅␆␇␈␉␊␋␌␍␎␏␐␑␒␓␔␕␖␗␘␙␚␛␜␝␞␟␡€ C6CF:廴
    C6D3:无 C6D5:癶 C6D7:隶 C6DE:〃仝 FA5F:倩 FA66:偽 FABD:包 FAC5:卄 FAD5:卿 FB48:嘅 FBB8:婷 FBF3:幵 FBF9:廐
    FC4F:彘 FC6C:悤 FCB9:撐 FCE2:晴 FCF1:杞 FDB7:沜渝 FDBB:港 FDF1:煮 FE52:猪 FE6F:瑜 FEAA:瓩 FEDD:砉
"""
# These pairs were private characters until the 2022 edition of GB 18030, and those are still written as them.
_GB_2022 = "A6D9:︐︒︑︓︔︕︖ A6EC:︗︘ A6F3:︙ FE59:龴 FE61:龵 FE66:龶龷 FE6D:龸 FE7E:龹 FE90:龺 FEA0:龻"
_GB_OTHER = {b"\x80": "€", b"\xa3\xa0": "\u3000", b"\xa8\xbc": "\u1e3f", b"\x81\x35\xf4\x37": "\ue7c7"}
_HALF_WIDTH_KATAKANA = range(0xFF61, 0xFFA0)
_MINUS, _FULL_WIDTH_MINUS = 0x2212, 0xFF0D
_YEN_AND_OVERLINE = {ord("¥"): b"\\", ord("‾"): b"~"}


def _pairs(leads: Iterable[int], *trails: range) -> Iterator[bytes]:
    return map(bytes, product(leads, [byte for each in trails for byte in each]))


def _corrections(words: str, pairs: Iterable[bytes]) -> dict[bytes, str]:
    runs = {bytes.fromhex(word[:4]): word[5:] for word in words.split()}
    corrections, run = {}, ""
    for pair in pairs:
        if run := runs.get(pair) or run[1:]:
            corrections[pair] = run[0]
    return corrections


def _lookup(codec: str, corrections: dict[bytes, str]) -> Lookup:
    """Gives the text of one sequence, or nothing if the charset lacks it."""

    def lookup(sequence: bytes) -> str:
        try:
            return corrections[sequence] if sequence in corrections else sequence.decode(codec)
        except UnicodeDecodeError:
            return ""

    return lookup


def _reader(sequence_pattern: str, lookup: Lookup) -> Callable[[bytes], str]:
    cut = re.compile(f"({sequence_pattern})").split

    @lru_cache(maxsize=1 << 15)
    def text_of(piece: str) -> str:
        sequence = piece.encode("latin-1")
        # An ASCII byte is never lost in a bad sequence: it may be a delimiter.
        return lookup(sequence) or sequence.decode("ascii", "surrogateescape")

    def read(data: bytes) -> str:
        pieces = cut(data.decode("latin-1"))
        pieces[1::2] = map(text_of, pieces[1::2])
        return "".join(pieces)

    return read


def _spellings(lookup: Lookup, sequences: Iterable[bytes]) -> Spellings:
    """ASCII, and for each other character the first sequence that reads as it."""
    spellings = {byte: bytes([byte]) for byte in range(0x80)}
    for sequence in sequences:
        if len(text := lookup(sequence)) == 1:
            spellings.setdefault(ord(text), sequence)
    return spellings


def _writer(make_spellings: Callable[[], Spellings]) -> Callable[[str], bytes]:
    """The table is made when something is first written."""
    spellings = cache(make_spellings)
    return lambda text: charmap_encode(text, "strict", spellings())[0]


_LEAD_AND_TRAIL = "[\x81-\xfe][\x40-\xff]?|[\x80\xff]"


def _euc_kr(name: str) -> Charset:
    lookup = _lookup("cp949", {})
    write = _writer(lambda: _spellings(lookup, _pairs(range(0x81, 0xFF), range(0x41, 0xFF))))
    return Charset(name, write, _reader(_LEAD_AND_TRAIL, lookup))


def _big5(name: str) -> Charset:
    trails = range(0x40, 0x7F), range(0xA1, 0xFF)
    lookup = _lookup("big5hkscs", _corrections(_BIG5_CORRECTIONS, _pairs(range(0x81, 0xFF), *trails)))

    def spellings() -> Spellings:
        # The Hong Kong rows before 0xA1 are only read, and six duplicates are written as their last pair.
        pairs = list(_pairs(range(0xA1, 0xFF), *trails))
        last = _spellings(lookup, reversed(pairs))
        return _spellings(lookup, pairs) | {point: last[point] for point in map(ord, "═╞╡╪十卅")}

    return Charset(name, _writer(spellings), _reader(_LEAD_AND_TRAIL, lookup))


class _WithFourByteSpellings(dict[int, bytes]):
    def __missing__(self, point: int) -> bytes:
        if point == 0xE5E5:  # Its pair reads as a space.
            raise KeyError(point)
        return b"\x81\x35\xf4\x37" if point == 0xE7C7 else chr(point).encode("gb18030")


def _gb(name: str) -> Charset:
    trails = range(0x40, 0x7F), range(0x80, 0xFF)
    renamed = _corrections(_GB_2022, _pairs((0xA6, 0xFE), *trails))
    lookup = _lookup("gb18030", renamed | _GB_OTHER)

    def spellings() -> Spellings:
        pairs = _spellings(lookup, _pairs(range(0x81, 0xFF), *trails))
        pairs |= {ord(pair.decode("gb18030")): pair for pair in renamed}
        return pairs | {ord("€"): b"\x80"} if name == "gbk" else _WithFourByteSpellings(pairs)

    return Charset(name, _writer(spellings), _reader(f"[\x81-\xfe][0-9][\x81-\xfe][0-9]|{_LEAD_AND_TRAIL}", lookup))


_in_shift_jis = _lookup("cp932", dict.fromkeys((b"\xa0", b"\xfd", b"\xfe", b"\xff"), ""))


def _shift_jis(name: str) -> Charset:
    def spellings() -> Spellings:
        # NEC's copies of IBM's characters, at 0xED to 0xEF, and the private rows after them are only read.
        leads = *range(0x81, 0xA0), *range(0xE0, 0xED), *range(0xFA, 0xFD)
        singles = (bytes([byte]) for byte in (0x80, *range(0xA1, 0xE0)))
        found = _spellings(_in_shift_jis, [*singles, *_pairs(leads, range(0x40, 0x7F), range(0x80, 0xFD))])
        return found | _YEN_AND_OVERLINE | {_MINUS: found[_FULL_WIDTH_MINUS]}

    return Charset(name, _writer(spellings), _reader("[\x81-\x9f\xe0-\xfc][\x40-\xff]?|[\x80-\xff]", _in_shift_jis))


def _in_jis0208(pair: bytes) -> str:
    """For the bytes of EUC-JP or ISO-2022-JP. Browsers use the rows of Windows' Shift_JIS in all three."""
    lead, trail = divmod(((pair[0] & 0x7F) - 0x21) * 94 + (pair[1] & 0x7F) - 0x21, 188)
    return _in_shift_jis(bytes([lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)]))


def _jis0208_spellings(row: range) -> Spellings:
    found = _spellings(_in_jis0208, _pairs(row, row))
    return found | _YEN_AND_OVERLINE | {_MINUS: found[_FULL_WIDTH_MINUS]}


def _euc_jp(name: str) -> Charset:
    row, in_other_sets = range(0xA1, 0xFF), _lookup("euc_jp", {b"\x8f\xa2\xb7": "～"})

    def lookup(sequence: bytes) -> str:
        is_jis0208 = len(sequence) == 2 and sequence[0] in row and sequence[1] in row
        return _in_jis0208(sequence) if is_jis0208 else in_other_sets(sequence)

    def spellings() -> Spellings:
        return _jis0208_spellings(row) | {point: chr(point).encode("euc_jp") for point in _HALF_WIDTH_KATAKANA}

    pattern = "(?:\x8f[\xa1-\xfe]|[\x8e\x8f\xa1-\xfe])[\x80-\xff]?|[\x80-\xff]"
    return Charset(name, _writer(spellings), _reader(pattern, lookup))


# In ISO-2022-JP, an escape sequence says in which set the bytes after it are.
_TO_ASCII, _TO_ROMAN, _TO_KATAKANA, _TO_JIS0208 = b"\x1b(B", b"\x1b(J", b"\x1b(I", b"\x1b$B"
_SHIFT = re.compile(rb"(\x1b(?:\([BJI]|\$[@B]))")
_SHIFT_CONTROLS = b"\x0e\x0f\x1b"
_JIS_UNIT = re.compile(rb"[!-~][^\x1b]|.", re.DOTALL)
_JIS_PAIR = re.compile(rb"[!-~]{2}")
# A run that starts with ¥ or ‾ goes on over the ASCII that the Roman set shares.
_SAME_SET = re.compile(r"([\x00-\x7f]+)|([¥‾][¥‾\x00-\x5b\x5d-\x7d\x7f]*)|([^¥‾\x00-\x7f]+)")


def _read_in_set(data: bytes, shift: bytes, one_byte_sets: dict[bytes, dict[int, str]]) -> str:
    if shift in one_byte_sets:
        return data.decode("latin-1").translate(one_byte_sets[shift])
    units = _JIS_UNIT.findall(data)
    return "".join([(_JIS_PAIR.match(unit) and _in_jis0208(unit)) or marked_invalid(unit) for unit in units])


def _iso_2022_jp_spellings() -> Spellings:
    found = _jis0208_spellings(range(0x21, 0x7F))
    # Half-width katakana are written as full-width ones, and their sound marks as marks that stand alone.
    wide = {point: ord(unicodedata.normalize("NFKC", chr(point))) for point in _HALF_WIDTH_KATAKANA}
    found |= {point: found[twin] for point, twin in (wide | {0xFF9E: 0x309B, 0xFF9F: 0x309C}).items()}
    return {point: spelling for point, spelling in found.items() if point not in set(_SHIFT_CONTROLS)}


def _iso_2022_jp(name: str) -> Charset:
    invalid = {byte: marked_invalid(bytes([byte])) for byte in range(0x100)}
    plain = invalid | {byte: chr(byte) for byte in range(0x80) if byte not in _SHIFT_CONTROLS}
    one_byte_sets = {
        _TO_ASCII: plain,
        _TO_ROMAN: plain | {ord("\\"): "¥", ord("~"): "‾"},
        _TO_KATAKANA: invalid | dict(enumerate(map(chr, _HALF_WIDTH_KATAKANA), 0x21)),
    }
    spell = _writer(_iso_2022_jp_spellings)

    def read(data: bytes) -> str:
        first, *rest = _SHIFT.split(data)
        pieces, was_empty = [_read_in_set(first, _TO_ASCII, one_byte_sets)], False
        for shift, run in zip(rest[::2], rest[1::2], strict=True):
            # Two escape sequences in a row could hide a word from a filter, so the second is an error.
            pieces += marked_invalid(shift) if was_empty else "", _read_in_set(run, shift, one_byte_sets)
            was_empty = not run
        return "".join(pieces)

    def write(text: str) -> bytes:
        shifts = _TO_ASCII, _TO_ROMAN, _TO_JIS0208
        data = b"".join(shifts[(run.lastindex or 1) - 1] + spell(run[0]) for run in _SAME_SET.finditer(text))
        ends_in_ascii = data.startswith(_TO_ASCII, data.rfind(b"\x1b")) or not data
        return data.removeprefix(_TO_ASCII) + (b"" if ends_in_ascii else _TO_ASCII)

    return Charset(name, write, read)


MULTIBYTE = {
    "big5": _big5,
    "euc-jp": _euc_jp,
    "euc-kr": _euc_kr,
    "gb18030": _gb,
    "gbk": _gb,
    "iso-2022-jp": _iso_2022_jp,
    "shift_jis": _shift_jis,
}
