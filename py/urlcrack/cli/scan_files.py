"""Opening the files of a scan, in the command's own process or in a worker."""

import os
from functools import cache
from typing import NamedTuple

from urlcrack.cli.files import FileBlocks, read_file
from urlcrack.cli.parallel.isolation import IsolatingRunner
from urlcrack.readers.databases.files import LOG_SUFFIX, SIGNATURE
from urlcrack.readers.events import Attachment
from urlcrack.readers.streams import joined, with_content
from urlcrack.scan.reading import AssessedFile, FileWorker
from urlcrack.text import limits
from urlcrack.text.errors import URLError


class ScanFile(NamedTuple):
    key: int
    path: str
    format: str | None
    # Its write-ahead log is among the files too.
    is_log_given: bool

    @property
    def is_small(self) -> bool:
        """A worker can read it as a whole."""
        is_plain = os.path.isfile(self.path) and self.path != "-" and not self.path.endswith("gz")
        return is_plain and os.path.getsize(self.path) <= limits.BLOCK_SIZE

    def opened(self, blocks: FileBlocks, may_stream: bool = True) -> Attachment:
        file = Attachment(b"", "", self.path, self.format)
        file = with_content(file, blocks, may_be_packed=True) if may_stream else file._replace(content=joined(blocks))
        if self.is_log_given or (is_database(file) and os.path.isfile(self.path + LOG_SUFFIX)):
            try:
                return file._replace(write_ahead_log=read_file(self.path + LOG_SUFFIX))
            except URLError as error:
                return file._replace(write_ahead_log=error)
        return file


def is_database(file: Attachment) -> bool:
    return file.content[: len(SIGNATURE)] == SIGNATURE


@cache
def runner_of(process_id: int) -> IsolatingRunner:
    """A forked worker must not talk to the processes of its parent."""
    return IsolatingRunner()


def _assessed(worker: FileWorker, file: ScanFile) -> AssessedFile | None:
    try:
        opened = file.opened(FileBlocks(file.path))
    except URLError:
        # The command tries it again, and reports the error.
        return None
    return worker.assessed(opened, runner_of(os.getpid()))


def assessed_files(worker: FileWorker, files: tuple[ScanFile, ...]) -> list[AssessedFile | None]:
    return [_assessed(worker, file) for file in files]
