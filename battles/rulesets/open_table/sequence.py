"""Setting up, the turn's phases, the score and the end."""

from battles.engine import Piece, rule
from battles.engine.values import POINTS, shown
from battles.engine.words import NOBODY, capital, spoken
from battles.rulesets.open_table import pieces as p
from battles.rulesets.open_table.inputs import Finish, NextPhase, Say, Score, Tally
from battles.rulesets.open_table.pieces import OpenBoard, Tabletop
from battles.rulesets.open_table.scenario import LAST_SCORES, SET_UP, Laid


@rule("open.set-up")
def set_up(t: Tabletop) -> None:
    """A muster takes the place of the file's seats and of their pieces."""
    scenario = t.scenario
    own = {seat.id: seat.name for seat in scenario.seats}
    forces = scenario.mustered
    for seat, name in ({force.seat: force.name for force in forces} or own).items():
        t.add_seat(seat, name)
    _lay_out_muster(t)
    pieces = [laid for laid in scenario.pieces if not (forces and laid.side in own)]
    for laid in sorted(pieces, key=lambda laid: laid.id is None):
        t.place(_from_file(t, laid))
    for feature in scenario.terrain:
        ground = Laid(
            name=feature.name,
            group="terrain",
            kind=feature.kind,
            at=feature.at,
            facing=feature.facing,
            shape=feature.shape,
        )
        t.place(_from_file(t, ground))
    for seat in t.seats:
        for id, counter in scenario.counters.items():
            t.count(seat, id, counter.start, "at the start")
        if briefing := scenario.private.get(seat):
            with t.secretly(seat):
                t.note(briefing)
    t.begin(SET_UP, round=0)


def _lay_out_muster(t: Tabletop) -> None:
    if not (muster := t.scenario.muster):
        return
    for force in muster.forces:
        for troop in force.troops:
            group = "leader" if troop.leader else "unit"
            piece = Piece(
                id=troop.id,
                name=troop.name,
                group=group,
                kind=troop.kind,
                side=force.seat,
                shape=p.usual_shape(group, troop.figures),
                marks=p.opening_marks(troop.marks, troop.figures),
            )
            t.place(piece)
    for name, value in muster.conditions.items():
        if value and name != "counters":
            t.note(capital(spoken(name)) + ("" if value is True else f": {shown(t.state, value)}"))


def _from_file(board: OpenBoard, laid: Laid) -> Piece:
    figures = laid.figures or (1 if laid.group in p.TROOPS else None)
    return Piece(
        id=laid.id if laid.id and not board.find(laid.id) else p.new_id(board, laid.name),
        name=laid.name,
        group=laid.group,
        kind=laid.kind or laid.group,
        side=laid.side or "",
        at=laid.at,
        facing=laid.facing,
        shape=laid.shape or p.usual_shape(laid.group, figures or 1),
        marks=p.opening_marks(laid.marks, figures),
    )


def steps(board: OpenBoard) -> list[tuple[str, str]]:
    """Each phase of a turn, and whose it is."""
    phases, order = board.scenario.phases, board.scenario.options.order
    if order == "side-by-side":
        return [(phase, seat) for seat in board.seats for phase in phases]
    seats = board.seats if order == "phase-by-phase" else [""]
    return [(phase, seat) for phase in phases for seat in seats]


def coming(board: OpenBoard) -> tuple[int, str, str]:
    """The turn, phase and side that come next."""
    turn, now = steps(board), (board.phase, board.active)
    if now in turn[:-1]:
        return board.round, *turn[turn.index(now) + 1]
    if board.round >= board.scenario.options.turns:
        return board.round, LAST_SCORES, ""
    return board.round + 1, *turn[0]


@rule("open.turn")
def next_phase(t: Tabletop, order: NextPhase) -> None:
    round, phase, side = coming(t)
    if phase == t.phase == LAST_SCORES:
        t.require(False, "the last turn has been played. Finish the battle.")
        round, (phase, side) = round + 1, steps(t)[0]
    t.begin(phase, side, round=round)


@rule("open.score")
def score(t: Tabletop, order: Score) -> None:
    side = p.a_side(t, order.side)
    if abs(t.points(side) + order.points) > 1_000_000:
        t.refuse("a score is at most a million.")
    t.score(side, order.points, order.why)


def counters(board: OpenBoard) -> dict[str, str]:
    """The file's counters, and those that a campaign wants to hear about."""
    muster = board.scenario.muster
    wanted = muster.conditions.get("counters") if muster else None
    asked = {id: str(name) for id, name in wanted.items()} if isinstance(wanted, dict) else {}
    return asked | {id: counter.name for id, counter in board.scenario.counters.items()}


@rule("open.score")
def tally(t: Tabletop, order: Tally) -> None:
    side = p.a_side(t, order.side)
    id = order.counter if order.counter in counters(t) else p.slug(order.counter)
    if id in ("", POINTS):
        t.refuse(f"a counter cannot be called {order.counter!r}.")
    held = t.balance(side, id)
    t.require(held + order.change >= 0, f"{t.name(side)} has only {held} {spoken(id)}.")
    t.count(side, id, max(order.change, -held), order.why)


@rule("open.turn")
def say(t: Tabletop, order: Say) -> None:
    t.note(f"{capital(t.name(t.seat))}: {order.text}")


def in_the_lead(board: OpenBoard) -> str:
    """Whoever alone has most points."""
    points = {side: board.points(side) for side in p.sides(board)}
    best = [side for side, n in points.items() if n == max(points.values())]
    return best[0] if len(best) == 1 else NOBODY


@rule("open.end")
def finish(t: Tabletop, order: Finish) -> None:
    winner = order.winner or in_the_lead(t)
    winners = [] if winner == NOBODY else [p.a_side(t, winner)]
    if order.holds:
        holder = order.holds if order.holds == NOBODY else p.a_side(t, order.holds)
        t.mark(t.game, "holds", holder, f"The table is held by {t.name(holder)}")
    t.end(winners, order.note or "The battle is over")
