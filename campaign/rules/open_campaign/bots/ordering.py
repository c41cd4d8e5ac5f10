"""The orders that a bot thinks of: it keeps its stores up, and otherwise tries things."""

from typing import Any

from battles.engine import Choice, Input, Offer, Prompt, Whim
from campaign.rules.open_campaign import inputs as i
from campaign.rules.open_campaign.bots.trying import first_allowed, in_any_order
from campaign.rules.open_campaign.effects import hands
from campaign.rules.open_campaign.file.scenario import CampaignBoard
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.rounds import stores


def choices(prompt: Prompt, kind: type[Input], field: str) -> list[Choice]:
    form = prompt.offer(kind)
    return form.fields[field].choices or [] if form else []


def next_order(board: CampaignBoard, prompt: Prompt, whim: Whim) -> Input | None:
    """What it needs, or else most likely a whim."""
    ideas = _needs(board, prompt) or (_whims(board, prompt, whim) if whim.chance(70) else [])
    return first_allowed(board, prompt.seat, in_any_order(ideas, whim))


def _needs(board: CampaignBoard, prompt: Prompt) -> list[Input]:
    """Next turn's upkeep, but never at the cost of something else that has an upkeep."""
    seat, world = prompt.seat, CampaignWorld(board)
    spare = {id: board.balance(seat, id) - due for id, due in stores.upkeep(board, seat).items()}
    return [
        i.Buy(ware.value, min(short, ware.fields["count"].most or 1))
        for ware in choices(prompt, i.Buy, "thing")
        if (short := -spare.get(ware.value, 0)) > 0
        and all(
            spare.get(id, n) >= n * short
            for id, n in (world.shown_cost(f"resources.{ware.value}.cost", seat) or {}).items()
        )
    ]


def _whims(board: CampaignBoard, prompt: Prompt, whim: Whim) -> list[Input]:
    ideas: list[Input] = [
        i.Do(action, _picks(form, whim))
        for form in prompt.offers
        if form.type == "do" and not form.barred
        for action in form.values("action")
    ]
    ideas += [i.Reinforce(each.value) for each in choices(prompt, i.Reinforce, "unit")]
    for form in hands.hand_offers(board, prompt.seat, ""):
        ideas += () if form.barred else map(i.PlayCard, form.values("card"))
    # It gives up gear or troops only to see what the file makes of that.
    awaited = {trigger.at for trigger in board.scenario.triggers.values()}
    simple: list[tuple[Any, str]] = [(i.Buy, "thing"), (i.Sell, "thing"), (i.Hire, "kind")]
    if "dismiss" in awaited:
        simple.append((i.Dismiss, "piece"))
    for kind, field in simple:
        if offered := choices(prompt, kind, field):
            ideas.append(kind(whim.pick(offered).value))
    for carrying in (i.Equip, i.Stow) if "stow" in awaited else (i.Equip,):
        if bearers := choices(prompt, carrying, "piece"):
            bearer = whim.pick(bearers)
            thing = whim.pick(bearer.fields["thing"].choices or [])
            ideas.append(carrying(bearer.value, thing.value))
    return ideas


def _picks(form: Offer, whim: Whim) -> dict[str, int | str]:
    limits, picks = dict(form.fields), dict[str, int | str]()
    for field in (name for name in form.fields if name.startswith("picks.")):
        limit, name = limits[field], field.removeprefix("picks.")
        if limit.choices:
            picked = whim.pick(limit.choices)
            picks[name], limits = picked.value, limits | picked.fields
        else:
            picks[name] = whim.between(limit.least or 0, limit.most or 0)
    return picks


def lighten(board: CampaignBoard, prompt: Prompt, drop: Offer) -> Input:
    goods, seat = board.scenario.goods, prompt.seat
    id = max(drop.values("thing"), key=lambda id: goods[id].weight - goods[id].carries)
    needed = -(stores.room(board, seat) // goods[id].weight)
    count = min(needed, board.balance(seat, id), 999)
    sells = id in [each.value for each in choices(prompt, i.Sell, "thing")]
    return i.Sell(id, count) if sells else i.Drop(id, count)
