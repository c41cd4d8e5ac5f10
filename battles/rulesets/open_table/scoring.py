"""Victory points, counters, and who wins."""

from battles.engine import rule, spoken
from battles.engine.schema.types import NOBODY
from battles.engine.story.values import POINTS
from battles.rulesets.open_table import pieces as p
from battles.rulesets.open_table.inputs import Finish, Score, Tally
from battles.rulesets.open_table.marks import HOLDS
from battles.rulesets.open_table.pieces import OpenBoard, OpenTable


@rule("open.score")
def score(t: OpenTable, order: Score) -> None:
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


def _counter_meant(board: OpenBoard, words: str) -> str:
    """A counter goes by its id or its name. Any other words start a new one."""
    known = counters(board)
    alike = (id for id, name in known.items() if p.slug(words) in {p.slug(id), p.slug(name)} - {""})
    return words if words in known else next(alike, p.slug(words))


@rule("open.score")
def tally(t: OpenTable, order: Tally) -> None:
    side = p.a_side(t, order.side)
    id = _counter_meant(t, order.counter)
    if id in ("", POINTS):
        t.refuse(f"a counter cannot be called {order.counter!r}.")
    if not order.change:
        t.refuse("say by how much it changes.")
    held, name = t.balance(side, id), counters(t).get(id) or spoken(id)
    t.require(held + order.change >= 0, f"{t.name(side)} has only {held} {name}.")
    t.count(side, id, max(order.change, -held), order.why)


def in_the_lead(board: OpenBoard) -> str:
    """Whoever alone has most points."""
    points = {side: board.points(side) for side in p.sides(board)}
    best = [side for side, n in points.items() if n == max(points.values())]
    return best[0] if len(best) == 1 else NOBODY


@rule("open.end")
def finish(t: OpenTable, order: Finish) -> None:
    winner = order.winner or in_the_lead(t)
    winners = [] if winner == NOBODY else [p.a_side(t, winner)]
    if order.holds:
        holder = order.holds if order.holds == NOBODY else p.a_side(t, order.holds)
        t.set(t.game, HOLDS, holder, f"The table is held by {t.name(holder)}")
    t.end(winners, order.note or "The battle is over")
