"""What a figure can do in place of moving: chance actions, climbing and swinging on ropes."""

from battles.engine import (
    D6,
    Limit,
    Offer,
    Piece,
    Point,
    among,
    bearing,
    choice,
    distance,
    gap,
    nearest_point,
    offer,
    plural,
    rows,
    rule,
    toward,
)
from battles.engine.lines import Area, part_way, under
from battles.rulesets.passage.cards import D10_FROM_0, draw
from battles.rulesets.passage.control import obeys
from battles.rulesets.passage.figures import (
    SHIP,
    PassageBoard,
    PassageTable,
    apart,
    enemies,
    enemy_figure,
    figures,
    is_free,
    leave,
    named,
    own_figure,
    require_free,
    span,
    touching,
)
from battles.rulesets.passage.ground import Ground, features, going
from battles.rulesets.passage.inputs import Attempt, Climb, Swing, Swinger
from battles.rulesets.passage.movement import walk
from battles.rulesets.passage.ships.hulls import lashed_to, ship_under, ships


@rule("passage.chance-action")
def chance_action(t: PassageTable, by: Piece, what: str) -> int | None:
    """None if a d10 comes up below a card. Otherwise, by how much it failed, which may be 0."""
    card, modifier = draw(t, by), by.number("chance_modifier")
    if card.value + modifier >= 10:
        t.note(f"{by.name} tries to {what}, and with that card cannot fail.")
        return None
    roll = t.roll(
        D10_FROM_0,
        by,
        f"tries to {what}",
        plus={"the umpire's modifier": -modifier},
        at_most=card.value - 1,
        outcome=("succeeds", "fails"),
    )
    return None if roll.passed else roll.total - card.value


def _at_hand(board: PassageBoard, figure: Piece, thing: Piece) -> bool:
    return gap(figure, thing) <= span(board, board.scenario.ranges.at_hand)


def _idle(board: PassageBoard, seat: str) -> list[Piece]:
    return [f for f in figures(board, seat) if is_free(f) and not f.has("loading")]


def _require_idle(t: PassageTable, figure: Piece) -> None:
    require_free(t, figure)
    t.require(not figure.has("loading"), f"{figure.name} is loading.", "passage.reload")
    t.mark(t.game, "_under_way", lasts="phase")


def offers_to_act(board: PassageBoard, seat: str) -> list[Offer]:
    if not (idle := _idle(board, seat)):
        return []
    doors = among(features(board, lambda kind: kind.opens))
    attempt = offer(Attempt, "Try a chance action", figure=among(idle), door=doors)
    return [*_offer_to_climb(board, idle), *_offer_to_swing(board, idle), attempt]


@rule("passage.chance-action")
def attempt(t: PassageTable, order: Attempt) -> None:
    figure, door = own_figure(t, order.figure), None
    _require_idle(t, figure)
    if order.door:
        door = named(t, order.door, features(t, lambda kind: kind.opens), "a closed door")
        t.require(_at_hand(t, figure, door), f"{figure.name} is too far from {door.name}.")
    elif not order.what:
        t.refuse("say what it tries, with `what` or `door`.")
    t.mark(figure, "acted", lasts="turn")
    what = f"open {door.name}" if door else str(order.what)
    if obeys(t, figure, "move") and chance_action(t, figure, what) is None and door:
        t.mark(door, "open", True, "is open")


def _climbable(board: PassageBoard) -> list[Piece]:
    return [*features(board, lambda kind: kind.levels), *ships(board)]


def _can_climb(board: PassageBoard, figure: Piece, thing: Piece) -> bool:
    if thing.kind == SHIP:
        deck = ship_under(board, figure)
        if deck and thing not in lashed_to(board, deck):
            return False
    return _at_hand(board, figure, thing)


def _offer_to_climb(board: PassageBoard, idle: list[Piece]) -> list[Offer]:
    choices = [
        choice(thing, figures=among(near, default=[figure.id for figure in near]))
        for thing in _climbable(board)
        if (thing.kind != SHIP or lashed_to(board, thing))
        and (near := [figure for figure in idle if _can_climb(board, figure, thing)])
    ]
    return [offer(Climb, over=among(choices))] if choices else []


