"""The menu for a side's turn: what each of its units can do, with the odds."""

from collections.abc import Iterator
from fractions import Fraction

from battles.engine import (
    D6,
    INCH,
    Choice,
    Input,
    Limit,
    Offer,
    Piece,
    among,
    capital,
    chance_of,
    choice,
    menu,
    offer,
    percent,
    plural,
    rows,
    spoken,
)
from battles.engine.geometry.points import divide
from battles.engine.log.inputs import type_of
from battles.engine.schema.errors import Refused
from battles.engine.schema.wording import some_of
from battles.rulesets.kings.command import command, commanders, is_free
from battles.rulesets.kings.field import Field
from battles.rulesets.kings.fires import kindling_for
from battles.rulesets.kings.inputs import SINGLE_ORDERS, EndTurn, Order, Orders, Withdraw
from battles.rulesets.kings.landing import carrier, shallows_at
from battles.rulesets.kings.marks import AGROUND, HIDES_IN, PINS
from battles.rulesets.kings.melee import exchange, rush, targets_of_attack
from battles.rulesets.kings.movement import BEST_DIE
from battles.rulesets.kings.orders import ACTIONS, takes, yet_to_act
from battles.rulesets.kings.pieces import (
    KingsBoard,
    is_baggage,
    is_vessel,
    speed,
    weapon_of,
)
from battles.rulesets.kings.profiles import Action
from battles.rulesets.kings.river import jetty_at
from battles.rulesets.kings.scenario import SLAVERS
from battles.rulesets.kings.shooting import targets_of_fire, volley

Fields = dict[str, Limit]

_LABELS = {"double": "At the double", "join": "Join a unit", "draft": "Draft porters"}
_LED = ("move", "double", "fire", "skirmish", "attack", "rally", "land", "embark")


def cautions(board: KingsBoard, seat: str, order: Input) -> Iterator[str]:
    if isinstance(order, EndTurn):
        field = Field(board)
        if idle := [unit.name for unit in yet_to_act(field, seat)]:
            yield f"No order has been given to {some_of(idle)}."


@menu(Orders, EndTurn, Withdraw, also=SINGLE_ORDERS)
def order_offers(board: KingsBoard, seat: str) -> list[Offer]:
    field = Field(board)
    able: dict[str, list[Choice]] = {}
    any_order = []
    for unit in yet_to_act(field, seat):
        actions = dict(open_actions(field, unit))
        leaders = commanders(field, unit)
        under = {"leader": among(leaders if len(leaders) > 1 else [])}
        notes = {action: _chance_to_act(field, unit, action) for action in actions}
        for action, fields in actions.items():
            fields = fields | under if action in _LED else fields
            able.setdefault(action, []).append(choice(unit, notes[action], **fields))
        if actions:
            listed = (Choice(a, _label(a), notes[a], _unused(a) | actions[a]) for a in actions)
            any_order.append(choice(unit, action=among(listed), **under))
    offers = [_offer(kind, able.get(type_of(kind), [])) for kind in SINGLE_ORDERS]
    return [
        *(each for each in offers if not each.barred),
        offer(Orders, "Several orders", orders=rows(unit=among(any_order))),
        offer(EndTurn, "End the turn"),
        offer(Withdraw, "Give up the battle"),
        *(each for each in offers if each.barred),
    ]


def _unused(action: Action) -> Fields:
    """A row of several orders asks only for what its action reads."""
    names = ("target", "path", "leader", "objects")
    return {name: among([]) for name in names if name not in takes(action)}


def _offer(kind: type[Input], units: list[Choice]) -> Offer:
    """What no unit can do is barred, so that the rule says why, and the umpire can overrule it."""
    label = _label(type_of(kind))
    if not units:
        return offer(kind, label, barred="None of your units can do this now.")
    return offer(kind, label, barred="", **_limits(units))


def _limits(units: list[Choice]) -> Fields:
    """A field that each unit narrows starts out as all that any of them could choose."""
    limits = {"unit": among(units, default=units[0].value if len(units) == 1 else None)}
    for name in ("target", "leader"):
        if narrowed := [unit.fields[name] for unit in units if name in unit.fields]:
            limits[name] = among({c.value: c.label for n in narrowed for c in n.choices or ()})
    return limits


def _label(action: str) -> str:
    return _LABELS.get(action, capital(spoken(action)))


