"""What came up while bots played a file. Rules only write here, so it changes no game."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Coverage:
    """The keys of the entries that came up, and the first problem with each formula that failed."""

    came_up: set[str] = field(default_factory=set)
    failed: dict[str, str] = field(default_factory=dict)


_KEPT = ContextVar[Coverage | None]("coverage", default=None)


@contextmanager
def covering() -> Iterator[Coverage]:
    token = _KEPT.set(coverage := Coverage())
    try:
        yield coverage
    finally:
        _KEPT.reset(token)


def came_up(key: str) -> None:
    if coverage := _KEPT.get():
        coverage.came_up.add(key)


def failed(key: str, problem: str) -> None:
    if coverage := _KEPT.get():
        coverage.failed.setdefault(key, problem)
