"""What the file's effects mean here."""

from collections.abc import Mapping
from typing import Any, cast

from battles.effects import Effect, SeenBy
from battles.engine import GAME, Fate, Piece, card_kind, listed, plural, spoken
from battles.engine.play.agenda import in_lane
from campaign.kit import FATE, FIGURES, figures, members
from campaign.kit.audiences import audience
from campaign.kit.effects.host import Drawn, Host, why_idle
from campaign.kit.formulas.kinds import HELD
from campaign.kit.formulas.names import Kind
from campaign.kit.marks import GEAR
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.effects import hands, setting
from campaign.rules.open_campaign.fighting.fielding import brief_again, open_battle
from campaign.rules.open_campaign.file.scenario import (
    Action,
    CampaignBoard,
    CampaignTable,
    OpenCampaign,
)
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.formulas.vocabulary import vocabulary_of
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marks import SUBJECTS
from campaign.rules.open_campaign.rounds import statuses
from campaign.rules.open_campaign.rounds.stores import STORES, space
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.armies import map_of
from campaign.rules.open_campaign.theatre.marks import STOCK, SUPPLY
from campaign.rules.open_campaign.theatre.names import AN_ARMY


class Happenings(Host[OpenCampaign]):
    """In one lane. With `paid`, it looks at the stores as they will be once that has been paid."""

    def __init__(self, board: CampaignBoard, lane: str, paid: Mapping[str, int] = {}) -> None:
        super().__init__(board, vocabulary_of(board.scenario))
        self.lane = lane
        self.paid = paid

    def world(self) -> CampaignWorld:
        return CampaignWorld(self.board).consulting()

    @property
    def rosters_seen_by(self) -> SeenBy:
        return self.board.scenario.options.rosters

    def kind_seen_by(self, kind: Kind) -> SeenBy:
        is_on_the_map = kind in (AN_ARMY, HELD)
        return map_of(self.board).armies_seen_by if is_on_the_map else super().kind_seen_by(kind)

    def deck_seen_by(self, deck: str) -> SeenBy:
        return self.board.scenario.decks[deck].seen_by

    def name(self, id: str) -> str:
        file = self.board.scenario
        known = file.goods.get(id) or file.fields.get(id) or file.statuses.get(id)
        return known.name if known else spoken(id)

    def about(self, seat: str) -> Piece | None:
        return next(iter(self.targets(seat, "leader")), None)

    def held(self, seat: str, resource: str) -> int:
        return max(0, self.board.balance(seat, resource) - self.paid.get(resource, 0))

    def room(self, seat: str, resource: str) -> int:
        return space(self.board, seat, resource) + self.paid.get(resource, 0)

    def targets(self, seat: str, on: str) -> list[Piece]:
        everyone, force = members(self.board, seat), forces.force(self.board, seat)
        subjects = self.board.game[in_lane(SUBJECTS, self.lane)].get(on, ())
        groups = {
            "all": force,
            "units": [piece for piece in force if piece.group == "unit"],
            "leaders": [piece for piece in force if piece.group == "leader"],
            "fought": [piece for piece in force if piece.id in subjects],
            "leader": [piece for piece in everyone if piece.id in subjects],
            "captives": [piece for piece in everyone if piece[FATE] == "captured"],
        }
        return groups.get(on, [piece for piece in force if piece.kind == on])

    def can_change(self, piece: Piece, number: str, *, gaining: bool) -> bool:
        if number in self.board.scenario.statuses:
            return statuses.can_change(self.board, piece, number, gaining=gaining)
        if number != FIGURES.name and number not in self.board.scenario.fields:
            # Only a depot has a stock. Any other name is a field that a house rule has taken out.
            is_supply = bool(map_of(self.board).supply) and number in (SUPPLY.name, STOCK.name)
            return is_supply and number in piece.marks and (gaining or piece.marks[number] > 0)
        if number != FIGURES.name:
            return forces.field_change(self.board, piece, number, 1 if gaining else -1) != 0
        if piece.group == "leader":
            return not gaining and piece[FATE] != "dead"
        return bool(forces.missing(piece) if gaining else figures(piece))

    def can_mark(self, piece: Piece, effect: Effect) -> bool:
        name = (effect.mark or "").partition(".")[0]
        if name == FATE.name:
            return piece.group == "leader" and piece[FATE] != effect.value
        column = self.board.scenario.fields.get(name) if effect.on else None
        return (not column or column.is_for(piece.group)) and super().can_mark(piece, effect)

    def has_cards(self, deck: str) -> bool:
        known = self.board.scenario.decks.get(deck)
        return known is not None and any(card.copies for card in known.cards.values())

    def why_not_fought(self, seat: str, battle: str) -> str:
        board, most = self.board, self.board.scenario.options.battles_a_turn
        if (card := board.scenario.battles.get(battle)) is None:
            return f"there is no battle {battle!r}"
        if sum(each.side == seat for each in BATTLES.of_round(board)) < most:
            return ""
        brought = (
            f"{board.name(seat)} has brought {plural(most, 'battle')} this {board.state.round_name}"
        )
        return f"{brought}, so {card.name} is not fought"

    def book(self, t: CampaignTable, seat: str, resource: str, change: int, why: str) -> None:
        STORES.book(t, seat, resource, change, why)

    def change(self, t: CampaignTable, piece: Piece, number: str, by: int, why: str) -> None:
        if number in t.scenario.statuses:
            statuses.change(t, piece, number, by, why)
        elif number == FIGURES.name:
            forces.change_figures(t, piece, by, why)
        elif number not in t.scenario.fields:
            setting.set_value(t, piece, number, piece.marks.get(number, 0) + by, why)
        else:
            forces.add_to_field(t, piece, number, by, why)

    def mark(self, t: CampaignTable, piece: Piece, effect: Effect, why: str) -> None:
        if effect.mark == FATE.name:
            FORCES.set_fate(t, piece, cast(Fate, effect.value), why)
            return
        super().mark(t, piece, effect, why)
        if piece.id == GAME and t.lane in t.seats:
            brief_again(t)

    def draw(self, t: CampaignTable, seat: str, deck: str) -> Drawn | None:
        if not (id := card_kind(hands.draw(t, seat, deck) or "")):
            return None
        return Drawn(t.scenario.decks[deck].cards[id], f"decks.{deck}.cards.{id}", "campaign.decks")

    def keep(self, t: CampaignTable, seat: str, deck: str) -> None:
        with t.run.hidden_from_all_but(audience(t.state, self.deck_seen_by(deck), seat)):
            copy = hands.draw(t, seat, deck)
        if copy:
            hands.keep(t, seat, deck, copy)

    def discard(self, t: CampaignTable, seat: str, card: str) -> None:
        hands.throw_away(t, seat, card)

    def fight(self, t: CampaignTable, seat: str, battle: str) -> None:
        open_battle(t, seat, battle)

    def has(self, piece: Piece, field: str) -> bool:
        return field not in self.board.scenario.fields or field in forces.columns(self.board, piece)

    def items(self, piece: Piece, field: str) -> list[str] | None:
        if field == GEAR.name:
            return piece[GEAR]
        return forces.stored(self.board, piece, field) if self.has(piece, field) else None

    def set(self, t: CampaignTable, piece: Piece, field: str, value: Any, why: str) -> None:
        if field not in t.scenario.statuses:
            setting.set_value(t, piece, field, value, why)
        elif statuses.can_change(t, piece, field, gaining=bool(value)):
            statuses.change(t, piece, field, 1 if value else -1, why)

    def why_not_recruited(self, seat: str, kind: str) -> str:
        return forces.why_no_more(self.board, seat, kind)

    def recruit(self, t: CampaignTable, seat: str, kind: str, name: str, why: str) -> Piece:
        piece = forces.newcomer(t, seat, kind, name.strip()[:120])
        piece = FORCES.join(t, piece, f"joins {t.name(seat)} ({why})", why)
        while blank := forces.first_blank(t, [t.now(piece)]):
            forces.fill_in(t, *blank)
        return t.now(piece)

    def give(self, t: CampaignTable, piece: Piece, to: str | None, why: str) -> str:
        return setting.give(t, piece, to, why)

    def remove(self, t: CampaignTable, piece: Piece, why: str) -> None:
        FORCES.leave(t, piece, f"is gone ({why})", why)


def why_in_vain(board: CampaignBoard, seat: str, action: Action, cost: Mapping[str, int]) -> str:
    """Why none of an action's effects would do anything. One with no effects is the umpire's."""
    host = Happenings(board, seat, cost)
    umpires = board.scenario.kept_from_players
    if any(not umpires.isdisjoint((e.gain, e.lose, e.mark, e.unless)) for e in action.effects):
        return ""
    reasons = ["" if effect.else_ else why_idle(host, effect, seat) for effect in action.effects]
    if not (reasons and all(reasons)):
        return ""
    return f"{action.name} would come to nothing: {listed(list(dict.fromkeys(reasons)))}."
