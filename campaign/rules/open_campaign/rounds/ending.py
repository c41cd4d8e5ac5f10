"""When a stage or the campaign is over, and who takes its awards."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from battles.engine import Json, listed, rule
from battles.engine.schema.errors import FileFault
from campaign.kit.formulas.names import CONDITION
from campaign.kit.formulas.world import for_seat
from campaign.kit.seats import status_of
from campaign.rules.open_campaign import stages
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.marks import STAGE
from campaign.rules.open_campaign.stages import Running


def contenders(board: CampaignBoard) -> list[str]:
    return [seat for seat in board.seats if status_of(board, seat) in ("playing", "away")]


def _holds(board: CampaignBoard, key: str, condition: str | None) -> bool:
    return bool(condition and CampaignWorld(board).value(key, condition, {}, CONDITION))


def _is_done(board: CampaignBoard, now: Running) -> bool:
    key = f"stages[{now.place}].until"
    return now.has_had_its_turns(board.round) or _holds(board, key, now.stage.until)


def ends_with_this_turn(board: CampaignBoard) -> bool:
    """By its turns, its schedule or `options.ends`. Raises `FileFault`."""
    file, now = board.scenario, stages.running(board)
    if stages.is_last_turn(board) or _holds(board, "options.ends", file.options.ends):
        return True
    return now is not None and now.stage is file.stages[-1] and _is_done(board, now)


def looks_like_the_last_turn(board: CampaignBoard) -> bool:
    """For a warning, which must not fail."""
    with suppress(FileFault):
        return ends_with_this_turn(board)
    return False


def stage_of_next(board: CampaignBoard, turn: int) -> Running | None:
    """The stage of a turn that is about to begin."""
    file, now = board.scenario, stages.running(board)
    if now and not board.round:
        return stages.by_counting(file, turn)
    if now and now.stage is not file.stages[-1] and _is_done(board, now):
        return Running(file.stages[now.place + 1], now.place + 1, turn)
    return now


@rule("campaign.stages")
def enter_stage(t: CampaignTable, now: Running) -> None:
    if t.game[STAGE] != (now.stage.id, now.since):
        text = f"A new stage begins: {now.stage.name}" if now.since == t.round else ""
        t.set(t.game, STAGE, (now.stage.id, now.since), text)


def _award(world: CampaignWorld, id: str) -> tuple[list[str], int | None]:
    """Its winners and their figure. Nobody takes one for which everybody has 0."""
    board = world.board
    key, most = f"awards.{id}.most", board.scenario.awards[id].most
    figures = {seat: int(world.value(key, most, for_seat(seat))) for seat in contenders(board)}
    best = max(figures.values()) if any(figures.values()) else None
    return [seat for seat, figure in figures.items() if figure == best], best


def awards(board: CampaignBoard) -> list[Json]:
    """The sheet, as things stand. One whose formula fails is blank."""
    world, rows = CampaignWorld(board), []
    for id, award in board.scenario.shown_awards.items():
        row: Json = {"id": id, "name": award.name, "winners": [], "best": None}
        with suppress(FileFault):
            row["winners"], row["best"] = ([], None) if world.is_spent else _award(world, id)
        rows.append(row | {"about": award.about})
    return rows


@rule("campaign.awards")
def give_awards(t: CampaignTable) -> None:
    world = CampaignWorld(t)
    for id, award in t.scenario.shown_awards.items():
        winners, best = _award(world, id)
        whom = f"{listed([t.name(seat) for seat in winners])}, with {best}" if winners else "nobody"
        t.note(f"The award {award.name} goes to {whom}.")


def alerts(board: CampaignBoard) -> Iterator[str]:
    """The umpire hears of a formula that fails before it stops a turn from closing."""
    world = CampaignWorld(board)
    trials: list[Callable[[], object]] = [
        partial(ends_with_this_turn, board),
        partial(stage_of_next, board, board.round + 1),
        *(partial(_award, world, id) for id in board.scenario.awards),
    ]
    for trial in trials:
        try:
            if not world.is_spent:
                trial()
        except FileFault as fault:
            yield fault.message.replace(" Nothing was written.", "")
