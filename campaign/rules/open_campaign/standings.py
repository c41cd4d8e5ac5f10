"""The standings, and who takes the campaign."""

from collections.abc import Callable, Iterable
from functools import cache, partial

from battles.engine import rule
from battles.engine.story.values import POINTS, Path
from battles.engine.story.workings import Working
from campaign.kit import Standings
from campaign.kit.battles import Fought
from campaign.kit.formulas.columns import StandingsTable, columns_of
from campaign.kit.formulas.figures import Figures
from campaign.kit.standings import parts_of
from campaign.rules.open_campaign import ending
from campaign.rules.open_campaign.scenario import CampaignBoard, CampaignTable, OpenCampaign
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.stores import STORES
from campaign.rules.open_campaign.world import CampaignWorld


def _measure(board: CampaignBoard, seat: str) -> int:
    measure = board.scenario.options.victory
    return board.points(seat) if measure == POINTS else board.balance(seat, measure)


def of(board: CampaignBoard) -> Standings[OpenCampaign]:
    """They hold for this board only. Nothing is worked out until it is asked for."""
    if (table := board.scenario.standings) is None:
        return _plain(board)
    figures = _figures(board, table)

    def column(id: str, _: CampaignBoard, seat: str) -> int | None:
        return figures.value(id, seat)

    columns = {id: partial(column, id) for id in table.left_to_right}
    return Standings(columns, table.order, rank_first=True, working=figures.working)


def _figures(board: CampaignBoard, table: StandingsTable) -> Figures:
    world = CampaignWorld(board)
    world.is_ranking = True
    return Figures(world, columns_of(table, world.language))


def _plain(board: CampaignBoard) -> Standings[OpenCampaign]:
    """For a file with no `[standings]`."""
    records, options = cache(lambda: BATTLES.records(board)), board.scenario.options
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
        return sum(map(worth[id], records()[seat])) if id in worth else _measure(board, seat)

    def working(id: str, seat: str) -> Working:
        if id not in worth:
            return Working(total(id, board, seat), stored=[Path(seat, options.victory)])
        return Working(total(id, board, seat), parts=parts_of(records()[seat], worth[id]))

    columns = {id: partial(total, id) for id in [*worth, "score"]}
    order = ["score", "margin"] if by else ["score"]
    return Standings(columns, order, rank_first=True, working=working)


def workings(board: CampaignBoard) -> dict[Path, Callable[[], Working]]:
    """A file's own name wins, whether it is a column's or a resource's."""
    found, file = of(board).workings(board), board.scenario
    return {
        path: each for path, each in found.items() if file.standings or path.name not in file.goods
    }


def alerts(board: CampaignBoard) -> Iterable[str]:
    table = board.scenario.standings
    return _figures(board, table).alerts() if table else ()


def _best(board: CampaignBoard) -> int:
    return max((_measure(board, seat) for seat in ending.contenders(board)), default=0)


def is_target_reached(board: CampaignBoard) -> bool:
    target = board.scenario.options.target
    return target is not None and _best(board) >= target


@rule("campaign.end")
def end(t: CampaignTable) -> None:
    """Seats that tie share the victory. A seat with no rival must reach any target."""
    ending.give_awards(t)
    options, seats = t.scenario.options, ending.contenders(t)
    best, reached = _best(t), is_target_reached(t)
    ranks = {seat: rank for seat, rank in of(t).ranks(t).items() if seat in seats}
    leaders = [seat for seat, rank in ranks.items() if rank == min(ranks.values())]
    failed = len(t.seats) == 1 and options.target is not None and not reached
    allies = (ally for seat in leaders for ally in t.allies(seat) if ally in seats)
    winners = [] if failed else list(dict.fromkeys([*leaders, *allies]))
    score = f", and the best score is {STORES.in_words(t, {options.victory: best})}"
    by_table = options.scoring or t.scenario.standings
    t.end(
        winners,
        f"The campaign ends after {t.state.round_name} {t.round}{'' if by_table else score}",
    )
