"""Which events are wounds and advances, as the file's fields say, and which are for all to read."""

from battles.engine import Piece, Tiding, events, listed
from battles.engine.log.screen import is_among
from campaign.rules.open_campaign.file.map_keys import ARMY
from campaign.rules.open_campaign.file.scenario import CampaignBoard, Column, FieldNews
from campaign.rules.open_campaign.marks import STAGE
from campaign.rules.open_campaign.theatre.marks import AT

# The rules whose notes make up a seat's report of a turn on the map.
_REPORTS = (
    "map.marching",
    "map.meetings",
    "map.settling",
    "map.retreat",
    "map.supply",
    "map.convoys",
    "map.fog",
    "map.couriers",
    "map.umpire",
)
_UNLESS_THE_FILE_SAYS: dict[str, FieldNews] = {
    "injuries": "wound",
    "advances": "advance",
    "skills": "advance",
}


def news(board: CampaignBoard, event: events.AnyEvent) -> Tiding | None:
    match event:
        case events.Marked(mark=STAGE.name):
            return Tiding("event", event.text)
        case events.Noted(rule="map.retreat", seen_by=None):
            return Tiding("event", event.text)
        case events.Noted() if event.rule in _REPORTS:
            return Tiding("report") if is_among(board.reader, event.seen_by) else None
        case events.Marked(mark=AT.name) | events.Removed() if army := _army(board, event.piece):
            return Tiding("report") if army.side == board.reader else None
        case events.Marked() if warrior := board.find(event.piece):
            return _marked(board, warrior, event)
        case events.Removed(rule="campaign.books"):
            # Where players keep their own books, this is how they tell of a death.
            return Tiding("death", "is struck off the roster")
        case events.Drew(rule="campaign.decks"):
            return Tiding("event", f"{board.name(event.by)} drew {event.name}")
        case events.Noted(rule="campaign.awards" | "campaign.triggers"):
            return Tiding("event", event.text)
    return None


def _army(board: CampaignBoard, id: str) -> Piece | None:
    piece = board.find(id)
    return piece if piece and piece.group == ARMY and board.scenario.map else None


def _marked(board: CampaignBoard, warrior: Piece, event: events.Marked) -> Tiding | None:
    was, status = warrior.marks.get(event.mark), board.scenario.statuses.get(event.mark)
    if status and not status.fights and event.value and not was:
        return Tiding("wound", f"is out of action ({status.name})")
    if (field := board.scenario.fields.get(event.mark)) is None:
        return None
    kind = field.news or _UNLESS_THE_FILE_SAYS.get(event.mark, "none")
    return None if kind == "none" else _changed(field, kind == "advance", was, event.value)


def _changed(field: Column, is_good: bool, was: object, now: object) -> Tiding | None:
    """To lose what is good is a wound. To lose what is bad is no news."""
    if type(now) is int:
        old = was if type(was) is int else 0
        if now < old and is_good:
            return Tiding("wound", f"drops to {field.name} {now}")
        verb = "rises to" if is_good else "now has"
        words = f"{verb} {field.name} {now}" if now > old else ""
    elif now is True:
        words = f"is now {field.name}"
    else:
        gained = listed([each for each in _items(now) if each not in _items(was)])
        words = gained and (f"gains {gained}" if is_good else f"is hurt ({gained})")
    return Tiding("advance" if is_good else "wound", words) if words else None


def _items(value: object) -> list[str]:
    """Players keep several things in a field of text, with commas between them."""
    parts = value.split(",") if isinstance(value, str) else value
    return [text for p in parts if (text := str(p).strip())] if isinstance(parts, list) else []