def _chance_to_act(field: Field, unit: Piece, action: Action) -> str:
    if action != "rally" and (not ACTIONS[action].rolled or is_free(field.board, unit, action)):
        return "no roll"
    under = command(field, unit, action)
    plus = sum(under.modifiers(unit, action).values()) - unit[PINS]
    chance = percent(chance_of(2 * D6, plus=plus, need=under.value))
    return f"{chance}, {f'under {under.leader.name}' if under.leader else 'leaderless'}"


def open_actions(field: Field, unit: Piece) -> Iterator[tuple[Action, Fields]]:
    if unit[PINS]:
        yield "rally", {}
    elif vessel := carrier(field, unit):
        if jetty_at(field, vessel) or shallows_at(field, vessel):
            reach = field.board.scenario.distances.landing + vessel.radius + unit.radius
            room = field.room_for(unit)
            yield "land", {"path": Limit(piece=vessel.id, reach=[reach], most=1, area=room)}
    else:
        yield from _manoeuvres(field, unit)
        yield from _chores(field, unit)


def _manoeuvres(field: Field, unit: Piece) -> Iterator[tuple[Action, Fields]]:
    board, weapon = field.board, weapon_of(field.board, unit)
    pace, ranges = speed(board, unit), [weapon.range // 2, weapon.range] if weapon else []
    # A hidden unit is not on the map, so its move is measured from its hiding place.
    origin = unit.id if board.piece(unit.id).at else unit[HIDES_IN]
    room = field.room_for(unit)

    def path(*reach: int) -> Fields:
        return {"path": Limit(piece=origin, reach=list(reach), ranges=ranges, area=room)}

    if not unit[AGROUND]:
        yield "move", path(pace)
    if not (is_vessel(board, unit) or any(p.ground.difficult for p in field.under(unit))):
        yield "double", path(pace + INCH, pace + BEST_DIE)
    if marks := targets_of_fire(field, unit):
        yield "fire", {"target": among(_shots(field, unit, marks, "fire"))}
        if not unit[AGROUND]:
            yield (
                "skirmish",
                {"target": among(_shots(field, unit, marks, "skirmish"))} | path(pace // 2),
            )
    if foes := targets_of_attack(field, unit):
        yield "attack", {"target": among(choice(foe, _odds(field, unit, foe)) for foe in foes)}
    if unit.group == "unit":
        yield "stand-to", {"target": among(kindling_for(field, unit))}


def _chores(field: Field, unit: Piece) -> Iterator[tuple[Action, Fields]]:
    friends = [b for b in field.bodies.values() if b.side == unit.side and b.group == "unit"]
    aims: dict[Action, list[Piece]] = {"join": friends}
    if unit.group == "unit":
        beside = [friend for friend in friends if field.touches(unit, friend)]
        aims = {"merge": beside, "pick-up": field.board.pieces("object")}
    for action, pieces in aims.items():
        if fit := [p for p in pieces if allows(field, unit, Order(unit.id, action, p.id))]:
            yield action, {"target": among(fit)}
    alone: tuple[Action, ...] = ("put-down", "draft", "fix-bayonets", "embark")
    yield from ((action, {}) for action in alone if allows(field, unit, Order(unit.id, action)))


def allows(field: Field, unit: Piece, order: Order) -> bool:
    try:
        return not any(ACTIONS[order.action].against(field, unit, order))
    except Refused:
        return False


def _about(number: Fraction) -> str:
    tenths = divide(10 * number.numerator, number.denominator)
    return f"{tenths // 10}.{tenths % 10}"


def _shots(field: Field, unit: Piece, targets: list[Piece], action: Action) -> Iterator[Choice]:
    extra = command(field, unit, action).dice(action)
    for target in targets:
        shot = volley(field, unit, target, extra, halved=action == "skirmish")
        dice = f"{shot.dice}d6 at {shot.need}+, {plural(shot.hits_each, 'hit')} a casualty"
        yield choice(target, f"{dice}: about {_about(shot.expected)}")


def _odds(field: Field, unit: Piece, target: Piece) -> str:
    short = rush(field, unit, target)[1] - speed(field.board, unit)
    reaches = f"{percent(chance_of(D6, need=-(-short // INCH)))} to reach"
    if target.side == SLAVERS and is_baggage(field.board, target):
        return f"{reaches}, which captures it"
    ours, theirs = exchange(field, unit, target)
    return f"{reaches}; kills about {_about(ours.expected)}, loses {_about(theirs.expected)}"
