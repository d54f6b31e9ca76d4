"""What a worker does in a scan of many files: it reads some of them whole, ahead of the scanner."""

import pickle
from base64 import b64decode, b64encode

from urlcrack.bridge.late_packs import NotLoaded
from urlcrack.bridge.session import Session
from urlcrack.readers.events import Attachment
from urlcrack.scan.reading import AssessedFile, FileWorker


def unpacked_file(text: str) -> AssessedFile:
    """Only `scan_read` writes what this reads; a user's text is never more than a string in it."""
    file: AssessedFile = pickle.loads(b64decode(text))
    return file


def scan_read(session: Session, name: str, bare_domains: bool, data: bytes = b"") -> str:
    """Empty if the scanner must read the file itself. A worker serves one scan, so its settings never change."""
    session.file_worker = session.file_worker or FileWorker(session.lists, bare_domains)
    try:
        file = session.file_worker.assessed(Attachment(data, "", name), session.runner)
    except NotLoaded:
        # Only the scanner loads the libraries for PDF files and images, and recovers when they crash.
        return ""
    return b64encode(pickle.dumps(file, pickle.HIGHEST_PROTOCOL)).decode() if file else ""


OPERATIONS = (scan_read,)
