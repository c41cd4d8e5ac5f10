"""Enemies in contact withdraw, stand off or fight. One meeting is one battle."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from battles.engine import Piece, listed, rule
from battles.engine.schema.wording import mid_sentence
from campaign.rules.open_campaign.file.map_keys import MapKeys
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.marching.ordering import report
from campaign.rules.open_campaign.marching.retreating import fall_back, refuge
from campaign.rules.open_campaign.rounds.triggers import befall_sides
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.armies import Theatre, outcome, stance_of
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    CAME_FROM,
    ENGAGED,
    GARRISON,
    MET,
    WAY,
    WHERE,
)

# Each army that is in contact, with its enemies there.
Contacts = Mapping[str, Sequence[Piece]]


def contacts(theatre: Theatre, crossings: Iterable[tuple[str, str]]) -> Contacts:
    armies = theatre.armies
    found = {id: list(theatre.foes_near(army.side, army[AT])) for id, army in armies.items()}
    for id, other in crossings:
        if armies[other][AT] not in theatre.reach(armies[id][AT], theatre.keys.contact):
            found[id].append(armies[other])
    return {id: foes for id, foes in found.items() if foes}


@rule("map.meetings")
def meet(t: CampaignTable, theatre: Theatre, met: Contacts) -> None:
    keys, armies = theatre.keys, theatre.armies
    free = _among(met, {id for id in met if ENGAGED not in armies[id]})
    for id in (each for each in met if each not in free and ENGAGED not in armies[each]):
        _tell(t, armies[id], "is held up by", met[id])
    gone = {id for id, foes in free.items() if _withdraws(t, theatre, armies[id], foes)}
    left, fights = _among(free, free.keys() - gone), []
    for id in (each for each in free if each not in gone and each not in left):
        _tell(t, armies[id], "drives off", free[id])
    for meeting in _connected(armies, left):
        if any(outcome(keys, it, foe) != "stand-off" for it in meeting for foe in left[it.id]):
            fights.append((_site(theatre, meeting, left), meeting))
        else:
            for army in meeting:
                _tell(t, army, "stands off from", left[army.id])
    fights.sort(key=lambda fight: [keys.ground.order(spot) for spot in fight[0]])
    helpers = _joining(theatre, [meeting for _, meeting in fights], gone)
    for (site, meeting), more in zip(fights, helpers, strict=True):
        _open(t, theatre, site, [*meeting, *more])


def _among(met: Contacts, ids: set[str]) -> Contacts:
    kept = {id: [foe for foe in foes if foe.id in ids] for id, foes in met.items() if id in ids}
    return {id: foes for id, foes in kept.items() if foes}


def _tell(t: CampaignTable, army: Piece, verb: str, foes: Sequence[Piece]) -> None:
    report(t, army.side, f"{army.name} {verb} {listed(sorted(foe.name for foe in foes))}.")


def _withdraws(t: CampaignTable, theatre: Theatre, army: Piece, foes: Sequence[Piece]) -> bool:
    """One that is cut off has to fight."""
    keys = theatre.keys
    if not (feared := [foe for foe in foes if outcome(keys, army, foe) == "withdraw"]):
        return False
    spot = refuge(theatre, army, foes, max(1, keys.after.retreat))
    _tell(t, army, "gives way to" if spot else "cannot get away from", feared)
    if spot:
        fall_back(t, army, spot, "withdraws")
    return spot is not None


def _connected(armies: Mapping[str, Piece], met: Contacts) -> Iterator[list[Piece]]:
    seen = set[str]()
    for first in (id for id in met if id not in seen):
        seen.add(first)
        meeting = [armies[first]]
        for army in meeting:
            new = [foe for foe in met.get(army.id, ()) if foe.id not in seen]
            seen.update(foe.id for foe in new)
            meeting += new
        yield meeting


def _site(theatre: Theatre, meeting: Sequence[Piece], met: Contacts) -> list[str]:
    """Where enemies stand together, or else where one stood fast. On a link, it is both ends."""
    keys, order = theatre.keys, theatre.ground.order

    def claim(army: Piece) -> tuple[object, ...]:
        is_apart = all(foe[AT] != army[AT] for foe in met[army.id])
        is_sought = any(foe[WAY][:1] == [army[AT]] for foe in met[army.id])
        is_a_place = army[AT] in keys.places
        return is_apart, CAME_FROM in army, not is_sought, not is_a_place, order(army[AT])

    first = min(meeting, key=claim)
    foes = sorted({foe[AT] for foe in met[first.id]}, key=order)
    is_on_a_link = theatre.reach(first[AT], keys.contact).keys().isdisjoint(foes)
    return sorted([first[AT], foes[0]], key=order) if is_on_a_link else [first[AT]]


def _joining(theatre: Theatre, fights: list[list[Piece]], gone: set[str]) -> list[list[Piece]]:
    """Each army that joins goes to the nearest battle in which it has a friend."""
    keys, nearest = theatre.keys, dict[str, tuple[int, int]]()
    busy = gone | {army.id for fight in fights for army in fight}
    for n, fight in enumerate(fights):
        camps = {theatre.camps[army.side] for army in fight}
        for start in {army[AT] for army in fight}:
            for spot, apart in theatre.reach(start, keys.join).items():
                for it in theatre.at.get(spot, ()):
                    stays = it[GARRISON] and apart > 0
                    is_free = not (it.id in busy or ENGAGED in it or stays)
                    if is_free and stance_of(keys, it).joins and theatre.camps[it.side] in camps:
                        nearest[it.id] = min(nearest.get(it.id, (apart, n)), (apart, n))
    helpers: list[list[Piece]] = [[] for _ in fights]
    for id, (_, n) in sorted(nearest.items()):
        helpers[n].append(theatre.armies[id])
    return helpers


def _kind_at(keys: MapKeys, site: Sequence[str]) -> str:
    places = (keys.places.get(spot) for spot in site)
    lands = (keys.terrain.get(keys.ground.terrain(spot)) for spot in site)
    return next((it.battle for it in (*places, *lands) if it and it.battle), keys.battle or "")


def _open(t: CampaignTable, theatre: Theatre, site: list[str], armies: list[Piece]) -> None:
    """Its seats are in order of id, which tells nobody who was there first."""
    kind, names = _kind_at(theatre.keys, site), [theatre.ground.name(spot)[:35] for spot in site]
    card = t.scenario.battles.get(kind)
    where = f"{'between' if site[1:] else 'at'} {listed(names)}"
    name = f"{card.name[:35] if card else 'The battle'} {where}"
    armies = sorted(armies, key=lambda army: army.id)
    marks = WHERE.of(site) | MET.of([it.id for army in armies for it in theatre.troops(army)])
    seats = sorted({army.side for army in armies})
    battle = BATTLES.open(t, BATTLES.new(t, seats, name, kind=kind, marks=marks))
    for army in armies:
        t.set(army, ENGAGED, battle.id, f"is engaged in {mid_sentence(name)}")
    befall_sides(t, battle)
