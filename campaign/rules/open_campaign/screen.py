"""Who sees each piece, value and order, by the file's `seen_by` keys."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from battles.effects import SeenBy
from battles.engine import BATTLE, GAME, BattleReport, Input, Json, Piece
from battles.engine.log import events as e
from battles.engine.log.marks import TEAM
from battles.engine.log.screen import Audience, Screen
from battles.engine.log.state import State
from campaign.kit import FATE, FIGURES
from campaign.kit.audiences import audience, narrowest
from campaign.kit.club.inputs import AddSeat
from campaign.kit.club.marks import CAPTOR, HOLDING
from campaign.kit.effects.places import places_in
from campaign.kit.formulas.kinds import IN_A_BATTLE
from campaign.kit.formulas.readers import secrecy_of
from campaign.kit.formulas.world import SEAT_CARD
from campaign.kit.marks import BRIEFING, FOUGHT, LOST, PRESENT, SEATS
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.books.changes import captor_of
from campaign.rules.open_campaign.books.inputs import Entry, RollForWarrior
from campaign.rules.open_campaign.file.open_part import open_part
from campaign.rules.open_campaign.file.scenario import OpenCampaign
from campaign.rules.open_campaign.formulas.vocabulary import lists_picked_from, vocabulary_of
from campaign.rules.open_campaign.marks import CARD, DID, FACE, GOES_AS
from campaign.rules.open_campaign.theatre import secrets
from campaign.rules.open_campaign.theatre.marks import LOOKING, MET, UMPIRED

_MEMBERS = ("unit", "leader")
# The rules' own notes on the game. They name pieces, cards and values, and no form reads them.
_WORKINGS = ("_effects", "_agenda", "_subjects", "_discards", "_true.", "_set_off.")
# A battle's marks that list pieces.
_LISTS = [mark.name for mark in (PRESENT, FOUGHT, LOST, GOES_AS, MET)]


class FileScreen(Screen):
    """It is false for a file with no secrets, whose events are then not screened at all."""

    def __init__(self, file: OpenCampaign) -> None:
        self.file, self.rosters = file, file.options.rosters
        effects = [effect for _, effect in places_in(file).every.values()]
        deeds = _narrowest_of(file.actions.values(), file.tables.values(), effects)
        self.stores = _narrowest_of(file.goods.values())
        # Whether any effects happen out of sight.
        self.has_secret_deeds = narrowest([self.rosters, deeds]) != "all"
        values = _narrowest_of(file.goods.values(), file.fields.values(), file.decks.values())
        self._hides = self.has_secret_deeds or values != "all" or file.map is not None
        self.has_fog = bool(file.map and file.map.has_fog)

    def __bool__(self) -> bool:
        return self._hides

    def of_piece(self, state: State, piece: Piece, told: Audience) -> Audience:
        if piece.group in _MEMBERS:
            return audience(state, self.rosters, piece.side, captor_of(piece))
        if self.file.map and secrets.is_on_the_map(piece):
            return audience(state, self.file.map.armies_seen_by, piece.side)
        return None if piece.group in (HOLDING, BATTLE, SEAT_CARD, GAME) else told

    def of_mark(self, state: State, piece: Piece, mark: str, told: Audience) -> Audience:
        name, _, seat = mark.partition(".")
        if (column := self.file.fields.get(name)) and piece.group in column.groups:
            return audience(state, column.seen_by, piece.side, *piece[SEATS])
        if self.file.map and secrets.is_the_maps(piece, mark):
            return secrets.of_mark(self.file.map, state, piece, mark)
        if piece.id == GAME and self and mark.startswith(_WORKINGS):
            return []
        if piece.id == GAME and self and DID.covers(mark):
            return [seat]
        if piece.group == BATTLE and mark in _LISTS:
            return None if self.rosters == "all" else []
        if piece.group == BATTLE and BRIEFING.covers(mark):
            return audience(state, self.briefings.get(piece.kind), seat)
        if piece.group == CARD and mark == FACE.name and piece.kind in self.file.decks:
            return audience(state, self.file.decks[piece.kind].seen_by, piece.side)
        return None if piece.group in (*_MEMBERS, HOLDING, BATTLE, SEAT_CARD, GAME) else told

    def of_count(self, state: State, holder: str, resource: str) -> Audience:
        level = self.rosters if resource == FIGURES.name else self._of_goods(resource)
        return audience(state, level, holder)

    def of_order(self, state: State, seat: str, order: Input) -> Audience:
        if not self:
            return None
        match order:
            case i.Do(action=id):
                level = self.actions.get(id, "all")
            case i.Buy(thing=id) | i.Sell(thing=id) | i.Drop(thing=id):
                level = self._of_goods(id)
            case i.Equip(thing=id) | i.Stow(thing=id):
                level = narrowest([self.rosters, self._of_goods(id)])
            case i.Hire() | i.Reinforce() | i.Dismiss() | RollForWarrior():
                level = self.rosters
            case Entry():
                level = self.books
            case _:
                level = secrets.of_order(self.file.map, order) if self.file.map else "all"
        return audience(state, level, seat)

    def hides(self, kind: type[Input]) -> bool:
        if issubclass(kind, BattleReport | i.MySide):
            earned = (each.seen_by for each in self.file.fields.values() if each.aftermath)
            loot = None if self.file.options.books == "closed" else self.stores
            return narrowest([self.rosters, loot, *earned]) != "all"
        if kind in (i.Play, AddSeat):
            return (self.rosters if kind is i.Play else self.stores) != "all"
        return kind.secret

    def rule_for(self, audience: list[str]) -> str:
        whose = ("umpires", "own", "shared")[min(len(audience), 2)]
        return f"campaign.{whose}-secrets"

    def moves_secrets(self, mark: str) -> bool:
        return mark in ("side", CAPTOR.name, FATE.name, SEATS.name) or TEAM.covers(mark)

    def has_heard_of(self, state: State, seat: str, id: str) -> bool:
        return self.file.map is not None and secrets.has_heard_of(self.file.map, state, seat, id)

    def hides_battles(self, state: State) -> bool:
        return self.has_fog and not state.closed

    def blinds_the_umpire(self, state: State, battle: Piece | None = None) -> bool:
        plays = self.has_fog and self.file.map is not None and self.file.map.umpire_plays
        return plays and not (
            state.over or state.pieces[GAME][LOOKING] or (battle and battle[UMPIRED])
        )

    def open_part(self, scenario: Json) -> Json:
        return open_part(self.file, scenario)

    def sift(self, state: State, event: e.AnyEvent) -> Iterator[e.AnyEvent]:
        """Each seat is told of those pieces in a battle's list that it sees."""
        if isinstance(event, e.Marked) and event.mark in _LISTS and self.rosters != "all":
            yield replace(event, seen_by=None, value=_only(event.value, []))
            for seat in state.seats:
                if own := [id for id in event.value or () if seat in state.hidden.get(id, ())]:
                    yield replace(event, seen_by=[seat], value=_only(event.value, own))
        if isinstance(event, e.Mustered) and self.has_fog:
            event = replace(event, words_for=[])
        yield from super().sift(state, event)

    def _of_goods(self, id: str) -> SeenBy:
        return self.file.goods[id].seen_by if id in self.file.goods else "all"

    @cached_property
    def books(self) -> SeenBy:
        """An entry in a force's own books may name any secret that its player sees."""
        fields = (each for each in self.file.fields.values() if each.seen_by != "umpire")
        own = (each for each in fields if {*each.groups} & {*_MEMBERS})
        return narrowest([self.rosters, _narrowest_of(own, self.file.players_goods.values())])

    @cached_property
    def briefings(self) -> dict[str, SeenBy]:
        """A briefing is as secret as whatever it reads."""
        language = vocabulary_of(self.file).language
        return {
            id: secrecy_of(language.in_braces(battle.briefing, IN_A_BATTLE))
            for id, battle in self.file.battles.items()
        }

    @cached_property
    def actions(self) -> dict[str, SeenBy]:
        """An order is at least as secret as the lists that it picks from."""
        language = vocabulary_of(self.file).language
        return {
            id: narrowest([it.seen_by, secrecy_of(dict(lists_picked_from(language, it)).values())])
            for id, it in self.file.actions.items()
        }


def _narrowest_of(*tables: Iterable[Any]) -> SeenBy:
    return narrowest(entry.seen_by for table in tables for entry in table)


def _only(listed: Any, ids: list[str]) -> Any:
    if isinstance(listed, dict):
        return {id: listed[id] for id in ids}
    return listed if listed is None else ids


def screen_of(file: OpenCampaign) -> FileScreen:
    screen = file.secrecy_screen
    assert isinstance(screen, FileScreen)
    return screen
