"""The fire phase: both sides declare, then everything is rolled."""

from collections import Counter

from battles.engine import Piece, plural, rule
from battles.rulesets.passage.figures import (
    PassageTable,
    ce,
    enemy_figure,
    enemy_group,
    figures,
    group_of,
    is_figure,
    leave,
    members,
    own_figure,
    own_group,
    weapon_of,
)
from battles.rulesets.passage.fire_offers import firing_offers, has_a_target
from battles.rulesets.passage.ground import Ground
from battles.rulesets.passage.inputs import Fire, Shot, Volley
from battles.rulesets.passage.marks import DECLARED, HIT, MOVED, Declared
from battles.rulesets.passage.ships.cannon import check_gun, fire_gun
from battles.rulesets.passage.shots import (
    can_fire,
    is_held_in_melee,
    may_volley,
    shoot,
    volley,
    volley_line,
)
from battles.rulesets.passage.turn_order import finish, is_done, turn_order

Pools = Counter[tuple[str, str]]


@rule("passage.fire")
def next_fire(t: PassageTable) -> bool:
    for seat in turn_order(t):
        if not is_done(t, seat):
            if has_a_target(t, seat):
                t.ask(seat, "Declare your fire.", firing_offers)
            else:
                finish(t, seat)
            return True
    waiting = sorted(t.game[DECLARED], key=lambda declared: -_moment(t, declared))
    if not waiting:
        return remove_casualties(t)
    first, *rest = waiting
    t.set(t.game, DECLARED, rest)
    _resolve(t, first)
    if rest and _moment(t, rest[0]) < _moment(t, first):
        remove_casualties(t)
    return True


def _moment(t: PassageTable, declared: Declared) -> int:
    """Higher is sooner. Those at the same moment fire even if they are hit."""
    firer = t.state.piece_ever(declared.firer)
    return ce(t, firer) if firer and t.scenario.options.fire_order == "ce" else 0


def _resolve(t: PassageTable, declared: Declared) -> None:
    firer, target = t.find(declared.firer), t.find(declared.target)
    present = {figure.id: figure for figure in figures(t)}
    crew = [present[id] for id in declared.crew if id in present]
    lapses = f"{t.name(declared.firer)}'s fire at {t.name(declared.target)} lapses: one has gone."
    if not (firer and target):
        t.note(lapses)
    elif declared.how == "gun":
        fire_gun(t, firer, target, directed=bool(crew))
    elif declared.how == "volley" and members(t, target) and members(t, firer):
        volley(t, firer, target, crew)
    elif declared.how == "shot" and firer.id in present and target.id in present:
        shoot(t, firer, target)
    else:
        t.note(lapses)


def remove_casualties(t: PassageTable) -> bool:
    hit = [piece for piece in t.pieces() if piece[HIT]]
    for piece in hit:
        t.set(piece, HIT, None)
        if is_figure(piece) and piece.side in t.seats:
            leave(t, piece, "killed", "falls")
        else:
            t.remove(piece, "is lost")
    return bool(hit)


@rule("passage.fire")
def declare_fire(t: PassageTable, order: Fire) -> None:
    ground = Ground(t)
    spent: Pools = Counter()
    declared = [_check_shot(t, ground, shot, spent) for shot in order.shots]
    busy = [*(shot.figure for shot in order.shots), *(g.director for g in order.guns if g.director)]
    t.must_differ([row.group for row in order.volleys])
    declared += [_check_volley(t, ground, row, spent, busy) for row in order.volleys]
    for row in order.guns:
        spent[check_gun(t, row)] += 1
        declared.append(
            Declared("gun", row.gun, row.target, [row.director] if row.director else [])
        )
    for id, times in Counter([*busy, *(row.gun for row in order.guns)]).items():
        t.require(times == 1, f"{t.name(id)} fires once a turn at most.")
    for (holder, pool), rounds in spent.items():
        has = plural(t.balance(holder, pool), "round")
        message = f"{t.name(holder)} has {has} in that pool, and this fire takes {rounds}."
        t.require(rounds <= t.balance(holder, pool), message, "passage.ammo")
    text = f"{t.name(t.seat)} declares fire: {_summary(declared)}."
    t.set(t.game, DECLARED, [*t.game[DECLARED], *declared])
    t.note(text)
    finish(t, t.seat)


def _summary(declared: list[Declared]) -> str:
    kinds = Counter(each.how for each in declared)
    return ", ".join(plural(n, how) for how, n in kinds.items()) or "none"


def _check_shot(t: PassageTable, ground: Ground, shot: Shot, spent: Pools) -> Declared:
    firer, target = own_figure(t, shot.figure), enemy_figure(t, shot.target)
    if not (weapon := weapon_of(t, firer)):
        t.refuse(f"{firer.name} has nothing to fire.")
    held = is_held_in_melee(t, firer)
    why = "in base contact with an enemy" if held else "running, down, hiding or busy"
    t.require(can_fire(t, firer), f"{firer.name} is {why}.")
    bar = ground.in_the_way(firer, target)
    t.require(not bar, f"{firer.name} cannot see {target.name}: {bar} is in the way.")
    spent[group_of(t, firer).id, "rounds"] += weapon.pooled
    return Declared("shot", firer.id, target.id, [])


@rule("passage.volley")
def _check_volley(
    t: PassageTable, ground: Ground, row: Volley, spent: Pools, busy: list[str]
) -> Declared:
    group, target = own_group(t, row.group), enemy_group(t, row.target)
    rank: list[Piece] = members(t, group)
    t.require(may_volley(t, group), f"{group.name} is not drilled to fire volleys.")
    t.require(not any(f[MOVED] for f in rank), f"{group.name} has moved this turn.")
    line = [figure for figure in volley_line(ground, group, target) if figure.id not in busy]
    reach = plural(t.scenario.ranges.volley, "point")
    t.require(line, f"nobody in {group.name} has a shot at {target.name} within {reach}.")
    line = line or rank
    left = t.balance(group.id, "rounds") - spent[group.id, "rounds"]
    rounds = max(1, min(left, len(line))) if row.rounds is None else row.rounds
    message = f"a volley is one round a figure, and {group.name} has {len(line)} that can fire."
    t.require(0 < rounds <= len(line), message)
    spent[group.id, "rounds"] += rounds
    line += [figure for figure in rank if figure not in line]
    return Declared("volley", group.id, target.id, [figure.id for figure in line[:rounds]])
