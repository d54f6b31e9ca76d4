"""Protocol Buffers' wire format, without a schema: https://protobuf.dev/programming-guides/encoding/"""

# A field's number with its value. Fixed-width values are read as unsigned numbers.
Field = tuple[int, int | bytes]

_LONGEST_VARINT = 10
_VARINT, _DELIMITED = 0, 2
_FIXED_WIDTHS = {1: 8, 5: 4}


def varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    number = 0
    for place, byte in enumerate(data[at : at + _LONGEST_VARINT]):
        number |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return number, at + place + 1
    raise ValueError("a number does not end")


def fields_of(data: bytes) -> list[Field]:
    """Raises ValueError unless all of the data is one message."""
    fields: list[Field] = []
    at = 0
    while at < len(data):
        tag, at = varint(data, at)
        number, kind = divmod(tag, 8)
        if number == 0 or kind not in (_VARINT, _DELIMITED, *_FIXED_WIDTHS):
            raise ValueError("it is no field")
        size, at = (_FIXED_WIDTHS[kind], at) if kind in _FIXED_WIDTHS else varint(data, at)
        if kind == _VARINT:
            fields.append((number, size))
            continue
        if at + size > len(data):
            raise ValueError("a field is cut short")
        content, at = data[at : at + size], at + size
        fields.append((number, content if kind == _DELIMITED else int.from_bytes(content, "little")))
    return fields


def number_at(data: bytes, *path: int) -> int:
    """The number that these fields lead to, each inside the one before."""
    value: int | bytes | None = data
    for number in path:
        value = dict(fields_of(value)).get(number) if isinstance(value, bytes) else None
    if not isinstance(value, int):
        raise ValueError("it has no such number")
    return value
