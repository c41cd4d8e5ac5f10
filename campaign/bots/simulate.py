"""Many games played by bots, on every core, with nothing stored."""

import math
import os
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial

from msgspec import Struct

from battles.engine.schema.errors import Refused
from battles.engine.schema.types import Json
from battles.engine.schema.wording import plural
from campaign import registry
from campaign.bots.autoplay import autoplay
from campaign.service import Service


class Rate(Struct, frozen=True):
    """A share of the games, and its 95% Wilson interval."""

    rate: float
    low: float
    high: float


class Simulation(Struct, frozen=True):
    """A shared win counts for each winner. Game `n`, from 1, has the seed `SEED-n`."""

    games: int
    seed: str
    wins: dict[str, int]
    draws: int
    rates: dict[str, Rate]
    mean_turns: float


def wilson(wins: int, games: int) -> Rate:
    z, rate = 1.96, wins / games
    middle = (rate + z * z / (2 * games)) / (1 + z * z / games)
    half = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games**2)) / (1 + z * z / games)
    return Rate(*(round(x, 4) for x in (rate, max(0.0, middle - half), min(1.0, middle + half))))


class _OutOfTime(Exception):
    """A game was still going on."""


_Outcome = tuple[list[str], list[str], int]


def _play(scenario: Json, seed: str, until: float = math.inf) -> _Outcome:
    service = Service(None)
    id = service.new(scenario, seed).id
    for _ in autoplay(service, id):
        if time.monotonic() > until:
            raise _OutOfTime
    state = service.game(id).state()
    return list(state.seats), state.winners or [], state.round


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _on_every_core(scenario: Json, seeds: list[str]) -> Iterator[_Outcome]:
    # Windows allows no more than 61 workers.
    workers = min(_cores(), len(seeds), 61)
    pool = ProcessPoolExecutor(workers)
    try:
        chunk = max(1, min(8, len(seeds) // (workers * 8)))
        yield from pool.map(partial(_play, scenario), seeds, chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)


def _within(seconds: float, scenario: Json, seeds: list[str]) -> Iterator[_Outcome]:
    until = time.monotonic() + seconds
    with suppress(_OutOfTime):
        yield from (_play(scenario, seed, until) for seed in seeds)


def simulate(
    scenario: str | Json,
    games: int,
    seed: str | None = None,
    options: Json | None = None,
    progress: Callable[[int], None] = lambda games: None,
    seconds: float | None = None,
) -> Simulation:
    """With `seconds`, it uses one core, and counts only the games that end in that time."""
    _, whole = registry.scenario(scenario, options)
    seed = seed or secrets.token_hex(4)
    seeds = [f"{seed}-{n}" for n in range(1, games + 1)]
    wins: Counter[str] = Counter()
    played = draws = turns = 0
    outcomes = _on_every_core(whole, seeds) if seconds is None else _within(seconds, whole, seeds)
    for seats, winners, length in outcomes:
        wins.update(dict.fromkeys(seats, 0))
        wins.update(winners)
        played, draws, turns = played + 1, draws + (not winners), turns + length
        progress(1)
    if not played:
        raise Refused(
            f"No game ended within {seconds} seconds. Try fewer turns or seats, or run "
            "`hongo simulate` on the file, which has no limit."
        )
    rates = {side: wilson(n, played) for side, n in wins.items()}
    return Simulation(played, seed, dict(wins), draws, rates, round(turns / played, 1))


def win_rates(result: Simulation) -> list[Json]:
    """The table that the terminal and the editor both show."""
    return [
        {
            "side": side,
            "wins": result.wins[side],
            "rate": f"{r.rate:.1%} ± {(r.high - r.low) / 2:.1%}",
            "95% interval": f"{r.low:.1%} to {r.high:.1%}",
        }
        for side, r in result.rates.items()
    ]


def findings(result: Simulation) -> list[str]:
    """The sentences that the terminal and the editor both show under the table."""
    return [
        f"{plural(result.games, 'game')} of {result.mean_turns} turns on average; "
        f"{result.draws} had no winner. Game n had the seed {result.seed}-n."
    ]
