"""A player who keeps the stores up and tries things, and an umpire who plays some battles here."""

from battles.engine import Choice, Fate, Input, Offer, Prompt, Whim, awaited
from battles.engine.play.reports import Earned
from battles.engine.schema.types import NOBODY
from campaign.kit import figures
from campaign.kit.club.inputs import AddSeat, CloseRound, Pair
from campaign.kit.club.pairing import unpaired
from campaign.kit.seats import playing
from campaign.rules.open_campaign import forces, stores
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.club import CLUB
from campaign.rules.open_campaign.result import result_offers
from campaign.rules.open_campaign.scenario import CampaignBoard
from campaign.rules.open_campaign.world import CampaignWorld

_FATES: list[Fate] = ["survived", "survived", "survived", "escaped", "captured", "dead"]
_FEWEST_PLAYERS = 3
_LONGEST_SEASON = 4


def bot(board: CampaignBoard, prompt: Prompt, whim: Whim) -> Input | None:
    if prompt.offer(CloseRound):
        return _run_the_club(board, whim)
    if form := prompt.offer(i.Report):
        if prompt.offer(i.Play) and whim.chance(50):
            return i.Play(form.values("battle")[0])
        return _imagined_result(board, form, whim)
    if prompt.offer(i.Done):
        ideas = _needs(board, prompt) or (_whims(prompt, whim) if whim.chance(70) else [])
        return whim.pick(ideas) if ideas else i.Done()
    if drop := prompt.offer(i.Drop):
        return _lighten(board, prompt, drop)
    return None


def _run_the_club(board: CampaignBoard, whim: Whim) -> Input:
    """With nobody else to wait for, it seats a few players, pairs them and makes up results."""
    if len(playing(board)) < _FEWEST_PLAYERS:
        return AddSeat(name=f"Force {len(board.seats) + 1}")
    if forms := result_offers(board):
        return _imagined_result(board, forms[0], whim)
    if len(unpaired(board, CLUB)) > 1 and not awaited(board):
        return Pair(system="all-play-all")
    return CloseRound(last=board.round >= _LONGEST_SEASON)


def _choices(prompt: Prompt, kind: type[Input], field: str) -> list[Choice]:
    form = prompt.offer(kind)
    return form.fields[field].choices or [] if form else []


def _needs(board: CampaignBoard, prompt: Prompt) -> list[Input]:
    """Next turn's upkeep, but never at the cost of something else that has an upkeep."""
    seat, world = prompt.seat, CampaignWorld(board)
    spare = {id: board.balance(seat, id) - due for id, due in stores.upkeep(board, seat).items()}
    return [
        i.Buy(ware.value, min(short, ware.fields["count"].most or 1))
        for ware in _choices(prompt, i.Buy, "thing")
        if (short := -spare.get(ware.value, 0)) > 0
        and all(
            spare.get(id, n) >= n * short
            for id, n in (world.shown_cost(f"resources.{ware.value}.cost", seat) or {}).items()
        )
    ]


def _whims(prompt: Prompt, whim: Whim) -> list[Input]:
    ideas: list[Input] = [
        i.Do(action, _picks(form, whim))
        for form in prompt.offers
        if form.type == "do" and not form.barred
        for action in form.values("action")
    ]
    ideas += [i.Reinforce(each.value) for each in _choices(prompt, i.Reinforce, "unit")]
    if wares := _choices(prompt, i.Buy, "thing"):
        ideas.append(i.Buy(whim.pick(wares).value))
    if spare := _choices(prompt, i.Sell, "thing"):
        ideas.append(i.Sell(whim.pick(spare).value))
    if kinds := _choices(prompt, i.Hire, "kind"):
        ideas.append(i.Hire(whim.pick(kinds).value))
    if bearers := _choices(prompt, i.Equip, "piece"):
        bearer = whim.pick(bearers)
        ideas.append(i.Equip(bearer.value, whim.pick(bearer.fields["thing"].choices or []).value))
    return ideas


def _picks(form: Offer, whim: Whim) -> dict[str, int | str]:
    limits, picks = dict(form.fields), dict[str, int | str]()
    for field in (name for name in form.fields if name.startswith("picks.")):
        limit, name = limits[field], field.removeprefix("picks.")
        if limit.choices:
            picked = whim.pick(limit.choices)
            picks[name], limits = picked.value, limits | picked.fields
        else:
            picks[name] = limit.least or 0
    return picks


def _lighten(board: CampaignBoard, prompt: Prompt, drop: Offer) -> Input:
    goods, seat = board.scenario.goods, prompt.seat
    id = max(drop.values("thing"), key=lambda id: goods[id].weight - goods[id].carries)
    needed = -(stores.room(board, seat) // goods[id].weight)
    count = min(needed, board.balance(seat, id), 999)
    return i.Sell(id, count) if goods[id].sells else i.Drop(id, count)


def _imagined_result(board: CampaignBoard, form: Offer, whim: Whim) -> Input:
    winner = whim.pick(form.values("winner"))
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
    return i.Report(
        battle=form.values("battle")[0],
        winner=winner,
        holds=None if winner == NOBODY else winner,
        losses={id: n for id, n in losses.items() if n},
        fates={id: whim.pick(_FATES) for id in form.fields["fates"].default},
        tallies={id: n for id, n in tallies.items() if n},
        earned=earned,
        note="A bot made this result up.",
    )
