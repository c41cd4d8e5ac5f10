"""What a result says became of each piece: its losses, its fate, or a status."""

from collections.abc import Sequence
from typing import cast, get_args

from msgspec.structs import replace

from battles.engine import (
    Fate,
    Limit,
    Malformed,
    Piece,
    among,
    choice,
    listed,
    plural,
    suggestion,
)
from battles.engine.schema.errors import Refused
from battles.engine.schema.wording import mid_sentence
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable, Fates
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.inputs import Report
from campaign.rules.open_campaign.marks import SIZE

FATES: tuple[str, ...] = get_args(Fate)


class UnknownFate(Malformed, Refused):
    """It is malformed to a script. It is a refusal too, since a house rule may cause it."""


def are_noted(board: CampaignBoard) -> bool:
    return board.scenario.options.losses == "noted"


def _reported(board: CampaignBoard) -> dict[str, str]:
    return {id: status.name for id, status in board.scenario.statuses.items() if status.reported}


def form(board: CampaignBoard, there: Sequence[Piece]) -> Limit:
    """Where losses are noted, a leader's fate is asked only if some effects follow from it."""
    statuses = _reported(board)
    has_fates = not are_noted(board) or board.scenario.fates != Fates()
    leaders = [piece for piece in there if piece.group == "leader" and has_fates]
    others = [choice(p, value=among(statuses)) for p in there if statuses and p not in leaders]
    found = among(
        [*leaders, *others],
        default={leader.id: "survived" for leader in leaders},
        value=among({fate: fate.capitalize() for fate in sorted(FATES)} | statuses),
    )
    return replace(found, label="Fates") if others else found


def apart(t: CampaignTable, report: Report) -> tuple[Report, dict[str, str]]:
    """A result with only the five fates, and the statuses that it gave."""
    known = [*FATES, *_reported(t)]
    for fate in report.fates.values():
        if fate not in known:
            problem = f"A fate is {listed(known, 'or')}, and not {fate!r}."
            raise UnknownFate(f"{problem}{suggestion(fate, known)}", rule=t.rule)
    statuses = {id: fate for id, fate in report.fates.items() if fate not in FATES}
    fates = {id: fate for id, fate in report.fates.items() if fate in FATES}
    return replace(report, fates=fates), statuses


def take_losses(t: CampaignTable, piece: Piece, lost: int, battle: Piece) -> None:
    if not are_noted(t):
        FORCES.lose(t, piece, lost, f"in {mid_sentence(battle.name)}")
    elif lost:
        is_one = piece.group == "leader" or piece[SIZE] == 1
        how_many = "is" if is_one else f"has {plural(lost, 'figure')}"
        _tell(t, piece, f"{how_many} down")


def take_fate(t: CampaignTable, leader: Piece, fate: str, battle: Piece) -> None:
    if not are_noted(t):
        FORCES.set_fate(t, leader, cast(Fate, fate), f"in {mid_sentence(battle.name)}")
    elif fate not in ("survived", "escaped"):
        _tell(t, leader, "is down")


def _tell(t: CampaignTable, piece: Piece, text: str) -> None:
    with t.run.shown_to(t.state.hidden.get(piece.id)):
        t.note(f"{piece.name} {text}.")
