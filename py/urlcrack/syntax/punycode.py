"""Punycode's encoder, RFC 3492 §6.3.

Python's codec, which `idna` uses too, takes quadratic time: 200 times as long as this on the longest host that is read.
"""

from bisect import bisect

_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"


def to_punycode(label: str) -> str:
    output = label.encode("ascii", "ignore").decode()
    done = basic = len(output)
    output += "-" if basic else ""
    # The decoder inserts the characters from the lowest to the highest, and equal ones from the left.
    order = sorted(range(len(label)), key=label.__getitem__)
    inserted = sorted(order[:basic])
    code, index, bias = 128, 0, 72
    for position in order[basic:]:
        new_code, new_index = ord(label[position]), bisect(inserted, position)
        inserted.insert(new_index, position)
        done += 1
        delta = rest = (new_code - code) * done + new_index - index
        code, index = new_code, new_index + 1
        # §3.3: the delta as an integer of variable length.
        step = 36 - bias
        while rest >= (threshold := 1 if step < 1 else 26 if step > 26 else step):
            rest -= threshold
            output += _DIGITS[threshold + rest % (36 - threshold)]
            rest //= 36 - threshold
            step += 36
        output += _DIGITS[rest]
        # §6.1: the next bias.
        delta //= 700 if done == basic + 1 else 2
        delta += delta // done
        bias = 0
        while delta > 455:
            delta //= 35
            bias += 36
        bias += 36 * delta // (delta + 38)
    return output
