"""Reads links with libcurl's URL API. The format is described in programs.py."""

import sys
from ctypes import CDLL, byref, c_char_p, c_void_p

_URL, _USER, _HOST, _PORT, _PATH = 0, 2, 5, 6, 7
# CURLU_NON_SUPPORT_SCHEME and CURLU_GUESS_SCHEME, as for a transfer.
_FLAGS = 1 << 3 | 1 << 9


def _field(curl: CDLL, handle: c_void_p, part: int) -> str:
    value = c_char_p()
    curl.curl_url_get(handle, part, byref(value), 0)
    field = (value.value or b"").hex()
    curl.curl_free(value)
    return field


def main() -> None:
    curl = CDLL("libcurl.so.4")
    curl.curl_url.restype, curl.curl_version.restype = c_void_p, c_char_p
    print(curl.curl_version().decode().split()[0].removeprefix("libcurl/"))
    for line in sys.stdin:
        handle = c_void_p(curl.curl_url())
        is_refused = curl.curl_url_set(handle, _URL, bytes.fromhex(line), _FLAGS)
        print("!" if is_refused else ",".join(_field(curl, handle, part) for part in (_HOST, _PORT, _USER, _PATH)))
        curl.curl_url_cleanup(handle)


if __name__ == "__main__":
    main()
