"""Verifying a game and its battles, in the store or in a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile

from msgspec import Struct

from battles.engine.log.events import Closed, Mustered
from battles.engine.log.history import MemoryLog
from battles.engine.log.records import FORMAT, Record
from battles.engine.log.seeds import battle_seed, commitment
from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import Damaged
from battles.engine.schema.steps import TooMuchWork
from battles.engine.schema.wording import plural
from battles.engine.umpire.replay import (
    REFUSED,
    Broken,
    Checked,
    Differs,
    Result,
    check_chain,
    check_dice,
    check_replay,
)
from campaign import limits, registry
from campaign.logfiles.jsonl import Header, Section
from campaign.logfiles.untrusted import read_untrusted
from campaign.logfiles.verify_battles import BattlesCheck
from campaign.logfiles.verify_ids import misnamed
from campaign.store.games import Game
from campaign.store.metadata import battle_id

CHECKS = ("chain", "dice", "rules", "battles")


class Verdict(Struct, kw_only=True):
    """`seq` is the first bad record, and `game` the game that it is in.

    `differ` lists, by game, the records of older rules that today's do not give.
    """

    chain: Result = "ok"
    dice: Result = "ok"
    rules: Result = "ok"
    battles: Result = "ok"
    seq: int | None = None
    game: str | None = None
    records: int = 0
    problems: list[str] = []
    notes: list[str] = []
    differ: dict[str, list[int]] = {}

    @property
    def failed(self) -> bool:
        return bool(self.problems)

    def hide_causes(self) -> None:
        """What is wrong with a record may quote a secret, or a die yet to be rolled."""
        self.problems = [f"Record {self.seq} fails." for _ in self.problems[:1]]
        if self.differ:
            self.notes = [
                "Some records were played under another revision of the rules. "
                "They stand as played, and nothing needs doing about them."
            ]

    def skip(self, *checks: str) -> None:
        for check in checks:
            if getattr(self, check) == "ok":
                setattr(self, check, "skipped")

    @contextmanager
    def checking(self, check: str, section: Section) -> Iterator[None]:
        game = section.header.id
        try:
            with limits.Deadline(limits.seconds_for(len(section.entries)), "Checking it"):
                yield
        except Broken as broken:
            self.broken(check, game, broken)
        except Exception as error:
            # A file may hold anything, and what cannot be checked does not pass.
            why = error.message if isinstance(error, TooMuchWork) else f"({type(error).__name__})"
            self._fail(check, f"Game {game} holds something that makes no sense. {why}")

    def broken(self, check: str, game: str, broken: Broken) -> None:
        self._fail(check, f"Record {broken.seq} of game {game}: {broken.why}.")
        if self.seq is None or (game == self.game and broken.seq < self.seq):
            self.seq, self.game = broken.seq, game

    def _fail(self, check: str, problem: str) -> None:
        setattr(self, check, "failed")
        self.problems.append(problem)


def sections_of(game: Game) -> list[Section]:
    """A stored game and its battles, as far as each can be read."""
    sections = [_section(game)]
    while battle := game.store.find(battle_id(game.id, len(sections))):
        # It was imported on its own, and is no part of this campaign until that opens it.
        if battle.metadata.campaign is None:
            break
        sections.append(_section(battle))
    return sections


def _section(game: Game) -> Section:
    upto, broken = game.seq, ""
    while True:
        try:
            entries = game.entries(upto=upto)
            break
        except Damaged as damage:
            upto, broken = min(upto, damage.seq or 0) - 1, "it is missing, or cannot be read"
    head = entries[-1].hash if entries else ""
    return Section(Header(FORMAT, game.id, commitment(game.seed), game.seed, head), entries, broken)


class Work(Checked):
    """All that checking one game has found so far, and the state that its records are tried on."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.records: list[Record] = []
        self.state = State()


