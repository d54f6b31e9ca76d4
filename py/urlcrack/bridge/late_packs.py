"""Libraries that the page fetches only when a file needs them.

Python cannot wait for a download. So importing such a library ends the request with `{"wants": pack}`, and the worker
repeats the request once it has added the pack. A scan that was cut short in this way starts its source again.
"""

import io
import json
import sys
from collections.abc import Callable, Mapping
from importlib import invalidate_caches

from urlcrack.text.errors import URLError


class NotLoaded(BaseException):
    """Not an `Exception`, so that no reader takes it for damage or a fault."""


class LatePacks:
    def __init__(self) -> None:
        self._pack_of: Mapping[str, str] = {}
        self._added: set[str] = set()
        self._failures: dict[str, str] = {}

    def watch_imports(self, pack_of_module: Mapping[str, str]) -> None:
        self._pack_of = pack_of_module
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._pack_of:
            self.require(self._pack_of[name])

    def require(self, pack: str) -> None:
        if pack in self._failures:
            message = f"The library for it, {pack}, did not load: {self._failures[pack]}. Go online and try it again."
            raise URLError("not-loaded", message)
        if pack not in self._added:
            raise NotLoaded(pack)

    def unpack(self, packed: bytes, folder: str) -> None:
        import lzma
        import zipfile

        zipfile.ZipFile(io.BytesIO(lzma.decompress(packed))).extractall(folder)
        invalidate_caches()

    def settle(self, pack: str, failure: str) -> None:
        """The worker has added the pack, or says why not."""
        if failure:
            self._failures[pack] = failure
        else:
            self._added.add(pack)

    def forget_failures(self) -> None:
        self._failures.clear()

    def asking(self, handle: Callable[..., str]) -> Callable[..., str]:
        def answer(*request: object) -> str:
            try:
                answered = handle(*request)
            except NotLoaded as missing:
                return json.dumps({"wants": str(missing)})
            if answered.startswith('{"error"'):
                self.forget_failures()
            return answered

        return answer


packs = LatePacks()
