"""The plain rules that turn what happened into a headline and paragraphs."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from battles.engine.kit.musters import BATTLE, SUBMISSION
from battles.engine.log.pieces import GAME, Piece
from battles.engine.schema.wording import capital, listed, mid_sentence, plural, some_of
from battles.engine.story.labels import called
from campaign.kit.club.marks import HOLDING
from campaign.kit.forces import LEADER
from campaign.kit.marks import BYE, FORFEITED, FRIENDLY, REPORTED, STATUS
from campaign.reading.forces import holders
from campaign.reading.gazette.happenings import Happening, Happenings
from campaign.reading.gazette.results import Results, verb_for
from campaign.reading.gazette.table import LeagueTable
from campaign.reading.news_items import winners_of
from campaign.reading.sight import Sight

Section = Literal[
    "own", "report", "editorial", "ending", "results", "fallen", "wounds", "advances", "land",
    "events", "stores", "umpire", "table", "to-confirm", "to-come", "album",
]  # fmt: skip

_MOST_RESULTS = 12
_MOST_SENTENCES = 8
_MOST_LOSERS = 3
_MOST_OF_A_REPORT = 40
_LONGEST_SENTENCE = 800
# A win over a side that stood at least this many places higher is an upset.
_UPSET = 3


class Paragraph(Struct, frozen=True):
    section: Section
    title: str
    text: str


class Win(NamedTuple):
    winner: str
    loser: str
    battle: Piece


class Handover(NamedTuple):
    to: str
    was: str
    names: list[str]


class Writer:
    """A player's own news has the first paragraph, and is not told again in the others."""

    def __init__(self, sight: Sight, found: Happenings) -> None:
        self._sight, self._found, self._state = sight, found, found.after
        self._name = found.after.name
        self._reader = sight.side if sight.side in found.after.seats else ""
        self._results = Results(sight, found.after)
        self._battles = [b for b in map(found.after.pieces.get, found.results) if b and b[REPORTED]]
        self._handovers = list(_handovers(found))
        self._has_ended = found.after.over and not found.before.over
        self.table = LeagueTable(sight, found.before, found.after)
        self._fought = [b for b in self._battles if not (b[BYE] or b[FORFEITED] or b[FRIENDLY])]
        self._upset = self._greatest_upset()

    def own(self) -> list[Paragraph]:
        if not (seat := self._reader):
            return []
        battles = [battle for battle in self._battles if self._is_own(battle)]
        lost, coming = self._found.losses[seat], self._to_come(own=True)
        recruits = [piece.name for piece in self._warriors("recruit", own=True)]
        return _paragraph(
            "own",
            f"For {self._name(seat)}",
            [
                *self._told(battles, seat),
                *self._of_warriors("death", own=True),
                *[f"You lost {plural(lost, 'figure')}"] * bool(lost),
                *self._of_warriors("capture", "wound", "advance", own=True),
                *[f"You were joined by {some_of(recruits)}"] * bool(recruits),
                *self._land(own=True),
                *self._stores(seat, "You have"),
                *self.table.own(seat),
                *self._to_be_confirmed(own=True),
                *[f"You are still to fight {'; '.join(coming)}"] * bool(coming),
            ],
        )

    def report(self) -> list[Paragraph]:
        """A player's own, from a map. Of too many lines, the latest are told."""
        lines = [line for line in self._found.report if line and self._reader]
        more = _more(len(lines) - _MOST_OF_A_REPORT, "line")
        return _paragraph("report", "Your report", [*lines[-_MOST_OF_A_REPORT:], *more])

    def news(self) -> list[Paragraph]:
        found, dead = self._found, self._of_warriors("death")
        battles = [battle for battle in self._battles if not self._is_own(battle)]
        playing = (s for s in found.newcomers if self._state.pieces[GAME][STATUS[s]] == "playing")
        newcomers = [self._name(seat) for seat in playing if seat != self._reader]
        joined = [f"Welcome to {some_of(newcomers, _MOST_RESULTS)}"] * bool(newcomers)
        return [
            *_paragraph("ending", "The end", self._ending()),
            *_paragraph("results", "Results", self._told(battles, "")),
            *_paragraph("fallen", "The fallen" if dead else "Losses", [*dead, *self._losses()]),
            *_paragraph("wounds", "Wounded and taken", self._of_warriors("capture", "wound")),
            *_paragraph("advances", "Advances", self._of_warriors("advance")),
            *_paragraph("land", "Land", self._land()),
            *_paragraph("events", "Events", [*joined, *_few(found.events, "event")]),
            *_paragraph("umpire", "From the umpire", _few(found.rulings, "notice")),
        ]

    def standing(self) -> list[Paragraph]:
        """How things are left. A campaign with no table follows one force, and has its stores."""
        ruleset, coming = self._sight.ruleset, self._to_come(own=False)
        is_one_story = ruleset and "standings" not in ruleset.sheets
        first = [seat for seat in list(self._state.seats)[:1] if seat != self._reader]
        stores = [s for seat in first for s in self._stores(seat, f"{self._name(seat)} has")]
        if len(coming) > _MOST_RESULTS:
            coming[_MOST_RESULTS:] = [f"and {len(coming) - _MOST_RESULTS} more"]
        return [
            *_paragraph("stores", "Stores", stores if is_one_story else []),
            *_paragraph("to-confirm", "To be confirmed", self._to_be_confirmed(own=False)),
            *_paragraph("to-come", "To be played", ["; ".join(coming)]),
            *_paragraph("table", "The table", self.table.summary()),
        ]

    @property
    def has_a_lead(self) -> bool:
        """A bye is none, since it comes with the pairings."""
        is_fought = any(not battle[BYE] for battle in self._battles)
        has_dead = any(kind == "death" for kind, _ in self._found.befell)
        return is_fought or has_dead or self._has_ended or bool(self._handovers)

    @property
    def is_quiet(self) -> bool:
        has_befallen = any(kind != "recruit" for kind, _ in self._found.befell)
        return not (self.has_a_lead or has_befallen or self._battles or self._found.losses)

    def headline(self) -> str:
        return capital(next(self._headlines()))

    def _headlines(self) -> Iterator[str]:
        """The weightiest comes first. No verb agrees with a side's name, which may be plural."""
        name, was = self._name, self.table.was
        if self._has_ended:
            winners = some_of([name(side) for side in self._state.winners or ()])
            yield f"Victory for {winners}" if winners else "The campaign is over"
        if (leader := self.table.new_leader) and self.has_a_lead:
            yield f"{name(leader)} on top"
        if self._upset:
            yield f"{name(self._upset.loser)} upset by {name(self._upset.winner)}"
        dead = [*self._warriors("death", own=True), *self._warriors("death", own=False)]
        yield from (f"Farewell to {each.name}" for each in dead if each.group == LEADER)
        taken = [each for each in self._handovers if each.to]
        for each in sorted(taken, key=lambda each: not each.was):
            yield f"{some_of(each.names, 2)} taken by {name(each.to)}"
        for won, lost, battle in sorted(self._wins(), key=lambda win: was.get(win.winner, 0)):
            yield f"{name(lost)} {verb_for(battle).replace('beat', 'beaten')} by {name(won)}"
        for battle in reversed(self._fought):
            sides, victors = self._results.sides(battle), winners_of(battle)
            who = some_of([name(side) for side in sides])
            how = "Victory" if {*victors} & {*sides} else "Defeat"
            yield (
                f"{how} for {who} in {mid_sentence(battle.name)}"
                if victors
                else f"A draw for {who}"
            )
        yield from (f"Farewell to {each.name}" for each in dead)
        if self._found.newcomers:
            yield "New faces"
        if self.is_quiet and (self._to_come(own=True) or self._to_come(own=False)):
            yield "Battles to come"
        yield "All quiet" if self.is_quiet else "Between battles"

    def _wins(self) -> list[Win]:
        return [
            Win(winner, side, battle)
            for battle in self._fought
            for winner in winners_of(battle)[:1]
            for side in self._results.sides(battle)
            if side not in winners_of(battle) and winner in self._state.seats
        ]

    def _greatest_upset(self) -> Win | None:
        was = self.table.was

        def gap(win: Win) -> int:
            return was[win.winner] - was[win.loser] if {win.winner, win.loser} <= {*was} else 0

        return max((win for win in self._wins() if gap(win) >= _UPSET), key=gap, default=None)

    def _is_reader(self, side: str) -> bool:
        return side == self._reader != ""

    def _is_own(self, battle: Piece) -> bool:
        return self._reader in self._results.sides(battle)

    def _ending(self) -> list[str]:
        winners = listed([self._name(side) for side in self._state.winners or ()])
        won = f"Victory goes to {winners}" if winners else "Nobody wins"
        return [self._state.ending or "The campaign is over", won] * self._has_ended

    def _told(self, battles: list[Piece], reader: str) -> list[str]:
        """Of too many, the latest are told, and of those the nearest to the top of the table."""
        results, places = self._results, self.table.places

        def interest(battle: Piece) -> tuple[bool, int, int]:
            if self._upset and battle is self._upset.battle:
                return False, -self._state.round, -1
            ranks = (places[side].rank for side in results.sides(battle) if side in places)
            return battle[BYE], -self._found.results[battle.id], min(ranks, default=0)

        chosen = {battle.id for battle in sorted(battles, key=interest)[:_MOST_RESULTS]}
        told = []
        for battle in (each for each in battles if each.id in chosen):
            told.append(results.told(battle, reader))
            if (
                len(battles) <= _MOST_RESULTS // 2
                and (remark := results.remark(battle)) not in told
            ):
                told.append(remark)
        return [*told, *_more(len(battles) - len(chosen), "result")]

    def _warriors(self, kind: Happening, *, own: bool) -> list[Piece]:
        """Leaders come first. Nothing more is said of the dead."""
        state, befell = self._state, self._found.befell
        ids = [id for each, id in befell if each == kind]
        ids = [id for id in ids if kind == "death" or ("death", id) not in befell]
        pieces = filter(None, (state.piece_ever(id) for id in ids))
        found = [each for each in pieces if self._is_reader(each.side) == own]
        return sorted(found, key=lambda each: each.group != LEADER)

    def _of_warriors(self, *kinds: Happening, own: bool = False) -> list[str]:
        """A sentence for each side, or for each of the reader's own warriors."""
        sides: dict[str, dict[str, list[str]]] = {}
        for kind in kinds:
            for each in self._warriors(kind, own=own):
                said = sides.setdefault(each.side, {}).setdefault(each.id, [])
                said += self._found.befell[kind, each.id].values()
        most = _MOST_RESULTS if own else max(2, _MOST_RESULTS // max(1, len(sides)))
        sentences, left_out = [], sum(map(len, sides.values()))
        for side, warriors in list(sides.items())[:_MOST_SENTENCES]:
            told = [(self._name(id), said) for id, said in list(warriors.items())[:most]]
            left_out -= len(told)
            if own or not side:
                sentences += _clauses(told)
            elif len(told) == 1:
                sentences += _clauses([(f"{told[0][0]} ({self._name(side)})", told[0][1])])
            else:
                *first, last = _clauses(told)
                clauses = ", ".join([*first, f"and {last}" if first else last])
                sentences.append(f"For {self._name(side)}, {clauses}")
        return [*sentences, *[f"The chronicle tells of {left_out} more"] * bool(left_out)]

    def _losses(self) -> list[str]:
        losses = [each for each in self._found.losses.most_common() if not self._is_reader(each[0])]
        if not losses:
            return []
        (worst, most), rest = losses[0], losses[1:]
        if len(losses) > _MOST_LOSERS:
            total, is_alone = sum(n for _, n in losses), most > rest[0][1]
            hardest = f", {most} of them by {self._name(worst)}" * is_alone
            return [f"{total} figures were lost{' by others' * bool(self._reader)}{hardest}"]
        parts = [f"{self._name(worst) or 'The enemy'} lost {plural(most, 'figure')}"]
        parts += [f"{self._name(side) or 'the enemy'} {n}" for side, n in rest]
        return [listed(parts)]

    def _land(self, *, own: bool = False) -> list[str]:
        def name(side: str) -> str:
            return "you" if self._is_reader(side) else self._name(side)

        sentences = [
            f"{name(to)} took {some_of(names)}" + f" from {name(was)}" * bool(was)
            if to
            else f"{name(was)} lost {some_of(names)}"
            for to, was, names in self._handovers
            if (self._is_reader(to) or self._is_reader(was)) == own
        ]
        return _few(sentences, "change")

    def _stores(self, seat: str, has: str) -> list[str]:
        """The resources that the ruleset puts first, if any of them has changed."""
        ruleset, state, labels = self._sight.ruleset, self._state, self._sight.labels
        own, parts, has_changed = holders(state).get(seat, []), [], False
        for id in ruleset.headline(ruleset.board(state)) if ruleset else ():
            was, now = (
                sum(each.counts.get(holder, {}).get(id, 0) for holder in own)
                for each in (self._found.before, state)
            )
            move = f" ({'up' if now > was else 'down'} {abs(now - was)})" * (now != was)
            parts += [f"{now} {called(labels, id)}{move}"] * bool(now or was)
            has_changed |= now != was
        return [f"{has} {listed(parts[:_MOST_SENTENCES])}"] * has_changed

    def _to_come(self, *, own: bool) -> list[str]:
        battles = self._unreported(own=own, sent_in=False)
        return [self._results.fixture(self._found.latest, each, self._reader) for each in battles]

    def _to_be_confirmed(self, *, own: bool) -> list[str]:
        names = [mid_sentence(each.name) for each in self._unreported(own=own, sent_in=True)]
        results, have = ("results", "have") if names[1:] else ("result", "has")
        text = f"The {results} of {some_of(names)} {have} been sent in"
        return [f"{text}, and will count once confirmed"] if names else []

    def _unreported(self, *, own: bool, sent_in: bool) -> list[Piece]:
        """One whose result has been `sent_in` was fought, and waits for a rival or the umpire."""
        pieces = () if self._found.latest.over else self._found.latest.pieces.values()
        fought = {each.holder for each in pieces if each.group == SUBMISSION}
        waiting = (each for each in pieces if each.group == BATTLE and not each[REPORTED])
        return [b for b in waiting if self._is_own(b) == own and (b.id in fought) == sent_in]


def _handovers(found: Happenings) -> Iterator[Handover]:
    """A holding that went and came back has not changed hands.

    Under fog a reader has only their own side's, so that one which is lost simply goes from sight.
    """
    names: dict[tuple[str, str], list[str]] = {}
    before, after = found.before.pieces, found.after.pieces
    for holding in (each for each in (before | after).values() if each.group == HOLDING):
        old, new = before.get(holding.id), after.get(holding.id)
        was, to = old.side if old else "", new.side if new else ""
        # The fog's lifting shows a rival's places, and takes none.
        is_only_seen = (
            not old and holding.id not in found.after.hidden and holding.id not in found.placed
        )
        if to != was and not is_only_seen:
            names.setdefault((to, was), []).append(holding.name)
    return (Handover(to, was, held) for (to, was), held in names.items())


def _clauses(warriors: list[tuple[str, list[str]]]) -> list[str]:
    """Those of whom one same thing is said share a clause, where "is" can simply become "are"."""
    alike: dict[tuple[str, int], list[str]] = {}
    for n, (name, said) in enumerate(warriors):
        can_share = len(said) == 1 and said[0].startswith("is ")
        alike.setdefault((listed(said[-3:]), -1 if can_share else n), []).append(name)
    return [
        f"{listed(names)} {words.replace('is', 'are', 1) if names[1:] else words}"
        for (words, _), names in alike.items()
    ]


def _few(sentences: list[str], noun: str) -> list[str]:
    """The latest of them, each once."""
    distinct = list(dict.fromkeys(filter(None, sentences)))
    return [*distinct[-_MOST_SENTENCES:], *_more(len(distinct) - _MOST_SENTENCES, noun)]


def _more(count: int, noun: str) -> list[str]:
    return [f"The chronicle has {plural(count, f'more {noun}')}"] * (count > 0)


def _paragraph(section: Section, title: str, sentences: Iterable[str]) -> list[Paragraph]:
    parts = []
    for sentence in filter(None, (" ".join(each.split()) for each in sentences)):
        if len(sentence) > _LONGEST_SENTENCE:
            sentence = f"{sentence[:_LONGEST_SENTENCE]}…"
        parts.append(capital(sentence) + "." * (sentence[-1] not in ".!?…”"))
    return [Paragraph(section, title, " ".join(parts))] * bool(parts)
