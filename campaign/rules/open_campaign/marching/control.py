"""Who takes each place, and what it pays."""

from collections.abc import Mapping, Sequence

from battles.engine import Piece, rule
from campaign.kit.club.marks import HOLDING
from campaign.rules.open_campaign.file.map_keys import PLACE
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.marching.movement import Hop
from campaign.rules.open_campaign.marks import Income
from campaign.rules.open_campaign.rounds.stores import STORES
from campaign.rules.open_campaign.theatre.armies import Theatre, map_of
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED

# The new owner of each place that changes hands.
Taken = dict[str, str]


def owners_of(theatre: Theatre) -> dict[str, str]:
    return {place.id: place.side for place in theatre.board.pieces(HOLDING, kind=PLACE)}


def _taker(theatre: Theatre, owner: str, there: Sequence[Piece]) -> str:
    """Nobody takes a place from a friend, or while it is disputed. The strongest ally does."""
    first = there[0].side
    is_disputed = any(ENGAGED in it or not theatre.are_friends(first, it.side) for it in there)
    if is_disputed or theatre.are_friends(first, owner):
        return ""
    return min(there, key=lambda army: (-theatre.strength(army), army.name, army.id)).side


def taken_in_passing(theatre: Theatre, moments: Sequence[Sequence[Hop]]) -> list[Taken]:
    """At each moment, the places that are taken by an army as it leaves them."""
    owners, found = owners_of(theatre), []
    there = {spot: {army.id: army for army in armies} for spot, armies in theatre.at.items()}
    for hops in moments:
        left = dict.fromkeys(hop.start for hop in hops if hop.start in owners)
        takers = {id: _taker(theatre, owners[id], list(there[id].values())) for id in left}
        found.append(taken := {id: seat for id, seat in takers.items() if seat})
        owners |= taken
        for id, start, end in hops:
            there.setdefault(end, {})[id] = there[start].pop(id)
    return found


@rule("map.control")
def take(t: CampaignTable, taken: Taken) -> None:
    """Under fog, each seat is told with the rest of what it sees."""
    keys = map_of(t)
    for id in sorted(taken, key=keys.ground.order):
        text = "" if keys.has_fog else f"is taken by {t.name(taken[id])}"
        t.mark(t.state.pieces[id], "side", taken[id], text)


def occupy(t: CampaignTable) -> None:
    """All armies take the places where they stand."""
    theatre = Theatre(t)
    _share_out(t, theatre, theatre.at)


def occupy_the_field(t: CampaignTable, victors: Sequence[Piece], won: Sequence[str]) -> None:
    """Winners take the places where they stand, and any that was `won` and is now empty."""
    theatre = Theatre(t)
    armies = [theatre.armies[army.id] for army in victors]
    spots = (*won, *(army[AT] for army in armies)) if armies else ()
    _share_out(t, theatre, {spot: theatre.at.get(spot, armies) for spot in spots})


def _share_out(t: CampaignTable, theatre: Theatre, claims: Mapping[str, Sequence[Piece]]) -> None:
    owners = owners_of(theatre)
    takers = {id: _taker(theatre, owners[id], claims[id]) for id in claims if id in owners}
    take(t, {id: seat for id, seat in takers.items() if seat})


@rule("map.control")
def pay_income(t: CampaignTable, step: Income) -> None:
    places = map_of(t).places
    for place in t.pieces(HOLDING, kind=PLACE, side=step.seat):
        for id, amount in places[place.id].income.items() if place.id in places else ():
            STORES.book(t, step.seat, id, amount, place.name)
