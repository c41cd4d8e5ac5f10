"""What the measures share: games to measure on, timing, and a row of results."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from battles.engine.log.records import Record
from battles.engine.schema.types import Json
from campaign.bots.autoplay import autoplay, play_to_the_end
from campaign.service import Service
from campaign.store.copying import backup
from campaign.store.games import Game

ROOT = Path(__file__).parents[1]
HONGO = [sys.executable, "-c", "from cli.main import run; run()"]
BATTLES = (
    "tusk/the-hunt",
    "passage/ambush",
    "mordheim/sandstorm",
    "antares/gulper",
    "kings/the-arab-tembe",
    "open/table",
)
CAMPAIGNS = ("expedition/wilkinson", "warband/desert", "open/campaign")


class Row(NamedTuple):
    work: str
    ours: str
    beside: str
    figure: float | None
    least: float | None = None
    most: float | None = None

    def cells(self) -> list[str]:
        most = "" if self.most is None else f"{self.most:g} at most"
        target = f"{self.least:g} or more" if self.least else most
        if self.least and most:
            target = f"{self.least:g} to {self.most:g}"
        if self.figure is None:
            return [self.work, self.ours, self.beside, "", target, ""]
        met = (self.least or 0) <= self.figure <= (self.figure if self.most is None else self.most)
        figure = f"{self.figure:.{2 if self.figure < 100 else 0}f}"
        verdict = ("yes" if met else "no") if target else ""
        return [self.work, self.ours, self.beside, figure, target, verdict]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.1 else 0}f} ms"


def timed(work: Callable[..., object], *args: object, cpu: bool = False) -> float:
    clock = time.process_time if cpu else time.perf_counter
    start = clock()
    work(*args)
    return clock() - start


def stored_bytes(game: Game) -> list[bytes]:
    return [msgspec.json.encode(entry) for entry in game.entries()]


class RawLog:
    """sqlite3 alone, with the store's table and pragmas."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE IF NOT EXISTS log "
            "(id TEXT, seq INTEGER, topic TEXT, state BLOB, PRIMARY KEY (id, seq))"
        )

    def append(self, id: str, seq: int, data: bytes) -> None:
        self._db.execute("INSERT INTO log VALUES (?, ?, 'entry', ?)", (id, seq, data))


def endless_play(first: int = 0) -> Iterator[tuple[str, Json]]:
    """Inputs for an open table, which unlike other battles can last for 20,000 records."""
    for n in count(first):
        seat = ("red", "blue")[n // 5 % 2]
        inputs: list[Json] = [
            {"type": "move", "piece": f"{seat}-foot", "path": [[10 + n % 97, 10 + n % 67]]},
            {"type": "roll-dice", "dice": "10d6 4+"},
            {"type": "mark", "piece": f"{seat}-scouts", "mark": "pins", "value": n % 7 + 1},
            {"type": "tally", "counter": "orders", "change": 1},
            {"type": "next-phase"} if n % 25 == 24 else {"type": "say", "text": "Your move"},
        ]
        yield seat, inputs[n % 5]


class Season(NamedTuple):
    """A database with a long campaign, and the records that its bots go on to write."""

    path: Path
    id: str
    next_round: list[Record]


class Bench:
    def __init__(self, folder: Path, *, quick: bool, beside: Path | None) -> None:
        self.folder, self.quick, self.beside = folder, quick, beside
        self._files = count()

    def size(self, full: int, quick: int) -> int:
        return quick if self.quick else full

    def some_of(self, scenarios: Sequence[str]) -> Sequence[str]:
        return scenarios[:1] if self.quick else scenarios

    def path(self) -> Path:
        return self.folder / f"{next(self._files)}.db"

    def saved(self, service: Service) -> Path:
        backup(service.store, path := self.path())
        return path

    @cached_property
    def battles(self) -> dict[str, list[Game]]:
        return self.played(BATTLES)

    def played(self, scenarios: Sequence[str]) -> dict[str, list[Game]]:
        """Whole games played by bots, in memory."""
        service, seeds = Service(None), range(self.size(4, 1))
        return {
            scenario: [play_to_the_end(service, service.new(scenario, str(n)).id) for n in seeds]
            for scenario in self.some_of(scenarios)
        }

    @cached_property
    def ages(self) -> tuple[int, int, int]:
        return (10, 20, 200) if self.quick else (100, 2000, 20_000)

    @cached_property
    def aged(self) -> Path:
        """A database with one game of each age, which is its id."""
        service = Service(None)
        for age in self.ages:
            id = service.new("open/table", "aged", {"turns": 999}, id=str(age)).id
            for seat, input in islice(endless_play(), age):
                service.act(id, seat, input)
        return self.saved(service)

    @cached_property
    def season(self) -> Season:
        """Eight warbands at the start of round 30. Their battles are fought at a table."""
        service, round = Service(None), self.size(30, 2)
        options = {"players": self.size(8, 2), "battles": "table", "rounds": round + 1}
        id = service.new("warband/desert", "7", options).id
        rounds = (service.game(id).state().round for _ in autoplay(service, id))
        next(each for each in rounds if each == round)
        path, seq = self.saved(service), service.game(id).seq
        next(each for each in rounds if each > round)
        return Season(path, id, service.game(id).records(seq))

    @cached_property
    def environment(self) -> dict[str, str]:
        """For other processes. They keep their bytecode, as an installed program does."""
        env = {**os.environ, "PYTHONPATH": str(ROOT)}
        if env.pop("PYTHONDONTWRITEBYTECODE", None):
            env["PYTHONPYCACHEPREFIX"] = str(self.folder / "bytecode")
        return env
