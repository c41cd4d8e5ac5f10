"""An item of news: its kinds, their weights, and a battle's result as a sentence."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from battles.engine.log.pieces import Piece
from battles.engine.log.state import State
from battles.engine.schema.types import NOBODY
from battles.engine.schema.wording import capital, listed
from campaign.kit.battles import POINTS, Outcome
from campaign.kit.marks import BYE, FORFEITED, WINNER, WINNERS
from campaign.reading.changed import Changed

Kind = Literal[
    "ending", "amendment", "death", "result", "capture", "correction", "holding", "wound",
    "advance", "challenge", "gift", "notice", "task", "battle", "round", "other", "club-result",
    "newcomer",
]  # fmt: skip

WEIGHTS: Mapping[Kind, int] = {
    "ending": 100,
    "amendment": 90,
    "death": 80,
    "result": 80,
    "capture": 70,
    "correction": 70,
    "holding": 60,
    "wound": 50,
    "advance": 50,
    "challenge": 50,
    "gift": 50,
    "notice": 50,
    "task": 40,
    "battle": 40,
    "round": 40,
    "other": 20,
    "club-result": 10,
    "newcomer": 5,
}
CLUB = ("club-result", "newcomer")
_LONGEST_TEXT = 300


class Item(Struct, frozen=True, kw_only=True):
    """`things` are the ids that it concerns, the chief one first.

    `seq` is its record, unless that is too long ago to be looked for. `reason` is the umpire's.
    `outcome` is how the reader's own battle went.
    """

    kind: Kind
    weight: int
    text: str
    things: list[str]
    seq: int | None
    turn: int | None = None
    reason: str = ""
    outcome: Outcome | None = None
    changed: Changed | None = None


def item(
    kind: Kind,
    text: str,
    things: Iterable[str],
    seq: int | None,
    *,
    reason: str = "",
    changed: Changed | None = None,
) -> Item:
    text = capital(text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…")
    return Item(
        kind=kind,
        weight=WEIGHTS[kind],
        text=text if text.endswith((".", "!", "?", "…")) else f"{text}.",
        things=list(things),
        seq=seq,
        reason=reason,
        changed=changed,
    )


def _winners(battle: Piece) -> list[str]:
    return battle[WINNERS] or [side for side in [battle[WINNER]] if side not in ("", NOBODY)]


def outcome_for(battle: Piece, side: str) -> Outcome:
    winners = _winners(battle)
    return "won" if side in winners else "lost" if winners else "drawn"


def result_in_words(state: State, battle: Piece, sides: list[str], reader: str) -> str:
    """From the reader's side if the reader fought, and otherwise from the winner's."""
    if battle[BYE]:
        return "You have a bye" if reader in sides else capital(battle.name)
    winners = _winners(battle)
    # An enemy that is no seat may have won.
    victors = [side for side in winners if side in sides]
    ours = [reader] if reader in sides else victors or sides[:1] or winners
    if not ours:
        return f"{battle.name} is drawn"
    how = outcome_for(battle, ours[0])
    rivals = victors if how == "lost" else [s for s in sides if s not in (*ours, *winners)]
    who = "You" if reader in sides else listed([state.name(side) for side in ours])
    if not rivals:
        return f"{who} {how.replace('drawn', 'drew')} {battle.name}"
    against = {"won": "beat", "lost": "lost to", "drawn": "drew with"}[how]
    text = f"{who} {against} {listed([state.name(side) for side in rivals])}{in_battle(battle)}"
    if battle[FORFEITED]:
        return f"{text}, by forfeit"
    if isinstance(points := battle.marks.get(POINTS.name), dict) and any(points.values()):
        return f"{text}, {points.get(ours[0], 0)} to {max(points.get(s, 0) for s in rivals)}"
    return text


def in_battle(battle: Piece) -> str:
    """A name such as "Otters v Crows" would say the same again."""
    return "" if " v " in battle.name else f" in {battle.name}"
