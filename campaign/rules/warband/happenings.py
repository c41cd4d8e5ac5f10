"""What effects mean here. They run in a warband's own lane, as secretly as its other rolls."""

from typing import Any

from battles.engine import BATTLE as BATTLE_GROUP
from battles.engine import Piece, listed, spoken
from battles.engine.play.settable import MOST_HELD
from battles.warriors import STAT_LINE
from campaign.kit import figures
from campaign.kit.effects.host import Host
from campaign.kit.effects.running import next_effect
from campaign.kit.formulas.kinds import BATTLE, PIECE, SEAT, THING
from campaign.kit.formulas.names import Bound, Failure, Type
from campaign.kit.formulas.world import World
from campaign.rules.warband import band, changes, water
from campaign.rules.warband.band import FORCES, LEDGER, WarbandBoard, WarbandTable, privately
from campaign.rules.warband.battles import BATTLES
from campaign.rules.warband.marks import (
    CAPTURED,
    FIELDED,
    FIGURES,
    GEAR,
    MISSES,
    OWED,
    PROFILE,
    SHEETS_OPEN,
    TO_DO,
    XP,
)
from campaign.rules.warband.prices import (
    MOST_ITEMS,
    MOST_WORDS,
    Recruit,
    line_of,
    price,
    why_too_many,
    with_free_dagger,
)
from campaign.rules.warband.recruiting import take_on
from campaign.rules.warband.scenario import Campaign
from campaign.rules.warband.vocabulary import FATES, LISTS, NUMBERS, SKILLS_TO_PICK

_LONGEST = 110
_MOST_TO_PICK = 20
_MOST_COUNTED = 1000


def take_effect(t: WarbandTable, game: Piece) -> None:
    next_effect(t, Happenings(t, t.lane))


def names_for(warrior: Piece) -> dict[str, Bound]:
    return {"it": Bound(PIECE, warrior.id)}


def names_after(board: WarbandBoard, seat: str, battle: Piece | None = None) -> dict[str, Bound]:
    """Those of a battle, or else of the one whose aftermath the warband is going through."""
    owed = (b for b in board.pieces(BATTLE_GROUP) if any(step.seat == seat for step in b[TO_DO]))
    if battle := battle or next(owed, None):
        return WarbandWorld(board).in_battle(battle, seat)
    return {"rival": Bound(SEAT, None), "battle": Bound(BATTLE, None)}


class WarbandWorld(World):
    def __init__(self, board: WarbandBoard) -> None:
        super().__init__(board, BATTLES, board.scenario.vocabulary.language)

    def words(self, type: Type, value: Any) -> str:
        is_gear = type is THING and value
        return band.item_name(self.board, value) if is_gear else super().words(type, value)

    def fit(self, seat: str) -> list[Piece]:
        return [w for w in band.warriors(self.board, seat) if not (w[CAPTURED] or w[MISSES])]

    def warriors(self, seat: str, on: str) -> list[Piece]:
        """Those whom one of the words for `on` means."""
        groups = {"heroes": band.HERO, "henchmen": band.HENCHMEN}
        everyone = band.warriors(self.board, seat)
        return [w for w in everyone if on in ("warriors", w.kind) or groups.get(on) == w.group]

    def size(self, seat: str) -> int:
        return band.size(self.board, seat)

    def rating(self, seat: str) -> int:
        return band.rating(self.board, seat)

    def fate(self, id: str) -> str:
        warrior = self.board.find(id)
        return "dead" if warrior is None else "captured" if warrior[CAPTURED] else "survived"

    def fielded(self, battle: str) -> list[str]:
        return list(self.piece(battle)[FIELDED[battle.partition(" ")[2]]])

    def price_of(self, item: str) -> int:
        return price(self.board.scenario, item)


