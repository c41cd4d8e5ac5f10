"""The expedition's sheets, and its warnings."""

from battles.engine import BATTLE, Json, Piece, awaited, capital, listed, spoken
from campaign.kit import battle_row, figures
from campaign.rules.expedition import fielding, force
from campaign.rules.expedition.boat import boat_of
from campaign.rules.expedition.force import ExpeditionBoard
from campaign.rules.expedition.hands import CARD, OCCASIONS, face_of
from campaign.rules.expedition.leaders import is_due_at_the_tembe
from campaign.rules.expedition.marking import other_marks
from campaign.rules.expedition.marks import (
    ABOARD,
    AGROUND,
    CARGO,
    DISCIPLINE,
    DRAFTED_FROM,
    FATE,
    HUNGRY,
    JETTY,
    LEADERSHIP,
    LEVIES,
    OPTIONS,
    PAID,
    TERRITORY,
    TRAIT,
    WITH,
)
from campaign.rules.expedition.scenario import SLAVERS, WILKINSON
from campaign.rules.expedition.stores import HONGO, held, room, stores, weight


def roster(board: ExpeditionBoard) -> list[Json]:
    return [
        {
            "id": unit.id,
            "name": unit.name,
            "type": board.scenario.kinds[unit.kind].name,
            "figures": figures(unit),
            "size": force.size(board, unit),
            "discipline": unit.total(DISCIPLINE),
            "why": [f"{n:+} {spoken(why)}" for why, n in unit.modifiers(DISCIPLINE).items()],
            "load": force.load(board, unit) or None,
            "notes": _notes(board, unit),
        }
        for unit in (*force.fighting(board), *force.baggage(board))
    ]


def _notes(board: ExpeditionBoard, unit: Piece) -> list[str]:
    notes = {
        **dict.fromkeys(unit[OPTIONS], True),
        "below half strength": force.is_below_half(board, unit),
        "paid for the next battle": unit[PAID],
        "aboard": unit[ABOARD],
        f"drafted from {board.name(unit[DRAFTED_FROM])}": unit[DRAFTED_FROM],
        **dict.fromkeys(other_marks(unit), True),
    }
    return [note for note, holds in notes.items() if holds]


def baggage(board: ExpeditionBoard) -> list[Json]:
    objects = board.scenario.objects
    return [
        {"id": kind, "name": objects[kind].name, "count": n, "hongo": objects[kind].hongo * n}
        | _if_full(board, places=weight(board, {kind: n}))
        for kind, n in stores(board).items()
    ]


def leaders(board: ExpeditionBoard) -> list[Json]:
    return [
        {
            "id": leader.id,
            "name": leader.name,
            "side": leader.side,
            "type": capital(spoken(leader.kind)),
            "leadership": leader[LEADERSHIP] or None,
            "trait": leader[TRAIT] or None,
            "fate": leader[FATE],
            "at_the_tembe": _at_the_tembe(board, leader),
        }
        | _if_full(board, unit=unit.name if (unit := board.find(leader[WITH])) else None)
        for leader in board.pieces("leader")
    ]


def _at_the_tembe(board: ExpeditionBoard, leader: Piece) -> str | None:
    if leader.side != SLAVERS:
        return None
    if leader[FATE] == "unknown":
        return "perhaps"
    return "yes" if is_due_at_the_tembe(board, leader) else "no"


def battles(board: ExpeditionBoard) -> list[Json]:
    return [battle_row(battle, territory=battle[TERRITORY]) for battle in board.pieces(BATTLE)]


def party(board: ExpeditionBoard) -> list[Json]:
    """The bases that go to the battle in hand, if it is not fought by the whole force."""
    return [
        {
            "id": base.id,
            "name": base.name,
            "side": WILKINSON,
            "type": capital(spoken(base.kind)),
            "figures": base.figures,
            "from": board.name(base.of),
        }
        for battle in awaited(board)
        for base in fielding.party(board, battle)
        if not base.leader
    ]


def hands(board: ExpeditionBoard) -> list[Json]:
    """A seat sees how many cards the other holds, and reads those that it may."""
    return [
        {
            "id": card.id,
            "name": face.name,
            "side": card.side,
            "kept_for": OCCASIONS[face.kept] if face.kept else None,
            "text": face.text or None,
        }
        for card, face in ((card, face_of(board, card)) for card in board.pieces(CARD))
    ]


def _if_full(board: ExpeditionBoard, **columns: object) -> Json:
    """Columns that only the full turn has any use for."""
    return columns if board.scenario.has_full_turn else {}


def labels(board: ExpeditionBoard) -> dict[str, str]:
    """A Sack of Food is counted as food, since that is a word of its name."""
    objects = {
        kind: spoken(kind) if f" {spoken(kind)} " in f" {each.name.lower()} " else each.name
        for kind, each in board.scenario.objects.items()
    }
    marks = {"holds": "table held by", JETTY.name: "at a jetty"}
    return {HONGO: HONGO} | objects | marks


def alerts(board: ExpeditionBoard) -> list[str]:
    rates, mounts = board.scenario.options, bool(force.mounted(board))
    food, forage, ammunition = (held(board, kind) for kind in ("food", "forage", "ammunition"))
    if board.scenario.has_full_turn:
        # This turn's share is still in the baggage until the turn ends.
        food, forage = max(0, food - rates.food_a_turn), max(0, forage - rates.forage_a_turn)
    boat = boat_of(board)
    levies = [u for u in force.units(board) if u[LEVIES] and not u[PAID]]
    missing = [each.name for each in board.pieces("leader") if each[FATE] == "unknown"]
    warnings = {
        "The men are hungry: every unit has -1 Discipline this turn.": board.game[HUNGRY],
        "There is no food for next turn.": not food,
        "The food will last one more turn.": 0 < food <= rates.food_a_turn,
        "There is no forage for next turn.": mounts and not forage,
        "The forage will last one more turn.": mounts and 0 < forage <= rates.forage_a_turn,
        "There is no ammunition for the next battle.": not ammunition,
        "The ammunition will last one more battle.": 0 < ammunition <= rates.ammunition_a_battle,
        "There is too little hongo to keep all the levies.": (
            held(board, HONGO) < len(levies) * board.scenario.prices.levies_pay
        ),
        f"The baggage is overloaded by {-room(board)}.": room(board) < 0,
        "The gunboat is aground.": boat and board.game[AGROUND],
        "The gunboat's supplies wait for a jetty.": boat and board.piece(boat.id)[CARGO],
        f"Nobody knows what became of {listed(missing)}.": missing,
    }
    return [text for text, holds in warnings.items() if holds and board.round]


SHEETS = {
    "hands": hands,
    "party": party,
    "roster": roster,
    "baggage": baggage,
    "leaders": leaders,
    "battles": battles,
}
