"""Limits on a connection before it has made a request, of which uvicorn's fast parser has none."""

import asyncio
import sys
from contextlib import suppress

import msgspec
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from api.limits import HEAD_SECONDS, LARGEST_HEAD
from api.problems import MEDIA_TYPE, Problem

_OPEN_FILES = 10_000


class Connection(HttpToolsProtocol):
    # How much has come of a request's line and headers, or None once they are all in.
    _head: int | None = 0
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._deadline = self.loop.call_later(HEAD_SECONDS, transport.close)

    def data_received(self, data: bytes) -> None:
        at = 0
        while at < len(data):
            # A head that comes in several pieces gets no more room than one that comes whole.
            part = data[at : at + LARGEST_HEAD - (self._head or 0)]
            at += len(part)
            if self._head is not None:
                self._head += len(part)
            super().data_received(part)
            if self.transport.is_closing():
                return
            if (self._head or 0) >= LARGEST_HEAD:
                self._refuse()
                return
        if self._head and not self._deadline:
            self._deadline = self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def on_headers_complete(self) -> None:
        self._head = None
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head = 0
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _refuse(self) -> None:
        detail = f"A request's address and headers are at most {LARGEST_HEAD // 1024} KB."
        body = msgspec.json.encode(Problem("about:blank", "Headers Too Large", 431, detail))
        head = f"content-type: {MEDIA_TYPE}\r\ncontent-length: {len(body)}\r\nconnection: close"
        self.transport.write(STATUS_LINE[431] + head.encode() + b"\r\n\r\n" + body)
        self.transport.close()


def allow_many() -> None:
    """Each stream is an open file, and a process may start with room for only 256."""
    if sys.platform != "win32":
        from resource import RLIM_INFINITY, RLIMIT_NOFILE, getrlimit, setrlimit

        soft, hard = getrlimit(RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                setrlimit(RLIMIT_NOFILE, (wanted, hard))
