"""Taking in a large file. It waits on disk, so that one that is too large costs no memory."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from gzip import BadGzipFile, GzipFile
from tempfile import TemporaryFile
from typing import IO, TypeVar, cast

from api.callers import AnyRequest
from api.limits import Threads
from battles.engine.schema.errors import Malformed
from campaign import limits

T = TypeVar("T")

_GZIP = b"\x1f\x8b"


@asynccontextmanager
async def _on_disk(request: AnyRequest) -> AsyncIterator[IO[bytes]]:
    with TemporaryFile() as file:
        async for chunk in request.stream():
            file.write(chunk)
        file.seek(0)
        yield file


async def with_uploaded_log(request: AnyRequest, work: Callable[[IO[bytes]], T]) -> T:
    """The work is given the request's body as a file, unpacked if it is gzipped."""
    async with _on_disk(request) as file:
        return await asyncio.to_thread(lambda: work(_unpacked(file)))


async def with_uploaded_picture(request: AnyRequest, work: Callable[[bytes], T]) -> T:
    """One thread works on them all in turn, since each that did would keep a picture's memory."""
    async with _on_disk(request) as file:
        thread: Threads = request.app.state.picturing
        return await asyncio.wrap_future(thread.submit(lambda: work(file.read())))


def _unpacked(file: IO[bytes]) -> IO[bytes]:
    is_packed = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    if not is_packed:
        return file
    try:
        log = GzipFile(fileobj=file, mode="rb")
        # Seeking unpacks and keeps nothing, and it stops at the end.
        limits.check_file_size(log.seek(limits.LARGEST_LOG_FILE + 1))
        log.seek(0)
        return cast("IO[bytes]", log)
    except (BadGzipFile, EOFError, zlib.error):
        raise Malformed("This gzipped file is damaged or cut short. Send it again.") from None
