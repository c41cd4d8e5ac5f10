"""Which stage of its schedule a campaign is in."""

from typing import NamedTuple

from campaign.rules.open_campaign.file.entries import Stage
from campaign.rules.open_campaign.file.scenario import CampaignBoard, OpenCampaign
from campaign.rules.open_campaign.marks import STAGE


class Running(NamedTuple):
    """A stage, its place in the schedule, and the turn with which it began."""

    stage: Stage
    place: int
    since: int

    def has_had_its_turns(self, turn: int) -> bool:
        return self.stage.turns is not None and turn - self.since + 1 >= self.stage.turns


def by_counting(file: OpenCampaign, turn: int) -> Running:
    """For a campaign that was under way before it had this schedule."""
    now = Running(file.stages[0], 0, 1)
    for place, stage in enumerate(file.stages[1:], 1):
        if now.has_had_its_turns(turn - 1):
            now = Running(stage, place, now.since + (now.stage.turns or 0))
        else:
            break
    return now


def running(board: CampaignBoard) -> Running | None:
    file, (id, since) = board.scenario, board.game[STAGE]
    for place, stage in enumerate(file.stages):
        if stage.id == id:
            return Running(stage, place, since)
    return by_counting(file, board.round) if file.stages else None


def stage_id(board: CampaignBoard) -> str:
    return now.stage.id if (now := running(board)) else ""


def stage_name(board: CampaignBoard) -> str:
    return now.stage.name if (now := running(board)) else ""


def is_last_turn(board: CampaignBoard) -> bool:
    """By counting alone. A formula may end the campaign sooner."""
    if (now := running(board)) is None:
        return board.round >= board.scenario.options.turns
    return now.stage is board.scenario.stages[-1] and now.has_had_its_turns(board.round)


def why_not_allowed(board: CampaignBoard, *names: str) -> str:
    """An order is allowed if the stage lists any of its names."""
    now = running(board)
    if now is None or now.stage.allows is None or any(n in now.stage.allows for n in names):
        return ""
    return f"That is not allowed in this stage: {now.stage.name}."
