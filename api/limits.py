"""Limits on what one caller can take of the server. docs/limits.md lists them."""

import math
import os
import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from typing import Any, TypeVar

from litestar.exceptions import TooManyRequestsException
from litestar.types import ASGIApp, Receive, Scope, Send

from battles.engine.schema.errors import Malformed
from campaign.limits import MB, Deadline

T = TypeVar("T")

LARGEST_BODY = MB
LARGEST_HEAD = 64 * 1024
HEAD_SECONDS = 30
REQUEST_SECONDS = 60
THREADS = 16
# A caller who has been quiet may spend this many seconds' requests at once.
BURST_SECONDS = 15
_CALLERS_KEPT = 20_000


@dataclass(frozen=True)
class Limits:
    """`rate` is requests a second from one address, or 0 for any. An address may hold half of
    the `streams`, and ask for seats by invitation `joins` times a minute, or with 0, any number.
    Each worker counts for itself."""

    rate: int = 200
    streams: int = 1000
    joins: int = 30

    @classmethod
    def from_environment(cls) -> "Limits":
        return cls(
            _setting("HONGO_RATE", cls.rate),
            _setting("HONGO_STREAMS", cls.streams),
            _setting("HONGO_JOINS", cls.joins),
        )


def _setting(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Malformed(f"{name} must be a whole number, not {text!r}.")
    return int(text)


class _Pace:
    """How often each address may do something. It may spend `burst` seconds' worth at once."""

    def __init__(self, per_second: float, burst: int, refusal: str) -> None:
        self.per_second, self.burst, self.refusal = per_second, burst, refusal
        # When each address will have paid off its requests so far.
        self._paid_by: OrderedDict[str, float] = OrderedDict()

    def charge(self, address: str) -> None:
        if not self.per_second:
            return
        now = time.monotonic()
        paid_by = max(now, self._paid_by.get(address, now)) + 1 / self.per_second
        if (early := paid_by - (now + self.burst)) > 0:
            raise _too_many(self.refusal, early)
        self._paid_by[address] = paid_by
        self._paid_by.move_to_end(address)
        if len(self._paid_by) > _CALLERS_KEPT:
            self._paid_by.popitem(last=False)


class Gate:
    """Middleware that answers 429. It runs on the event loop alone, and so needs no lock."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        too_fast = f"An address may send {limits.rate} requests a second. Slow down."
        self._requests = _Pace(limits.rate, BURST_SECONDS, too_fast)
        too_fast = f"An address may ask for {limits.joins} seats a minute. Wait, and try again."
        self._joins = _Pace(limits.joins / 60, 60, too_fast)
        self._streams: Counter[str] = Counter()

    def around(self, app: ASGIApp) -> ASGIApp:
        async def gated(scope: Scope, receive: Receive, send: Send) -> None:
            address = _address(scope)
            self._requests.charge(address)
            if scope["route_handler"].opt.get("joins"):
                self._joins.charge(address)
            if not scope["route_handler"].opt.get("stream"):
                return await app(scope, receive, send)
            self._admit_stream(address)
            self._streams[address] += 1
            try:
                return await app(scope, receive, send)
            finally:
                self._streams -= Counter([address])

        return gated

    def _admit_stream(self, address: str) -> None:
        most = self.limits.streams
        if self._streams.total() >= most:
            raise _too_many(f"The server has its limit of {most} streams open.", 5)
        if self._streams[address] >= (own := math.ceil(most / 2)):
            raise _too_many(f"An address may have {own} streams open. Close one.", 5)


def _too_many(detail: str, wait: float) -> TooManyRequestsException:
    return TooManyRequestsException(detail, headers={"Retry-After": str(math.ceil(wait))})


def _address(scope: Scope) -> str:
    host = client[0] if (client := scope.get("client")) else ""
    if ":" not in host:
        return host
    try:
        # One IPv6 household has a whole /64.
        mapped = getattr(ip_address(host), "ipv4_mapped", None)
        return str(mapped or ip_network(f"{host.partition('%')[0]}/64", strict=False))
    except ValueError:
        return host


class Threads(ThreadPoolExecutor):
    """Where handlers run, each under a time limit."""

    def __init__(self, count: int = THREADS) -> None:
        super().__init__(count, "hongo")

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        def limited() -> T:
            with Deadline(REQUEST_SECONDS, "This request"):
                return fn(*args, **kwargs)

        return super().submit(limited)
