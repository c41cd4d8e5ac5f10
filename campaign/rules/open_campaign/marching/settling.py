"""Deciding a battle by formula, when nobody has time to play it."""

from functools import partial

from battles import notation
from battles.engine import UMPIRE, Piece, awaited, listed, rule
from battles.engine.schema.types import NOBODY
from battles.engine.schema.wording import mid_sentence
from campaign.kit import figures
from campaign.kit.battles import is_played_here
from campaign.kit.club.arranging import named_battle
from campaign.kit.club.base import AnyClub
from campaign.kit.club.confirming import take_result
from campaign.kit.club.marks import CONCERNS
from campaign.kit.club.proposals import propose
from campaign.rules.open_campaign.fighting import fielding
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.inputs import Report
from campaign.rules.open_campaign.marching.routes import names_of
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.inputs import Settle
from campaign.rules.open_campaign.theatre.marks import ENGAGED, TO_SETTLE, WHERE


def why_not_settled(battle: Piece) -> str:
    if WHERE not in battle:
        return f"{battle.name} is not between armies on the map, so enter its result."
    return f"{battle.name} is on the table, so end it there." if is_played_here(battle) else ""


def settleable(board: CampaignBoard, seat: str) -> list[Piece]:
    able = (each for each in awaited(board) if not (why_not_settled(each) or each[TO_SETTLE]))
    return [battle for battle in able if seat in (UMPIRE, *BATTLES.seats(board, battle))]


@rule("map.settling")
def ask(t: CampaignTable, order: Settle, club: AnyClub) -> None:
    """The umpire needs nobody's consent. A player needs that of every other seat in it."""
    battle = named_battle(t, order.battle, club)
    if why_not := why_not_settled(battle):
        t.refuse(why_not)
    if t.seat == UMPIRE:
        t.set(battle, TO_SETTLE, True)
    else:
        others = [seat for seat in BATTLES.seats(t, battle) if seat != t.seat]
        terms = f"asks to settle {mid_sentence(battle.name)} without playing it."
        propose(t, order, others, "request", terms, CONCERNS.of(battle.id))


@rule("map.settling")
def agree(t: CampaignTable, order: Settle, proposal: Piece) -> None:
    battle = t.piece(proposal[CONCERNS])
    if why_not := why_not_settled(battle):
        t.refuse(why_not)
    t.set(battle, TO_SETTLE, True)


@rule("map.settling")
def settle(t: CampaignTable, club: AnyClub) -> None:
    """One battle that is to be settled, once no die is owed that could change its armies."""
    due = (each for each in awaited(t) if each[TO_SETTLE] and not is_played_here(each))
    if battle := next((each for each in due if fielding.can_be_fought(t, each)), None):
        t.consult_secret()
        take_result(t, _result(t, battle, _winners(t, battle)), club)


def _winners(t: CampaignTable, battle: Piece) -> list[str]:
    """The whole game waits for these dice, so they are the umpire's, and no player is asked."""
    world, what = CampaignWorld(t), f"rolls for {mid_sentence(battle.name)}"
    theatre, seats = world.theatre, BATTLES.seats(t, battle)
    camp = {seat: theatre.camps.get(seat, seat) for seat in seats}
    might = dict.fromkeys(camp.values(), 0)
    for army in (each for each in theatre.armies.values() if each[ENGAGED] == battle.id):
        roll = partial(notation.roll, t, by=army, what=what, seat=UMPIRE)
        formula = theatre.keys.after.settle
        own = int(world.value("map.after.settle", formula, names_of(army), roll=roll))
        might[camp[army.side]] += own
    sides = {id: listed([t.name(seat) for seat in seats if camp[seat] == id]) for id in might}
    totals = "; ".join(f"{sides[id]} {total}" for id, total in might.items())
    with t.run.shown_to(sorted(seats) if t.scenario.options.rosters != "all" else None):
        t.note(f"{battle.name} is settled by might: {totals}.")
    best = [id for id, total in might.items() if total == max(might.values())]
    return [seat for seat in seats if [camp[seat]] == best]


def _result(t: CampaignTable, battle: Piece, winners: list[str]) -> Report:
    """Each unit's share is rounded to the nearest figure, and a half is rounded up."""
    shares = CampaignWorld(t).theatre.keys.after.losses

    def lost(unit: Piece) -> int:
        share = shares.won if unit.side in winners else shares.lost if winners else shares.drawn
        return (figures(unit) * share + 50) // 100

    units = (piece for piece in fielding.present(t, battle) if piece.group == "unit")
    losses = {unit.id: n for unit in units if (n := lost(unit))}
    return Report(battle=battle.id, winner=winners[0] if winners else NOBODY, losses=losses)
