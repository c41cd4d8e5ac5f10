"""Running for the shore."""

from battles.engine import Piece, Point
from battles.rulesets.tusk.bot.steering import Plan
from battles.rulesets.tusk.movement import reaches


def run_for_the_shore(plan: Plan) -> None:
    """There are never points enough for all, so they go to those who need the fewest."""
    shore = plan.board.scenario.corner.x

    def points_needed(base: Piece) -> int:
        return (shore - base.place.x) // max(1, reaches(plan.board, base)[0])

    runners = sorted(plan.unmoved, key=points_needed)
    for i, base in enumerate(runners):
        reach = reaches(plan.board, base)
        # An extension is worth its point only if the next base could do no better with it.
        rival = max((reaches(plan.board, other)[0] for other in runners[i + 1 :]), default=0)
        extends = reach[-1] - reach[0] >= rival
        plan.head_for(base, Point(shore, base.place.y), 2 if extends else 1, wary=True)
