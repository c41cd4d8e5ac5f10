"""What goes at its own pace: each seat, and the aftermath of each battle."""

from battles.engine.play.agenda import in_lane
from campaign.kit.effects.queue import QUEUE, next_in
from campaign.kit.marks import SEATS
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.marks import AGENDA

# The lane of the triggers that come once for the campaign, and the one that watches conditions.
CAMPAIGN, WATCH = "campaign", "_watch"
# The lane that keeps a map in line with all else. It never pauses, and so misses nothing.
MAP = "_map"


def at_work(board: CampaignBoard) -> set[str]:
    """The lanes that have steps to take."""
    starts = tuple(in_lane(mark, "").name for mark in (AGENDA, QUEUE))
    return {name.partition(".")[2] for name in board.game.marks if name.startswith(starts)}


def lanes(board: CampaignBoard) -> list[str]:
    """A battle is a lane for as long as it has steps. At a free pace, so is a seat."""
    busy, file = at_work(board), board.scenario
    if file.secrecy_screen:
        # A seat's view has no queues, but it does show who is being waited for.
        busy |= {*board.paused_lanes} & {*board.seats}
    seats = [seat for seat in board.seats if seat in busy or file.options.pace != "free"]
    last = [WATCH] if any(trigger.when for trigger in file.triggers.values()) else []
    return list(dict.fromkeys([*seats, *sorted(busy), *([MAP] if file.map else []), *last]))


def is_busy(board: CampaignBoard, seat: str) -> bool:
    """Whether its force may yet change, through its own steps or a battle's aftermath."""
    paused = board.paused_lanes
    battles = filter(None, map(board.find, paused))
    return seat in paused or any(seat in battle[SEATS] for battle in battles)


def has_old_steps(board: CampaignBoard) -> bool:
    """Revision 1 kept every step in the whole game's lane. Those are finished before any other."""
    return bool(QUEUE.next(board.game) or AGENDA.next(board.game))


def waits_for_a_rival(board: CampaignBoard, lane: str) -> bool:
    """Whether the upkeep or the events stand still here, while an earlier seat picks its rival.

    Seats take those in the order of the file, which decides who gets which card and which battle
    is first. Only real dice let one seat overtake another.
    """
    if board.phase not in ("upkeep", "events"):
        return False
    earlier = board.seats[: board.seats.index(lane)] if lane in board.seats else board.seats
    owed = [next_in(board, seat) for seat in earlier if seat in board.paused_lanes]
    return bool(owed) and all(effect and effect.fight for effect in owed)
