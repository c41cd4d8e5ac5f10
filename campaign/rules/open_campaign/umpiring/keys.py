"""What a house rule can do with each key of the file, as the campaign stands."""

from collections.abc import Iterator

from battles.engine import KeyNote, Needed, Partial, Settled, Unread, awaited, capital, card_kind
from battles.engine.play.keys import NEW_BATTLES, NEW_PIECES, under
from campaign.kit import members
from campaign.kit.marks import GEAR
from campaign.rules.open_campaign.file.scenario import CampaignBoard, OpenCampaign
from campaign.rules.open_campaign.forces import statuses_of
from campaign.rules.open_campaign.marching.corrections import key_notes
from campaign.rules.open_campaign.marks import CARD, FACE


def keys(board: CampaignBoard) -> Iterator[KeyNote]:
    yield from _unread(board.scenario)
    yield Settled(
        "They were seated at the start. Use `add-seat`, `retire-seat`, `set-team` or `rename`.",
        *under("seats.*", "id", "name", "team"),
    )
    yield from key_notes(board)
    # An entry cannot come or go, but what it does each turn is read afresh.
    other = board.scenario.holdings.keys() ^ board.state.scenario.get("holdings", {}).keys()
    yield Settled(
        "They were laid out at the start. Use `add-holding`, `set-holding` or `rename`.",
        *under("holdings", *sorted(other)),
        *under("holdings.*", "name", "about", "owner", "spare", "fields"),
    )
    yield Partial("A stage that is over stays over, and one that has begun goes on.", "stages")
    yield Partial("Whoever has it keeps the time that is left.", "statuses.*.lasts")
    yield Partial("What is counted already stays, under `resources`.", "options.count")
    yield Settled(
        "The forces were raised at the start. Use `place-piece`, `remove-piece`, `rename` or "
        "`correct` on their units and leaders.",
        *under("seats.*", "units", "leaders", "fields"),
    )
    yield Settled(
        "It was booked at the start. Correct what each seat holds, or set `newcomer.start`.",
        *("seats.*.start", "resources.*.start", "things.*.start"),
    )
    yield Settled("That was where the campaign started. Correct how it stands now.", "opening")
    yield Partial(
        NEW_PIECES,
        *under("kinds.*", "leader", "figures", "fields"),
        *under("fields.*", "start", "roll"),
    )
    yield Partial(
        "Whatever is over the new limit is kept. Correct it too.",
        *(f"{table}.*.limit" for table in ("resources", "things", "fields", "kinds")),
    )
    yield Partial("Whatever is under it is kept. Correct it too.", "fields.*.least")
    for card in board.pieces(CARD):
        key = f"decks.{card.kind}.cards.{card_kind(card[FACE])}"
        yield Needed("Somebody holds one. Remove that piece first.", key)
    for battle in awaited(board):
        key = f"battles.{battle.kind}"
        yield Needed("That battle has no result yet.", key)
        yield Partial(NEW_BATTLES, "open_table", *under(key, "scenario", "setup", "troops"))
        yield Partial("The battle that is open keeps its own.", *under(key, "name", "sides"))
    for seat in board.seats:
        held = [id for id, count in board.balances(seat).items() if count]
        text = f"{capital(board.name(seat))} holds some. Correct that first."
        yield Needed(text, *under("resources", *held), *under("things", *held))
    for piece in members(board):
        has = under("statuses", *statuses_of(board, piece))
        yield Needed(f"{capital(piece.name)} has that status. Correct that first.", *has)
        yield Needed(f"{capital(piece.name)} carries one.", *under("things", *piece[GEAR]))


def _unread(file: OpenCampaign) -> Iterator[Unread]:
    yield Unread("Each battle has its own. See `open_table`.", "table", "muster")
    if not any(battle.is_open for battle in file.battles.values()):
        yield Unread("No battle is played on an open table.", "open_table")
    if file.stages:
        yield Unread("The `stages` say how long the campaign is.", "options.turns")
    if file.standings:
        unread = ["scoring", *(["victory"] if file.options.target is None else [])]
        yield Unread("The formulas in `standings` decide instead.", *under("options", *unread))
    for id, resource in file.resources.items():
        if not resource.upkeep and resource.per != "seat":
            yield Unread("It says how an `upkeep` is counted.", f"resources.{id}.per")
    for id, column in file.fields.items():
        if column.roll:
            yield Unread("The field starts at its `roll`.", f"fields.{id}.start")
    for id, kind in file.kinds.items():
        if kind.leader:
            yield Unread("A leader has no figures to replace.", f"kinds.{id}.replace")
