"""Sending the page only what is new in an answer.

The page names an answer that it holds. If this worker remembers sending it to that browser, the new
answer goes as a patch, and otherwise whole. A patch is a list of texts and of `[start, end]` runs
of the old answer's parts. Joined with the separator, they are the new answer, byte for byte.
"""

import asyncio
import threading
from array import array
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise

import msgspec
from cachetools import LRUCache
from litestar import Request
from litestar.datastructures import MutableScopeHeaders
from litestar.types import ASGIApp, HTTPResponseStartEvent, Message, Receive, Scope, Send

from api.callers import AnyRequest
from campaign.limits import MB

HOLDS, NAME, PATCHES = "X-Hongo-Holds", "X-Hongo-Answer", "X-Hongo-Patches"
SEPARATOR = b"{"
MEMORY = 16 * MB
# What an entry costs beside its parts, roughly.
_ENTRY_BYTES = 400
# A run costs about this much to name.
_RUN_BYTES = 12

Patch = list[str | tuple[int, int]]


def patch(old: Sequence[int], parts: Sequence[bytes]) -> Patch:
    """`old` has the hash of each of the old answer's parts. The time is linear, as difflib's is
    not when parts repeat."""
    new = [hash(part) for part in parts]
    # A part that repeats is best found by the one after it.
    singles = {part: at for at, part in enumerate(old)}
    pairs = {pair: at for at, pair in enumerate(pairwise(old))}
    found: Patch = []
    at = sent = end = 0
    while at < len(new):
        following = new[at + 1] if at + 1 < len(new) else 0
        start = pairs.get((new[at], following), singles.get(new[at], len(old)))
        # After a part that has changed, the rest most likely go on as they were.
        if (in_step := end + at - sent) < len(old) and old[in_step] == new[at]:
            start = in_step
        length, most = 0, min(len(old) - start, len(new) - at)
        while length < most and old[start + length] == new[at + length]:
            length += 1
        if sum(map(len, parts[at : at + length])) <= _RUN_BYTES:
            at += 1
            continue
        if sent < at:
            found.append(SEPARATOR.join(parts[sent:at]).decode())
        found.append((start, end := start + length))
        at = sent = at + length
    return found if sent == len(new) else [*found, SEPARATOR.join(parts[sent:]).decode()]


class Sent:
    """Recent answers, by who was sent them. It keeps only hashes, so a patch can hold no text
    but that of the answer which its reader has just been allowed."""

    def __init__(self) -> None:
        self._answers: LRUCache[str, array[int]] = LRUCache(MEMORY, _size)
        self._lock = threading.Lock()

    def keep(self, request: AnyRequest, body: bytes) -> str:
        """Gives the answer's name."""
        name = sha256(body).hexdigest()[:20]
        if _size(hashes := array("q", map(hash, body.split(SEPARATOR)))) <= MEMORY:
            with self._lock:
                self._answers[_key(request, name)] = hashes
        return name

    def shorten(self, request: AnyRequest, body: bytes) -> tuple[bytes, dict[str, str]]:
        """An answer or its patch, and the headers that say which."""
        held = request.headers[HOLDS]
        with self._lock:
            old = self._answers.get(_key(request, held))
        headers = {NAME: self.keep(request, body)}
        if old and len(short := msgspec.json.encode(patch(old, body.split(SEPARATOR)))) < len(body):
            return short, headers | {PATCHES: held}
        return body, headers

    def around(self, app: ASGIApp) -> ASGIApp:
        """Middleware for any JSON that is read. Scripts name nothing, and so get answers whole."""

        async def patched(scope: Scope, receive: Receive, send: Send) -> None:
            request: AnyRequest = Request(scope)
            if request.method != "GET" or HOLDS not in request.headers:
                await app(scope, receive, send)
                return
            waiting: list[HTTPResponseStartEvent] = []

            async def send_short(message: Message) -> None:
                if message["type"] == "http.response.start" and message["status"] == 200:
                    if MutableScopeHeaders(message).get("content-type") == "application/json":
                        waiting.append(message)
                        return
                elif message["type"] == "http.response.body" and waiting:
                    body, said = await asyncio.to_thread(self.shorten, request, message["body"])
                    headers = MutableScopeHeaders(start := waiting.pop())
                    headers.update(said | {"Content-Length": str(len(body))})
                    message["body"] = body
                    await send(start)
                await send(message)

            await app(scope, receive, send_short)

        return patched


def _size(hashes: "array[int]") -> int:
    return _ENTRY_BYTES + len(hashes) * hashes.itemsize


def _key(request: AnyRequest, name: str) -> str:
    """Nobody can learn whether another was sent an answer by guessing its name."""
    who = [request.headers.get(header) for header in ("authorization", "cookie")]
    return sha256(repr((who, name)).encode()).hexdigest()
