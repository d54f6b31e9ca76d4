"""Where the readers that use native libraries run.

`NativeRunner` runs them in the caller's process. The command and the page each have a subclass, with which a crash or
a hang costs only the one file.
"""

from collections.abc import Callable, Generator, Iterator
from threading import RLock

from urlcrack.readers.events import Attachment, Event, Progress
from urlcrack.readers.images.decoder import ImageDecoder
from urlcrack.text.errors import URLError

Reader = Callable[..., Generator[Event]]
# PDFium is not thread-safe, even across documents.
_lock = RLock()


def steps(reader: Reader, data: bytes, *arguments: object) -> Generator[list[Event]]:
    """The reader's events, a page or so at a time. Between two steps, no native call is under way."""
    events = reader(data, *arguments)
    try:
        while True:
            step: list[Event] = []
            try:
                with _lock:
                    for event in events:
                        step.append(event)
                        if isinstance(event, Progress | Attachment):
                            break
            except Exception:
                # What was found before a failure still counts.
                yield step
                raise
            if not step:
                return
            yield step
    finally:
        with _lock:
            events.close()


def stopped(cause: str) -> URLError:
    return URLError("reader-stopped", f"Its reader was stopped ({cause}). The file may be damaged or malicious.")


class NativeRunner:
    decoder = ImageDecoder()

    @property
    def is_waiting(self) -> bool:
        """The reader can go on only once Python has returned to its caller, as when a browser decodes an image."""
        return False

    def read(self, reader: Reader, data: bytes, *arguments: object) -> Iterator[Event]:
        for step in steps(reader, data, *arguments):
            yield from step
