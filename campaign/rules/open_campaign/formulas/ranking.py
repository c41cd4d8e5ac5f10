"""The columns that rank the seats."""

from collections.abc import Callable
from functools import cache, partial

from battles.engine.story.values import POINTS, Path
from battles.engine.story.workings import Working
from campaign.kit.formulas.columns import StandingsTable, columns_of
from campaign.kit.formulas.figures import Figures
from campaign.kit.formulas.world import World
from campaign.kit.standings import ExplainedStandings, Fought, fought_by_seat, parts_of
from campaign.rules.open_campaign.file.map_keys import PLACES
from campaign.rules.open_campaign.file.scenario import CampaignBoard, OpenCampaign
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.places import worth_held


def is_won_by_places(file: OpenCampaign) -> bool:
    return file.options.victory == PLACES and PLACES not in file.goods


def side_score(board: CampaignBoard, seat: str) -> int:
    """Allies hold their places together."""
    allies = board.allies(seat) if is_won_by_places(board.scenario) else []
    return sum(score_of(board, each) for each in (seat, *allies))


def score_of(board: CampaignBoard, seat: str) -> int:
    if is_won_by_places(board.scenario):
        return worth_held(board, seat)
    measure = board.scenario.options.victory
    return board.points(seat) if measure == POINTS else board.balance(seat, measure)


def standings_in(world: World) -> ExplainedStandings[OpenCampaign]:
    """They take the world over. Nothing is worked out until it is asked for."""
    board: CampaignBoard = world.board
    if (table := board.scenario.standings) is None:
        return _plain(board)
    figures = figures_in(world, table)

    def column(id: str, _: CampaignBoard, seat: str) -> int | None:
        return figures.value(id, seat)

    columns = {id: partial(column, id) for id in table.left_to_right}
    return ExplainedStandings(columns, table.order, figures.working)


def figures_in(world: World, table: StandingsTable) -> Figures:
    return Figures(world, columns_of(table, world.language))


def _plain(board: CampaignBoard) -> ExplainedStandings[OpenCampaign]:
    """For a file with no `[standings]`."""
    records, options = cache(lambda: fought_by_seat(board, BATTLES)), board.scenario.options
    worth: dict[str, Callable[[Fought], int]] = {
        "played": lambda b: not b.bye,
        "won": lambda b: b.won,
        "drawn": lambda b: b.drawn,
        "lost": lambda b: b.lost,
    }
    if by := options.scoring:
        worth["score"] = lambda b: (
            by.win * b.won + by.draw * b.drawn + by.loss * b.lost + by.bye * b.bye
        )
        worth["margin"] = lambda b: b.scored - b.conceded

    def total(id: str, _: CampaignBoard, seat: str) -> int:
        return sum(map(worth[id], records()[seat])) if id in worth else score_of(board, seat)

    def working(id: str, seat: str) -> Working:
        if id not in worth and is_won_by_places(board.scenario):
            return Working(total(id, board, seat), "which is what its places are worth")
        if id not in worth:
            return Working(total(id, board, seat), stored=[Path(seat, options.victory)])
        return Working(total(id, board, seat), parts=parts_of(records()[seat], worth[id]))

    columns = {id: partial(total, id) for id in [*worth, "score"]}
    order = ["score", "margin"] if by else ["score"]
    return ExplainedStandings(columns, order, working)
