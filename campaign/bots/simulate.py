"""Many games played by bots, on every core, with nothing stored."""

import math
import os
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import read
from battles.engine.schema.errors import FileFault, Refused
from battles.engine.schema.types import Json
from battles.engine.schema.wording import plural
from battles.engine.umpire.accepting import installed
from campaign import registry
from campaign.bots.autoplay import autoplay
from campaign.kit.coverage import Coverage, covering
from campaign.service import Service


class Rate(Struct, frozen=True):
    """A share of the games, and its 95% Wilson interval."""

    rate: float
    low: float
    high: float


class Lead(Struct, frozen=True):
    """Of the games with one seat ahead after half of their turns, how many that seat won.

    `by_chance` is the share that it would win if the lead meant nothing.
    """

    games: int
    won: int
    rate: Rate
    by_chance: float


class Failure(Struct, frozen=True):
    """A formula that failed in some games. `seed` is the first of them."""

    key: str
    problem: str
    games: int
    seed: str


class Simulation(Struct, frozen=True):
    """A shared win counts for each winner. Game `n`, from 1, has the seed `SEED-n`.

    `games` are those that ended, of which bots ended `cut_short`. A formula stopped the `stuck`.
    """

    games: int
    seed: str
    wins: dict[str, int]
    draws: int
    rates: dict[str, Rate]
    mean_turns: float
    fewest_turns: int
    most_turns: int
    cut_short: int
    stuck: int
    lead: Lead | None
    never_came_up: list[str]
    failures: list[Failure]


def wilson(wins: int, games: int) -> Rate:
    z, rate = 1.96, wins / games
    middle = (rate + z * z / (2 * games)) / (1 + z * z / games)
    half = z * math.sqrt(rate * (1 - rate) / games + z * z / (4 * games**2)) / (1 + z * z / games)
    return Rate(*(round(x, 4) for x in (rate, max(0.0, middle - half), min(1.0, middle + half))))


class _OutOfTime(Exception):
    """A game was still going on."""


class _Outcome(NamedTuple):
    seed: str
    coverage: Coverage
    # A game that a formula stopped has no seats here.
    seats: Sequence[str] = ()
    winners: Sequence[str] = ()
    turns: int = 0
    is_cut_short: bool = False
    leader: str | None = None


def _leader(ruleset: AnyRuleset, state: State | None) -> str | None:
    """The one seat at the top of a campaign's standings, if it has rivals."""
    if state is None or len(state.seats) < 2 or "standings" not in ruleset.sheets:
        return None
    top = [row for row in ruleset.sheets["standings"](ruleset.board(state)) if row.get("rank") == 1]
    return top[0].get("side") if len(top) == 1 else None


def _play(scenario: Json, seed: str, until: float = math.inf) -> _Outcome:
    service = Service(None)
    # Each turn's state, just before the input that ended it.
    ends: dict[int, State] = {}
    with covering() as coverage:
        try:
            id = service.new(scenario, seed).id
            for _ in autoplay(service, id):
                if time.monotonic() > until:
                    raise _OutOfTime
                state = service.game(id).state()
                ends[state.round] = state
        except FileFault as fault:
            if not coverage.failed:
                coverage.failed[""] = fault.message
            return _Outcome(seed, coverage)
        game = service.game(id)
        state = game.state()
        ruleset = installed(registry.ruleset_of(state), state)
        # These work out every formula that is only shown.
        for each in ends.values():
            list(ruleset.extras.umpires_alerts(ruleset.board(each)))
    is_cut_short = any(r.type == "close-round" and r.input.get("last") for r in game.records())
    leader = _leader(ruleset, ends.get(state.round // 2)) if state.round > 1 else None
    winners = state.winners or []
    return _Outcome(seed, coverage, list(state.seats), winners, state.round, is_cut_short, leader)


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
    ruleset, whole = registry.scenario(scenario, options)
    seed = seed or secrets.token_hex(4)
    seeds = [f"{seed}-{n}" for n in range(1, games + 1)]
    wins: Counter[str] = Counter()
    turns: Counter[int] = Counter()
    came_up, failures = set[str](), dict[str, Failure]()
    draws = stuck = cut_short = led = held = 0
    by_chance = 0.0
    outcomes = _on_every_core(whole, seeds) if seconds is None else _within(seconds, whole, seeds)
    for game in outcomes:
        progress(1)
        came_up |= game.coverage.came_up
        for key, problem in game.coverage.failed.items():
            so_far = failures.get(key) or Failure(key, problem, 0, game.seed)
            failures[key] = replace(so_far, games=so_far.games + 1)
        if not game.seats:
            stuck += 1
            continue
        wins.update(dict.fromkeys(game.seats, 0))
        wins.update(game.winners)
        turns[game.turns] += 1
        draws, cut_short = draws + (not game.winners), cut_short + game.is_cut_short
        if game.leader:
            led, held = led + 1, held + (game.leader in game.winners)
            by_chance += len(game.winners) / len(game.seats)
    if not (played := turns.total()):
        too_slow = (
            f"No game ended within {seconds} seconds. Try fewer turns or seats, or run "
            "`hongo simulate` on the file, which has no limit."
        )
        raise Refused(" ".join(map(_failure_in_words, failures.values())) if stuck else too_slow)
    entries = ruleset.extras.entries(
        read(ruleset.scenario, whole, whole.get("unit", "cm"), stored=True)
    )
    return Simulation(
        played,
        seed,
        dict(wins),
        draws,
        rates={side: wilson(n, played) for side, n in wins.items()},
        mean_turns=round(sum(length * n for length, n in turns.items()) / played, 1),
        fewest_turns=min(turns),
        most_turns=max(turns),
        cut_short=cut_short,
        stuck=stuck,
        lead=Lead(led, held, wilson(held, led), round(by_chance / led, 4)) if led else None,
        never_came_up=[key for key in entries if key not in came_up],
        failures=list(failures.values()),
    )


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


def _failure_in_words(failure: Failure) -> str:
    what = f"The formula at {failure.key} {failure.problem}." if failure.key else failure.problem
    return f"{what} It failed in {plural(failure.games, 'game')}, such as seed {failure.seed}."


def _lead_in_words(lead: Lead) -> str:
    if lead.rate.low > (1 + lead.by_chance) / 2:
        verdict = "The leader tends to run away with it."
    elif lead.rate.low > lead.by_chance:
        verdict = "A lead helps."
    else:
        verdict = "These games do not show that a lead helps."
    return (
        f"The leader at half-way won {lead.won} of the {plural(lead.games, 'game')} that had one: "
        f"{lead.rate.rate:.0%}, where chance would give {lead.by_chance:.0%}. {verdict}"
    )


def findings(result: Simulation) -> list[str]:
    """The sentences that the terminal and the editor both show under the table."""
    found = [
        f"{plural(result.games, 'game')} of {result.mean_turns} turns on average; "
        f"{result.draws} had no winner. Game n had the seed {result.seed}-n."
    ]
    if result.fewest_turns < result.most_turns:
        found.append(f"They took from {result.fewest_turns} to {result.most_turns} turns.")
    if result.cut_short:
        cut = f"{plural(result.cut_short, 'game')} after turn {result.most_turns}"
        found.append(f"The bots ended {cut}, since the file had not.")
    if result.lead:
        found.append(_lead_in_words(result.lead))
    if result.never_came_up:
        found.append(f"These never came up: {', '.join(result.never_came_up)}.")
    found += map(_failure_in_words, result.failures)
    if result.stuck:
        found.append(f"A formula stopped {plural(result.stuck, 'more game')}, not counted above.")
    return found
