"""What bots send when they are asked: orders, results that are made up, and a round's close."""

from msgspec.structs import replace

from battles.engine import Input, Offer, Prompt, Whim
from battles.engine.play.reports import Earned
from battles.engine.schema.types import NOBODY
from campaign.kit import figures
from campaign.kit.club.inputs import AddSeat, CloseRound
from campaign.kit.seats import playing
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.bots.commanding import map_order
from campaign.rules.open_campaign.bots.ordering import lighten, next_order
from campaign.rules.open_campaign.fighting.result import result_offers
from campaign.rules.open_campaign.file.scenario import CampaignBoard

_FATES = ["survived", "survived", "survived", "escaped", "captured", "dead"]
_PLAYERS_SEATED = 3


def bot(board: CampaignBoard, prompt: Prompt, whim: Whim) -> Input | None:
    if prompt.offer(CloseRound):
        if lacks_players(board):
            return AddSeat(name=f"Force {len(board.seats) + 1}")
        forms = result_offers(board)
        return imagined_result(board, forms[0], whim) if forms else CloseRound()
    if form := prompt.offer(i.Report):
        if prompt.offer(i.Play) and whim.chance(50):
            return i.Play(form.values("battle")[0])
        return imagined_result(board, form, whim)
    if prompt.offer(i.Done):
        return map_order(board, prompt.seat, whim) or next_order(board, prompt, whim) or i.Done()
    if drop := prompt.offer(i.Drop):
        return lighten(board, prompt, drop)
    return None


def lacks_players(board: CampaignBoard) -> bool:
    """A file with seats of its own is played by those."""
    return len(playing(board)) < (1 if board.scenario.seats else _PLAYERS_SEATED)


def imagined_result(board: CampaignBoard, form: Offer, whim: Whim) -> Input:
    file, winner = board.scenario, whim.pick(form.values("winner"))
    is_scored = file.options.victory == "points" or file.options.scoring or file.standings
    minds_draws = is_scored or any(each.drawn for each in (file.after, *file.battles.values()))
    if minds_draws and whim.chance(10):
        winner = NOBODY
    losses = {
        id: whim.between(0, (figures(board.piece(id)) + 1) // 2) for id in form.values("losses")
    }
    tallies = {
        tally.value: whim.between(0, min(2, tally.fields["value"].most or 0))
        for tally in form.fields["tallies"].choices or ()
    }
    earned = [
        Earned(id, field)
        for id in losses
        for field, column in forces.columns(board, board.piece(id)).items()
        if column.aftermath and whim.chance(30)
    ]
    report = i.Report(
        battle=form.values("battle")[0],
        winner=winner,
        holds=None if winner == NOBODY else winner,
        losses={id: n for id, n in losses.items() if n},
        fates=_fates(board, form, whim),
        tallies={id: n for id, n in tallies.items() if n},
        earned=earned,
        note="A bot made this result up.",
    )
    if not is_scored:
        return report
    level = whim.between(0, 3)
    points = {id: level + (id == winner) * whim.between(1, 3) for id in form.values("points")}
    return replace(report, points=points)


def _fates(board: CampaignBoard, form: Offer, whim: Whim) -> dict[str, str]:
    fates = {id: whim.pick(_FATES) for id in form.fields["fates"].default}
    statuses = [id for id, status in board.scenario.statuses.items() if status.reported]
    suffering = (id for id in form.values("fates") if statuses and whim.chance(20))
    return fates | {id: whim.pick(statuses) for id in suffering}
