"""Verifying for a server, which is asked again and again, and so remembers how far it has got."""

import threading
from copy import deepcopy
from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache

from campaign.limits import MB
from campaign.logfiles.jsonl import Section
from campaign.logfiles.verify import Verdict, Work, sections_of, verify
from campaign.store.games import Store

VERDICTS_KEPT = 1000
# Work is weighed by the bytes of its log, and takes several times that in memory.
WORK_KEPT = 16 * MB


class _Kept(NamedTuple):
    """The work on a game and its battles, and the length and digest of what each was done on."""

    done: dict[int, Work]
    read: list[tuple[int, bytes]]
    size: int


class Verifier:
    """It reads every stored byte each time, and trusts only work that was done on those bytes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._verdicts: LRUCache[bytes, Verdict] = LRUCache(VERDICTS_KEPT)
        self._kept: LRUCache[str, _Kept] = LRUCache(WORK_KEPT, lambda kept: kept.size)
        self._lock = threading.Lock()

    def verdict(self, id: str) -> Verdict:
        sections = sections_of(self._store.game(id))
        read = [(len(each.entries), _digest(each)) for each in sections]
        key = sha256(repr((read, [(s.header, s.broken) for s in sections])).encode()).digest()
        with self._lock:
            if verdict := self._verdicts.get(key):
                return deepcopy(verdict)
            # It is taken out while it is added to, so work that is cut short is not kept.
            kept = self._kept.pop(id, None)
        done = {
            number: kept.done[number]
            for number, section in enumerate(sections)
            if kept and number in kept.done and _starts_with(section, *kept.read[number])
        }
        verdict = verify(sections, done=done)
        size = sum(len(entry.record) for section in sections for entry in section.entries)
        with self._lock:
            # A failure that names no record may be only for lack of time.
            if not verdict.failed or verdict.seq is not None:
                self._verdicts[key] = deepcopy(verdict)
            if "failed" not in (verdict.dice, verdict.rules) and size <= WORK_KEPT:
                self._kept[id] = _Kept(done, read, size)
        return verdict


def _starts_with(section: Section, length: int, digest: bytes) -> bool:
    return _digest(section, length) == digest


def _digest(section: Section, length: int | None = None) -> bytes:
    digest = sha256()
    for entry in section.entries[:length]:
        digest.update(f"{entry.hash} {len(entry.record)} ".encode())
        digest.update(entry.record)
    return digest.digest()
