"""What the scanner adds to the core pack: the rest at its start, and large libraries when a file needs them.

Python cannot wait for a download. So importing a large library ends the request with `{"wants": pack}`, and the worker
repeats the request once it has added the pack. A scan that was cut short in this way starts its source again.
"""

import io
import json
import sys
import zipfile
from collections.abc import Callable, Mapping
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from urlcrack.text.errors import URLError


class NotLoaded(BaseException):
    """Not an `Exception`, so that no reader takes it for damage or a fault."""


class _RestOfPackages:
    """Finds the modules of a package whose other modules are in the core pack."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, ["/".join([self._folder, *name.split(".")[:-1]])])


class LatePacks:
    def __init__(self) -> None:
        self._folder = ""
        self._pack_of: Mapping[str, str] = {}
        self._added: set[str] = set()
        self._failures: dict[str, str] = {}
        self._reported: set[str] = set()

    def add_rest(self, pack: str, folder: str) -> None:
        """Unpacked, since some libraries open their data as files."""
        with zipfile.ZipFile(pack) as rest:
            rest.extractall(folder)
        self._folder, self._pack_of = folder, json.loads(Path(folder, "late.json").read_bytes())
        sys.path.append(folder)
        sys.meta_path[:] = [self, *sys.meta_path, _RestOfPackages(folder)]

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._pack_of:
            self.require(self._pack_of[name])

    def require(self, pack: str) -> None:
        if pack in self._failures:
            self._reported.add(pack)
            message = f"The library for it, {pack}, did not load: {self._failures[pack]}. Go online and try it again."
            raise URLError("not-loaded", message)
        if pack not in self._added:
            raise NotLoaded(pack)

    def unpack(self, packed: bytes) -> None:
        import lzma

        zipfile.ZipFile(io.BytesIO(lzma.decompress(packed))).extractall(self._folder)
        invalidate_caches()

    def note_added(self, pack: str, failure: str) -> None:
        """The worker has added the pack, or says why not."""
        if failure:
            self._failures[pack] = failure
        else:
            self._added.add(pack)

    def forget_failures(self) -> None:
        """So that the next file tries again. One not yet reported stays, or its scan would start over for ever."""
        while self._reported:
            del self._failures[self._reported.pop()]

    def with_pack_requests(self, handle: Callable[..., str]) -> Callable[..., str]:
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
