"""The standings, and who takes the campaign."""

from collections.abc import Callable, Iterable

from battles.engine import rule
from battles.engine.story.values import Path
from battles.engine.story.workings import Working
from campaign.kit.standings import ExplainedStandings
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable, OpenCampaign
from campaign.rules.open_campaign.formulas import ranking
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.rounds import ending
from campaign.rules.open_campaign.rounds.stores import STORES


def of(board: CampaignBoard) -> ExplainedStandings[OpenCampaign]:
    return ranking.standings_in(CampaignWorld(board))


def workings(board: CampaignBoard) -> dict[Path, Callable[[], Working]]:
    """A file's own name wins, whether it is a column's or a resource's."""
    found, file = of(board).workings(board), board.scenario
    return {
        path: each for path, each in found.items() if file.standings or path.name not in file.goods
    }


def alerts(board: CampaignBoard) -> Iterable[str]:
    table = board.scenario.standings
    return ranking.figures_in(CampaignWorld(board), table).alerts() if table else ()


def _best(board: CampaignBoard) -> int:
    return max((ranking.side_score(board, seat) for seat in ending.contenders(board)), default=0)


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
    by_table = options.scoring or t.scenario.standings
    if ranking.is_won_by_places(t.scenario) and not by_table:
        leaders = [seat for seat in seats if ranking.side_score(t, seat) == best]
    failed = len(t.seats) == 1 and options.target is not None and not reached
    allies = (ally for seat in leaders for ally in t.allies(seat) if ally in seats)
    winners = [] if failed else list(dict.fromkeys([*leaders, *allies]))
    score = f", and the best score is {STORES.in_words(t, {options.victory: best})}"
    if ranking.is_won_by_places(t.scenario):
        score = f", and the best side's places are worth {best}"
    t.end(
        winners,
        f"The campaign ends after {t.state.round_name} {t.round}{'' if by_table else score}",
    )
