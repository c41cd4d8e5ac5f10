"""Battles as the gazette tells them: how hard they were won, and what run they made or broke."""

from itertools import takewhile

from battles.engine.kit.musters import BATTLE
from battles.engine.log.pieces import Piece
from battles.engine.log.state import State
from battles.engine.schema.wording import listed
from campaign.kit.battles import POINTS, is_named_for, is_played_here
from campaign.kit.club.marks import STAKE
from campaign.kit.marks import BYE, FORFEITED, FRIENDLY, NOTE, POSTPONED, REPORTED
from campaign.reading.forces import sides_by_battle
from campaign.reading.gazette.table import ordinal
from campaign.reading.news_items import in_battle, outcome_for, result_in_words, winners_of
from campaign.reading.sight import Sight

_SHORTEST_RUN = 3
_IN_WORDS = ("a third", "a fourth", "a fifth", "a sixth", "a seventh", "an eighth", "a ninth")
_LONGEST_NOTE = 160


class Results:
    def __init__(self, sight: Sight, state: State) -> None:
        self._state = state
        self._sides = sides_by_battle(sight)
        self._fought: dict[str, list[Piece]] = {}
        for battle in state.pieces.values():
            if (
                battle.group == BATTLE
                and battle[REPORTED]
                and not (battle[BYE] or battle[FRIENDLY])
            ):
                for side in self.sides(battle):
                    self._fought.setdefault(side, []).append(battle)

    def sides(self, battle: Piece) -> list[str]:
        return self._sides.get(battle.id, [])

    def told(self, battle: Piece, reader: str = "") -> str:
        sides = self.sides(battle)
        if battle[BYE]:
            return f"{'You' if reader in sides else self._names(sides)} had a bye"
        where = self._where(battle) + " in a friendly" * battle[FRIENDLY]
        text = result_in_words(self._state, battle, sides, reader, verb_for(battle), where)
        return text + self._run(battle, reader)

    def remark(self, battle: Piece) -> str:
        """What the players wrote of it. A table's own note only repeats the score."""
        note = " ".join(battle[NOTE].split())
        is_fit = 0 < len(note) <= _LONGEST_NOTE and not is_played_here(battle)
        return f"“{note}”" if is_fit else ""

    def fixture(self, state: State, battle: Piece, reader: str = "") -> str:
        sides = self.sides(battle)
        rivals = [state.name(side) for side in sides if side != reader]
        if len(sides) < 2:
            text = f"{battle.name}{f' ({listed(rivals)})' * bool(rivals)}"
        else:
            text = (listed(rivals) if reader in sides else " v ".join(rivals)) + self._where(battle)
        stake = f" for {state.name(battle[STAKE])}" * bool(battle[STAKE])
        return text + stake + " (postponed)" * battle[POSTPONED]

    def _names(self, sides: list[str]) -> str:
        return listed([self._state.name(side) for side in sides])

    def _where(self, battle: Piece) -> str:
        """A battle that has only a number is not worth naming."""
        is_numbered = is_named_for(battle, [battle.id.replace("-", " ")])
        return "" if is_numbered else in_battle(self._state, battle, self.sides(battle))

    def _run(self, battle: Piece, reader: str) -> str:
        sides = self.sides(battle)
        winners = [side for side in winners_of(battle) if side in sides]
        if len(winners) != 1 or battle not in (own := self._fought.get(winners[0], [])):
            return ""
        [winner], earlier = winners, own[: own.index(battle)]
        if reader in (winner, ""):
            if (run := self._wins_before(battle, winner) + 1) >= _SHORTEST_RUN:
                return f", for {_nth(run)} win in a row"
            if len(earlier) >= _SHORTEST_RUN - 1 and not any(_won(b, winner) for b in earlier):
                return f", for a first win in {len(earlier) + 1} battles"
        ended = max((self._wins_before(battle, s) for s in sides if s != winner), default=0)
        return f", which ended a run of {ended} wins" if ended >= _SHORTEST_RUN else ""

    def _wins_before(self, battle: Piece, side: str) -> int:
        own = self._fought[side]
        return len(list(takewhile(lambda b: _won(b, side), reversed(own[: own.index(battle)]))))


def _nth(n: int) -> str:
    return (
        _IN_WORDS[n - _SHORTEST_RUN] if n < _SHORTEST_RUN + len(_IN_WORDS) else f"the {ordinal(n)}"
    )


def _won(battle: Piece, side: str) -> bool:
    return outcome_for(battle, side) == "won"


def verb_for(battle: Piece) -> str:
    """A win by under a fifth of the winner's points is narrow. One by three to one is a rout."""
    points, winners = battle[POINTS], winners_of(battle)
    if battle[FORFEITED] or not (winners and points):
        return "beat"
    scored = points.get(winners[0], 0)
    conceded = max((n for side, n in points.items() if side not in winners), default=0)
    if scored >= 5 and scored >= 3 * conceded:
        return "routed"
    return "edged out" if conceded and 0 < 5 * (scored - conceded) <= max(5, scored) else "beat"