class Happenings(Host[Campaign]):
    """A change is seen by the warband that it befalls, even if another's roll brought it about."""

    def __init__(self, board: WarbandBoard, lane: str) -> None:
        super().__init__(board, board.scenario.vocabulary)
        self.lane = lane

    def world(self) -> WarbandWorld:
        return WarbandWorld(self.board)

    def can_answer(self, seat: str) -> bool:
        """A rival could not see a secret question, so the umpire answers for it."""
        return (seat == self.lane or self.board.game[SHEETS_OPEN]) and super().can_answer(seat)

    def name(self, id: str) -> str:
        words = {**STAT_LINE, XP.name: "XP", MISSES.name: "battles to miss"}
        return words.get(id) or spoken(band.item_name(self.board, id))

    def held(self, seat: str, resource: str) -> int:
        return self.board.balance(seat, resource)

    def room(self, seat: str, resource: str) -> int:
        is_water = resource == "water"
        return water.room(self.board, seat) if is_water else MOST_HELD - self.held(seat, resource)

    def book(self, t: WarbandTable, seat: str, resource: str, change: int, why: str) -> None:
        with privately(t, seat):
            LEDGER.book(t, seat, resource, min(change, self.room(seat, resource)), why)

    def targets(self, seat: str, on: str) -> list[Piece]:
        return self.world().warriors(seat, on)

    def _number(self, warrior: Piece, number: str) -> int:
        if number == SKILLS_TO_PICK:
            return warrior[OWED].count("skill")
        return figures(warrior) if number == FIGURES.name else warrior[NUMBERS[number]]

    def _most(self, warrior: Piece, number: str) -> int:
        scenario, is_hero = self.board.scenario, band.is_hero(warrior)
        if number in PROFILE:
            return scenario.maximum[number]
        if number == FIGURES.name:
            room = scenario.limits.most - band.size(self.board, warrior.side)
            return 1 if is_hero else min(scenario.limits.group, figures(warrior) + room)
        if number == SKILLS_TO_PICK:
            return _MOST_TO_PICK if is_hero else 0
        return _MOST_COUNTED if number != XP.name or band.learns(warrior) else 0

    def _within_limits(self, warrior: Piece, number: str, by: int) -> int:
        """One who is past a limit already stays so."""
        now = self._number(warrior, number)
        return max(-now, min(by, max(0, self._most(warrior, number) - now)))

    def can_change(self, piece: Piece, number: str, *, gaining: bool) -> bool:
        return bool(self._within_limits(piece, number, 1 if gaining else -1))

    def change(self, t: WarbandTable, piece: Piece, number: str, by: int, why: str) -> None:
        if not (by := self._within_limits(piece, number, by)):
            return
        with privately(t, piece.side):
            if number in PROFILE:
                changes.change_characteristic(t, piece, number, by)
            elif number != FIGURES.name:
                _COUNTS[number](t, piece, by)
            elif by > 0:
                FORCES.gain(t, piece, by, why)
            else:
                FORCES.lose(t, piece, -by, why, last="is dead")

    def has(self, piece: Piece, field: str) -> bool:
        return field != "skills" or band.is_hero(piece)

    def items(self, piece: Piece, field: str) -> list[str] | None:
        return piece.items(field) if self.has(piece, field) else None

    def set(self, t: WarbandTable, piece: Piece, field: str, value: Any, why: str) -> None:
        with privately(t, piece.side):
            if isinstance(value, int):
                self.change(t, piece, field, value - self._number(piece, field), why)
            elif isinstance(value, list):
                self._set_list(t, piece, field, value)
            elif field == "fate":
                _set_fate(t, piece, value)
            elif name := value.strip()[:_LONGEST]:
                t.mark(piece, "name", name)
                t.note(f"{piece.name} is now called {name}.")
            else:
                raise Failure("gives a blank name")

    def _set_list(self, t: WarbandTable, warrior: Piece, field: str, items: list[str]) -> None:
        mark, most = (GEAR, MOST_ITEMS) if field == GEAR.name else (LISTS[field], MOST_WORDS)
        was, now = warrior[mark], [each for item in items if (each := item.strip()[:_LONGEST])]
        if len(now) > most:
            raise Failure(f"makes a list of more than {most} items")
        told = [
            f"{verb} {listed(names)}"
            for verb, some, others in (("gains", now, was), ("loses", was, now))
            if (names := [self.name(each) for each in dict.fromkeys(some) if each not in others])
        ]
        t.set(warrior, mark, now, ", and ".join(told))

    def why_not_recruited(self, seat: str, kind: str) -> str:
        scenario = self.board.scenario
        lines = [*band.lines(self.board, seat), line_of(scenario, Recruit(kind=kind))]
        return why_too_many(scenario, lines).removesuffix(".")

    def recruit(self, t: WarbandTable, seat: str, kind: str, name: str, why: str) -> Piece:
        gear = with_free_dagger(t.scenario, [])
        recruit = Recruit(kind=kind, name=name.strip()[:_LONGEST] or None, gear=gear)
        with privately(t, seat):
            return take_on(t, seat, recruit, paid=False)


_COUNTS = {
    XP.name: changes.change_experience,
    MISSES.name: changes.change_misses,
    SKILLS_TO_PICK: changes.change_skills_to_pick,
}


def _set_fate(t: WarbandTable, warrior: Piece, fate: str) -> None:
    if fate not in FATES:
        raise Failure(f"gives {fate!r}, where a fate is {listed(list(FATES), 'or')}")
    if fate == "dead":
        changes.kill(t, warrior)
    elif fate == "survived":
        t.set(warrior, CAPTURED, None, "is set free")
    elif not warrior[CAPTURED]:
        changes.capture(t, warrior)
