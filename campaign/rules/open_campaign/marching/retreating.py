"""Falling back from an enemy, and what becomes of armies once their battle is over."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from battles.engine import Piece, rule
from battles.engine.play.agenda import in_lane
from campaign.kit import figures
from campaign.kit.audiences import audience
from campaign.kit.club.marks import CAPTOR
from campaign.kit.effects.queue import queue_effects
from campaign.kit.marks import REPORTED
from campaign.rules.open_campaign.file.map_keys import ARMY
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.lanes import at_work
from campaign.rules.open_campaign.marching import control, fog, supply
from campaign.rules.open_campaign.marching.ordering import report
from campaign.rules.open_campaign.marching.routes import names_of
from campaign.rules.open_campaign.marks import AGENDA, CutOff
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.armies import Theatre, map_of, put, stance_of, way_in
from campaign.rules.open_campaign.theatre.marks import (
    AT,
    CAME_FROM,
    ENGAGED,
    FIGHTS_IN,
    GARRISON,
    PROGRESS,
    WAY,
    WHERE,
)


def refuge(
    theatre: Theatre, army: Piece, foes: Sequence[Piece], links: int, lost: Collection[str] = ()
) -> str | None:
    """Where it falls back to, unless it is cut off. The foes are about to step onto `lost` spots.

    It goes further than `links` if that takes it out of contact. One that is in none stays.
    """
    ground, contact, start = theatre.ground, theatre.keys.contact, army[AT]
    if not links:
        return start
    near = [foe for foe in foes if foe[AT] in theatre.reach(start, contact)]
    far = contact + links + 1
    threats = [theatre.reach(spot, far) for spot in {foe[AT] for foe in near}]
    pressed = {
        it for spot in (*lost, *(foe[AT] for foe in foes)) for it in theatre.reach(spot, contact)
    }
    barred = {foe[CAME_FROM] for foe in near} - {army[CAME_FROM]}
    barred |= {foe[AT] for foe in theatre.foes_near(army.side, start, far)} | {start}
    for foe in theatre.foes_near(army.side, start, 0):
        exits = (spot for spot, _ in ground.neighbours(start))
        barred |= {it for it in exits if theatre.would_pass(it, way_in(army), way_in(foe))}

    def danger(spot: str) -> tuple[object, ...]:
        place = theatre.board.find(spot) if spot in theatre.keys.places else None
        return (
            any(theatre.foes_near(army.side, spot)),
            spot != army[CAME_FROM],
            -min((threat.get(spot, far) for threat in threats), default=0),
            not (place and theatre.are_friends(army.side, place.side)),
            ground.order(spot),
        )

    way = [start]
    for _ in range(links if near else 0):
        beside = (spot for spot, _ in ground.neighbours(way[-1]))
        if not (open := [spot for spot in beside if spot not in barred and spot not in way]):
            break
        way.append(min(open, key=danger))
    if near and not way[1:]:
        return None
    if way[-1] not in pressed:
        return way[-1]
    beyond = ground.reach(start, links + contact, barred)
    clear = (it for it in beyond if it not in pressed and not any(theatre.foes_near(army.side, it)))
    return min(clear, key=lambda spot: (beyond[spot], danger(spot)), default=way[-1])


def fall_back(t: CampaignTable, army: Piece, spot: str, verb: str) -> None:
    name = map_of(t).ground.name(spot)
    if spot == army[AT]:
        report(t, army.side, f"{army.name} stays at {name}, and has no orders now.")
    else:
        t.set(army, GARRISON, None)
    put(t, army, spot, f"{verb} to {name}")


def _is_over(t: CampaignTable, battle: Piece | None) -> bool:
    """Its aftermath comes first, whether its dice fall at once or have to be waited for."""
    if battle is None:
        return True
    return battle[REPORTED] and at_work(t).isdisjoint([battle.id, *BATTLES.seats(t, battle)])


@rule("map.retreat")
def free_armies(t: CampaignTable) -> None:
    """Frees those of one battle that has its result, or that was called off."""
    held = [army for army in t.pieces(ARMY) if ENGAGED in army]
    ids = sorted({army[ENGAGED] for army in held})
    if not (over := [id for id in ids if _is_over(t, t.find(id))]):
        return
    t.consult_secret()
    theatre, battle = Theatre(t), t.find(over[0])
    armies = [army for army in theatre.armies.values() if army[ENGAGED] == over[0]]
    for army in (each for each in held if each[ENGAGED] == over[0]):
        t.set(t.set(army, ENGAGED, None), FIGHTS_IN, None)
    winners = BATTLES.winners(t, battle) if battle else []
    victors = [army for army in armies if army.side in winners]
    losers = [army for army in armies if winners and army.side not in winners]
    theirs = {army[AT] for army in losers}
    advances = {army.id: _advance(theatre, army, theirs) for army in victors}
    lost = [spot for steps in advances.values() for spot in steps]
    for army in losers:
        foes = [each for each in armies if not theatre.are_friends(army.side, each.side)]
        if spot := refuge(theatre, army, foes, theatre.keys.after.retreat, lost):
            fall_back(t, army, spot, "retreats")
        else:
            _cut_off(t, theatre, army, winners)
    left = Theatre(t)
    for army in victors:
        steps = advances[army.id]
        if steps and not any(any(left.foes_near(army.side, spot, 0)) for spot in steps):
            t.set(army, AT, steps[-1], f"advances to {left.ground.name(steps[-1])}")
            t.set(army, WAY, army[WAY][len(steps) :] or None)
            t.set(army, PROGRESS, None)
    site = battle[WHERE] if battle else []
    control.occupy_the_field(t, victors, site if len(site) == 1 and site[0] in theirs else [])
    fog.look(t)


def _advance(theatre: Theatre, army: Piece, theirs: Collection[str]) -> list[str]:
    """A winner's steps along its way to where a loser stood, if that is within contact."""
    steps = army[WAY][: theatre.keys.contact] if stance_of(theatre.keys, army).moves else []
    for n, (start, end) in enumerate(pairwise([army[AT], *steps]), 1):
        if theatre.ground.cost(start, end) is None:
            break
        if end in theirs:
            return steps[:n]
    return []


def _cut_off(t: CampaignTable, theatre: Theatre, army: Piece, winners: Sequence[str]) -> None:
    keys = theatre.keys
    fate = ", and is lost" if keys.after.cut_off is None else ""
    with t.run.shown_to(audience(t.state, keys.armies_seen_by, army.side, *winners)):
        t.note(f"{army.name} is cut off at {keys.ground.name(army[AT])}{fate}.")
    if keys.after.cut_off is not None:
        put(t, army, army[AT], "")
        in_lane(AGENDA, army.side).add(t, t.game, CutOff(army.id))
        return
    for piece in theatre.troops(army):
        if piece.group == "unit":
            FORCES.lose(t, piece, figures(piece), "cut off")
        else:
            FORCES.set_fate(t, piece, "captured", "cut off")
            t.set(piece, CAPTOR, winners[0], f"is held by {t.name(winners[0])}")
    supply.lose(t, army)
    t.remove(army)


@rule("map.retreat")
def suffer(t: CampaignTable, step: CutOff) -> None:
    if army := t.find(step.army):
        effects = map_of(t).after.cut_off or ()
        queue_effects(t, effects, army.side, f"the cutting off of {army.name}", names_of(army))