@rule("passage.move")
def climb(t: PassageTable, order: Climb) -> None:
    """Each level takes a whole turn. A ship's rail is one level."""
    thing = named(t, order.over, _climbable(t), "something to climb")
    t.must_differ(order.figures)
    rank = [own_figure(t, id) for id in order.figures]
    for figure in rank:
        _require_idle(t, figure)
        t.require(_at_hand(t, figure, thing), f"{figure.name} is too far from {thing.name}.")
        message = f"{figure.name} is not on a ship that is grappled to {thing.name}."
        t.require(_can_climb(t, figure, thing), message, "passage.board")
    levels = 1 if thing.kind == SHIP else going(t, thing).levels
    for figure in rank:
        if not obeys(t, figure, "move"):
            continue
        t.mark(t.mark(figure, "climbing", lasts="turn"), "moved", lasts="turn")
        if (done := figure.number("climbed") + 1) < levels:
            t.mark(figure, "climbed", done, f"has climbed {plural(done, 'level')} of {levels}")
        else:
            _come_over(t, figure, thing)


def _come_over(t: PassageTable, figure: Piece, thing: Piece) -> None:
    ground, edge = Ground(t), nearest_point(thing, figure.place)
    beyond = toward(figure.place, edge, distance(figure.place, edge) + ground.base * 2 // 3)
    deck = Area.of(thing.name, thing.outline) if thing.kind == SHIP else None
    if spot := ground.room_near(figure, beyond, deck):
        how = f"boards {thing.name} by the rail," if deck else f"climbs {thing.name},"
        walk(t, ground, figure, [spot], bearing(figure.place, edge), how)
    else:
        t.note(f"{figure.name} finds no room beyond {thing.name}.")


def _has_rope(board: PassageBoard, figure: Piece) -> bool:
    hung = features(board, lambda kind: kind.ropes)
    return bool(ship_under(board, figure)) or any(_at_hand(board, figure, f) for f in hung)


def _offer_to_swing(board: PassageBoard, idle: list[Piece]) -> list[Offer]:
    rope, foes, choices = span(board, board.scenario.ranges.rope), enemies(board, idle[0].side), []
    for figure in idle:
        if _has_rope(board, figure):
            near = among(foe for foe in foes if apart(board, figure, foe) <= rope)
            choices.append(choice(figure, target=near, to=Limit(piece=figure.id, reach=[rope])))
    return [offer(Swing, "Swing on ropes", swings=rows(figure=among(choices)))] if choices else []


@rule("passage.rope-swing")
def swing(t: PassageTable, order: Swing) -> None:
    t.must_differ([row.figure for row in order.swings])
    for figure, foe, to in [_check_swing(t, row) for row in order.swings]:
        t.mark(figure, "acted", lasts="turn")
        if obeys(t, figure, "charge" if foe else "move"):
            _swing(t, figure, foe, to)


def _check_swing(t: PassageTable, row: Swinger) -> tuple[Piece, Piece | None, Point]:
    figure, foe = own_figure(t, row.figure), enemy_figure(t, row.target) if row.target else None
    if (to := foe.place if foe else row.to) is None or not t.on_table(to):
        t.refuse(f"give {figure.name} a `target`, or a place on the table to swing `to`.")
    _require_idle(t, figure)
    t.require(_has_rope(t, figure), f"{figure.name} has no rope at hand.")
    rope = span(t, t.scenario.ranges.rope)
    far = apart(t, figure, foe) if foe else distance(figure.place, to)
    t.require(far <= rope, f"a rope carries {t.show(rope)}, and that is {t.show(far)}.")
    if here := ship_under(t, figure):
        there = ship_under(t, figure.put(to))
        message = f"{figure.name} must land on its own ship, or on one that is grappled to it."
        t.require(there in (here, *lashed_to(t, here)), message, "passage.board")
    return figure, foe, to


def _swing(t: PassageTable, figure: Piece, foe: Piece | None, to: Point) -> None:
    ground, start, short = Ground(t), figure.place, 0
    if (failed_by := chance_action(t, figure, "swing on a rope")) is not None:
        outcome = ("lands short", "is hurt")
        roll = t.roll(D6, figure, "slips, and rolls", need=failed_by, outcome=outcome)
        if not roll.passed:
            leave(t, figure, "hurt", "is out of the fight")
            return
        short = span(t, roll.total)
    landing = part_way(start, to, max(0, distance(start, to) - short))
    if foe:
        landing = next(ground.contacts(figure, foe), landing)
    spot = ground.room_near(figure, landing, under(ground.decks, landing)) or start
    how = f"swings, but finds no room beside {foe.name}," if foe else "swings"
    if foe and (met := touching(t, figure.put(spot), [foe, *enemies(t, figure.side)])):
        t.mark(figure, "swung", "badly" if short else "well", lasts="turn")
        how = f"{'tumbles' if short else 'swings'} into {met[0].name},"
    walk(t, ground, figure, [spot], bearing(spot if foe else start, to), how)
