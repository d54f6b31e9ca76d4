"""Native readers in the page, where the browser decodes images and zxing-wasm finds their codes."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

from urlcrack.bridge.late_packs import packs
from urlcrack.readers import native
from urlcrack.readers.errors import damaged
from urlcrack.readers.events import Event
from urlcrack.readers.images.decoder import ImageDecoder
from urlcrack.readers.images.grayscale import Code, Grayscale
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_NO_PIXELS = "This browser does not let the page see an image's pixels. Allow it, or use the urlcrack command."


class PageRunner(native.NativeRunner):
    """A crash ends this Python. The page is told which file is being read, and leaves it out the next time."""

    def __init__(self, worker: Any) -> None:
        """`worker` has the few functions that static/worker.js hands over."""
        self._worker, self.decoder = worker, PageImageDecoder(worker)
        # By a file's fingerprint, why its reader was stopped.
        self.stopped: dict[str, str] = {}

    def read(self, reader: native.Reader, data: bytes, *arguments: object) -> Iterator[Event]:
        fingerprint = f"{len(data)}-{zlib.crc32(data)}"
        if fingerprint in self.stopped:
            raise native.stopped(self.stopped[fingerprint])
        packs.require("zxing")
        steps = native.steps(reader, data, *arguments)
        while True:
            self._worker.reading(fingerprint, limits.READER_SECONDS)
            try:
                step = next(steps, None)
            except MemoryError as error:
                raise native.stopped("it ran out of memory") from error
            finally:
                self._worker.reading("", 0)
            if step is None:
                return
            yield from step

    @property
    def is_waiting(self) -> bool:
        """The browser is decoding an image, and can finish only once Python has answered."""
        return bool(self._worker.isDecoding())


class PageImageDecoder(ImageDecoder):
    def __init__(self, worker: Any) -> None:
        self._worker = worker

    def frames(self, data: bytes, kind: str, count: int) -> Iterator[list[Grayscale] | None]:
        image = self._worker.openImage(data, f"image/{kind.lower()}", count > 1)
        try:
            for index in range(count):
                image.decode(index)
                while (state := image.state) == "decoding":
                    yield None
                if state == "ended":
                    return
                if state == "hidden":
                    raise URLError("unsupported-format", _NO_PIXELS)
                if state != "ready":
                    raise damaged(kind, image.failure)
                yield [Grayscale(image.width, image.height, view.to_bytes()) for view in image.views]
        finally:
            image.close()

    def codes(self, gray: Grayscale, formats: str) -> list[Code]:
        found = self._worker.findCodes(gray.pixels, gray.width, gray.height, formats)
        return [Code(*fields) for fields in json.loads(found)]
