"""The map as a reader knows it, to be drawn and told. It says no more than their sheets do."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from battles.engine import UMPIRE, Json, Piece, capital, listed, plural, suggestion
from battles.engine.kit.musters import BATTLE
from battles.engine.log.events import AnyEvent, Counted, Marked, Noted
from battles.engine.log.marks import TEAM
from battles.engine.log.state import State
from battles.engine.play.atlas import (
    ArmySeen,
    BattleSeen,
    GroundPlan,
    PlaceHeld,
    Situation,
    Topic,
    Way,
)
from battles.engine.schema.errors import Refused
from campaign.kit.marks import FIGURES, NOTE, REPORTED, TURN
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marching import sheets
from campaign.rules.open_campaign.marching.routes import turns_for, way_for
from campaign.rules.open_campaign.marching.watching import Lookouts
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.marks import AT, WAY, WHERE

_MOST_PLACES_PASSED = 4
# An order may be changed many times, and the map shows the one that stands, so none is reported.
_TOPICS: dict[str, Topic] = {
    "map.couriers": "messages",
    "map.umpire": "messages",
    "map.meetings": "battles",
    "map.settling": "battles",
    "campaign.result": "battles",
    "map.retreat": "battles",
    "map.fog": "sightings",
    "map.control": "sightings",
    "map.marching": "marches",
    "map.armies": "marches",
    "map.supply": "supply",
    "map.convoys": "supply",
}


def atlas_of(board: CampaignBoard) -> "CampaignAtlas | None":
    return CampaignAtlas(board) if board.scenario.map else None


class CampaignAtlas:
    def __init__(self, board: CampaignBoard) -> None:
        self.board, self.world = board, CampaignWorld(board)
        self.theatre, self.keys = self.world.theatre, self.world.theatre.keys
        self.spot_name, self.turn = self.keys.ground.name, board.state.round_name

    def ground(self) -> GroundPlan:
        return self.keys.plan

    def topic_of(self, event: AnyEvent) -> Topic | None:
        """The ledger would tell a loss twice, and a result's own note does not name its battle."""
        topic = _TOPICS.get(event.rule)
        match event:
            case Counted(resource="figures" | "wins"):
                return None
            case Noted(rule="campaign.result") if event.text in self._results_notes:
                return None
            case Marked(mark=FIGURES.name) if topic == "supply":
                return "hunger"
        return topic

    @cached_property
    def _results_notes(self) -> set[str]:
        return {battle[NOTE] for battle in self.board.ever(BATTLE)}

    def marched(self, event: AnyEvent, state: State) -> dict[str, list[str]]:
        """An army's way is shortened only after it has been moved."""
        match event:
            case Marked(rule="map.marching", mark=AT.name, value=end):
                way = list(state.pieces[event.piece][WAY])
                return {event.piece: way[: way.index(end) + 1]} if end in way else {}
        return {}

    def situation(self) -> Situation:
        """A battle stays on the map until the end of the turn after its own, or its result."""
        board, has = self.board, self.keys.ground.has
        battles = (each for each in board.pieces(BATTLE) if each[WHERE] and has(each[WHERE][0]))
        return Situation(
            armies=[self._army(row) for row in sheets.armies(board) if has(row["place"])],
            places=[self._place(row) for row in sheets.places(board)],
            battles=[
                self._battle(battle)
                for battle in battles
                if not battle[REPORTED] or battle[TURN] >= board.round - 1
            ],
            in_sight=self._in_sight(),
            teams={seat: team for seat in board.seats if (team := board.game[TEAM[seat]])},
        )

    def way(self, army: str, to: str, via: Sequence[str]) -> Way:
        reader, armies = self.board.reader, self.theatre.armies
        own = {id: each for id, each in armies.items() if reader in (each.side, UMPIRE)}
        if army not in own:
            who = capital(self.board.name(reader))
            raise Refused(f"{who} has no army {army[:80]!r}.{suggestion(army, own)}")
        spots = way_for(self.keys.ground, own[army], to, via)
        if not spots:
            return Way(spots=[], turns=0, text=f"It stays at {self.spot_name(own[army][AT])}.")
        turns = turns_for(self.world, own[army], spots)
        passed = [self.spot_name(id) for id in spots[:-1] if id in self.keys.places]
        by = f" by {listed(passed)}" if 0 < len(passed) <= _MOST_PLACES_PASSED else ""
        text = f"To {self.spot_name(spots[-1])}{by}: {self._time(turns)}."
        return Way(spots=spots, turns=turns, text=text)

    def _time(self, turns: int | None) -> str:
        return "it cannot get there as things stand" if turns is None else plural(turns, self.turn)

    def _in_sight(self) -> list[str] | None:
        if not self.keys.has_fog or self.board.reader == UMPIRE:
            return None
        lookouts = Lookouts(self.world)
        circle = lookouts.circle_of.get(self.board.reader)
        return sorted(lookouts.watched[circle]) if circle else []

    def _army(self, row: Json) -> ArmySeen:
        is_convoy = row["status"] == "convoy"
        army = self.board.find(row["id"]) if is_convoy else self.theatre.armies.get(row["id"])
        return ArmySeen(
            id=row["id"],
            name=row["name"],
            side=row["side"],
            place=row["place"],
            text=" ".join(self._of_an_army(row)) if army else self._of_a_sighting(row),
            is_garrison=row["status"] == "garrison",
            is_convoy=is_convoy,
            units=row["units"] or [],
            stance=row["stance"],
            way=army[WAY] if army and row["to"] else [],
            supply=row.get("supply"),
            most_supply=row.get("carries"),
            seen=None if army else row["seen"],
            age=row.get("age", 0),
            is_lost=row["status"] == "lost",
        )

    def _of_an_army(self, row: Json) -> Iterator[str]:
        strength = f", {row['strength']} strong" if row["strength"] else ""
        yield f"At {self.spot_name(row['place'])}{strength}."
        if row["battle"]:
            yield "In battle."
        if row["to"] and row["status"] == "convoy":
            going = f"{self.spot_name(row['to'])}: {self._time(row['turns'])}"
            yield f"Bringing {row['supply']} supply to {going}."
        elif row["to"]:
            yield f"Marching to {self.spot_name(row['to'])}: {self._time(row['turns'])}."
        elif row["status"] in ("halted", "garrison"):
            yield "Halted." if row["status"] == "halted" else "A garrison."
        if stance := self.keys.stances.get(row["stance"]):
            yield f"Stance: {stance.name}."
        if row.get("eats"):
            enough = plural(row["supply"] // row["eats"], self.turn)
            lasts = f", enough for {enough}" if row["supply"] >= row["eats"] else ""
            yield f"Supply: {row['supply']} of {row['carries']}{lasts}."
        if row.get("hungry"):
            yield f"Hungry for {plural(row['hungry'], self.turn)}."

    def _of_a_sighting(self, row: Json) -> str:
        whose, where = capital(self.board.name(row["side"])), self.spot_name(row["place"])
        seen = "In sight" if row["status"] == "in sight" else f"Seen {self._when(row)}"
        gone = " It is there no longer." if row["status"] == "lost" else ""
        size = f"about {row['strength']} strong" if row["strength"] else "a convoy"
        return f"{whose}, {size}. {seen} at {where}.{gone}"

    def _when(self, row: Json) -> str:
        return f"{plural(row['age'], self.turn)} ago" if row["age"] else f"this {self.turn}"

    def _place(self, row: Json) -> PlaceHeld:
        given, file = self.keys.places[row["id"]], self.board.scenario
        held = f"Held by {self.board.name(row['side']) if row['side'] else 'nobody'}"
        if row.get("age"):
            held += f" when last seen, {self._when(row)}" if row["seen"] else " at the start"
        pays = listed([f"{n} {file.goods[id].name}" for id, n in given.income.items()])
        stock = "" if row.get("stock") is None else f", with {row['stock']} in stock"
        told = (
            given.cell and f"At {given.cell.upper()}.",
            f"{held}.",
            given.worth != 1 and f"It is worth {given.worth}.",
            pays and f"It pays {pays}.",
            row.get("depot") and f"A depot{stock}.",
            given.about,
        )
        text = " ".join(part for part in told if part)
        return PlaceHeld(id=row["id"], name=row["name"], owner=row["side"], text=text)

    def _battle(self, battle: Piece) -> BattleSeen:
        board, is_over = self.board, battle[REPORTED]
        ends = listed([self.spot_name(id) for id in battle[WHERE]])
        where = f"Between {ends}" if battle[WHERE][1:] else f"At {ends}"
        sides = listed([board.name(seat) for seat in BATTLES.seats(board, battle)])
        winners = listed([board.name(seat) for seat in BATTLES.winners(board, battle)])
        result = f"{capital(winners or 'nobody')} won" if is_over else "It is still to be fought"
        text = f"{where}, with {sides}. {result}."
        place, other_end = battle[WHERE][0], next(iter(battle[WHERE][1:]), None)
        return BattleSeen(
            id=battle.id,
            name=battle.name,
            place=place,
            other_end=other_end,
            is_over=is_over,
            text=text,
        )
