"""A result that the players agreed on, whole, so that the umpire can mend it.

No one record holds it. To change one side's word alone would only set the sides at odds.
"""

from battles.engine.kit.musters import SUBMISSION
from battles.engine.log.events import Marked
from battles.engine.log.fold import fold
from battles.engine.log.records import Record
from battles.engine.log.state import State
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.play.scenario import declared_screen
from battles.engine.schema.types import NOBODY, Json
from battles.engine.story.results import RESULT
from campaign.kit.club.confirming import agreed
from campaign.kit.marks import REPORTED, WINNER, WINNERS


def agreed_in(ruleset: AnyRuleset, before: State, record: Record) -> Json | None:
    """None unless the record gave the last word that a result needed, after another side's."""
    marked = (event for event in record.events if isinstance(event, Marked))
    if not (last := next((event.value for event in marked if event.mark == RESULT), None)):
        return None
    board, after = ruleset.board(before), before.copy()
    fold(after, record)
    words = {e.side: e.marks[RESULT] for e in board.pieces(SUBMISSION, holder=last["battle"])}
    words[record.actor] = last
    battle = after.pieces[last["battle"]]
    if len(words) < 2 or not battle[REPORTED]:
        return None
    winner, *others = battle[WINNERS] or [battle[WINNER] or NOBODY]
    spelt_out = {side: own | {"winner": winner, "winners": others} for side, own in words.items()}
    is_secret = declared_screen(board.scenario).hides(ruleset.input_types[last["type"]])
    result = agreed(board, battle.id, spelt_out, is_secret=is_secret)
    if result and not others and winner == _winner_by_points(before, result):
        # The winner then follows a score that is mended.
        del result["winner"]
    return result


def _winner_by_points(state: State, result: Json) -> str | None:
    points = result.get("points", {})
    if len(points) < 2 or not state.scenario.get("options", {}).get("most_points_win"):
        return None
    best, *level = (side for side in points if points[side] == max(points.values()))
    return NOBODY if level else str(best)