def verify(
    sections: list[Section],
    *,
    replay: bool = True,
    progress: Callable[[int], None] | None = None,
    done: dict[int, Work] | None = None,
) -> Verdict:
    """`done` has earlier work on the start of each section, by its number, and is added to. The
    caller makes sure that those records are the same, and drops work whose dice or rules fail."""
    done = {} if done is None else done
    verdict = Verdict(records=sum(len(section.entries) for section in sections))
    first = sections[0].header
    if first.seed is None:
        verdict.skip(*CHECKS)
        verdict.notes.append("This file has no seed. It will have one once the game is closed.")
        return verdict
    derived = len(sections)
    for number, section in enumerate(sections):
        if section.header.seed is None:
            verdict.skip(*CHECKS)
            note = f"Battle {section.header.id} has no seed here. It will once it is closed."
            verdict.notes.append(note)
            continue
        due = battle_seed(first.seed, number) if 0 < number <= derived else section.header.seed
        if number not in done or done[number].dice.seed != due:
            done[number] = Work(due)
        records = _verify_one(verdict, section, done[number], replay)
        if number == 0 and records:
            derived = _opened_before_closing(records)
            with verdict.checking("chain", section):
                _check_battles(records, len(sections) - 1)
        if progress:
            progress(len(section.entries))
    # What an amendment once damaged must still open, so an import does not look for it.
    if replay and not verdict.failed:
        _check_amendments(verdict, sections, {n: work.dice for n, work in sorted(done.items())})
    else:
        verdict.skip("battles")
    return verdict


def _check_amendments(
    verdict: Verdict, sections: list[Section], logs: dict[int, MemoryLog]
) -> None:
    for number, log in logs.items():
        id = sections[number].header.id
        with verdict.checking("battles", sections[number]):
            games = {n: game for n, game in logs.items() if n and not number}
            for seq, text in (*BattlesCheck(id, log, games).findings(), *misnamed(log)):
                if seq is None:
                    verdict.notes.append(f"Game {id}: {text}.")
                else:
                    verdict.broken("battles", id, Broken(seq, text))


def _verify_one(verdict: Verdict, section: Section, work: Work, replay: bool) -> list[Record]:
    header, seed, records = section.header, work.dice.seed, []
    with verdict.checking("chain", section):
        if header.seed != seed or commitment(seed) != header.commitment:
            raise Broken(0, "the seed is not the one that this game was played with")
        head = section.entries[-1].hash if section.broken and section.entries else header.head
        if section.entries or not section.broken:
            check_chain(seed, section.entries, head)
        if section.broken:
            raise Broken(len(section.entries), section.broken)
    with verdict.checking("dice", section):
        work.records += read_untrusted(section.entries, len(work.records), work.state)
        check_dice(work, records := work.records)
    name = str(records[0].input["scenario"].get("ruleset")) if records else ""
    ruleset = registry.find(name) if records and replay else None
    if ruleset is None:
        verdict.skip("rules")
        if records and replay:
            verdict.notes.append(f"The ruleset {name!r} is not installed, so nothing was replayed.")
        return records
    with verdict.checking("rules", section):
        if older := check_replay(work, records, ruleset):
            verdict.skip("rules")
            verdict.differ[header.id] = [each.seq for each in older]
            verdict.notes.append(f"Game {header.id}: {_note_on(older, ruleset)}")
    return records


def _note_on(older: list[Differs], ruleset: AnyRuleset) -> str:
    first, is_one = older[0], len(older) == 1
    rules = "an earlier revision of the umpire's powers"
    if first.revision != ruleset.revision:
        which = "an earlier" if first.revision < ruleset.revision else "a later"
        revisions = f"revision {first.revision}, where this hongo has {ruleset.revision}"
        rules = f"{which} revision of the {ruleset.name} rules ({revisions})"
    # A refusal is in the rules' own words. Any other cause would mean nothing to an umpire.
    cause = f": {first.why.rstrip('.')}" if first.why.startswith(REFUSED) else ""
    return (
        f"{plural(len(older), 'record')} {'was' if is_one else 'were'} played under {rules}. "
        f"{'It stands' if is_one else 'They stand'} as played, and nothing needs doing. "
        f"Today's rules {'' if is_one else 'first '}differ at record {first.seq}{cause}."
    )


def _opened_before_closing(records: list[Record]) -> int:
    """How many battles have a seed that derives from the campaign's. Later ones have their own."""
    events = (event for record in records for event in record.events)
    early = takewhile(lambda event: not isinstance(event, Closed), events)
    return max((event.number for event in early if isinstance(event, Mustered)), default=0)


def _check_battles(records: list[Record], present: int) -> None:
    opened = 0
    for record in records:
        for event in record.events:
            if isinstance(event, Mustered):
                opened = max(opened, event.number)
                if opened > present:
                    raise Broken(
                        record.seq, f"its battle {opened} is missing: the log is cut short"
                    )
    if present > opened:
        raise Broken(len(records), f"it is missing: no record opens battle {opened + 1}")
