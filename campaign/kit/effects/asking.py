"""`pick` and `choose`. Each asks through the Table, and so holds up only its own lane."""

import ast
from collections.abc import Iterable
from typing import Any

from battles.engine import UMPIRE, Choice, capital, listed, spoken
from battles.engine.kit.enlisting import ids_from, slug
from campaign.kit.effects.doing import Doing, Some
from campaign.kit.formulas.kinds import SEAT
from campaign.kit.formulas.names import ANYTHING, TEXT, Bound, item_of
from campaign.kit.formulas.parsing import Formula
from campaign.kit.formulas.readers import secrecy_of
from campaign.kit.formulas.world import World

CHANCE = "chance"


def _ids(words: Iterable[str]) -> list[str]:
    """An amendment keeps an answer by its id, so each is made from the answer's own words."""
    ids: dict[str, None] = {}
    for word in words:
        ids[next(ids_from(slug(word) or "option", ids))] = None
    return list(ids)


def lists_cards(formula: Formula) -> bool:
    """A hand holds the ids of its cards, and players know them by their names."""
    read = (node.attr for node in formula.fields if isinstance(node, ast.Attribute))
    return item_of(formula.type) is TEXT and "hand" in read


def offered(
    world: World, some: Some, *, are_cards: bool = False
) -> tuple[dict[str, Any], dict[str, str]]:
    """The value and the name of each, by its id."""
    values = list(dict.fromkeys(some.values))
    names = [world.words(some.kind, each) for each in values]
    ids = values if some.kind.is_thing else _ids(name.replace("-", "minus ") for name in names)
    names = [world.card_name(id) for id in values] if are_cards else names
    return dict(zip(ids, values, strict=True)), dict(zip(ids, names, strict=True))


def by_chance(d: Doing, some: Some, what: str, *, are_cards: bool = False) -> Any:
    values, names = offered(d.host.world(), some, are_cards=are_cards)
    if len(values) == 1:
        return some.values[0]
    return values[d.t.draw(f"the lots for {what}", names, d.seat)]


def _who_answers(d: Doing) -> str:
    """If that is nobody, or a seat that has left, it is the umpire."""
    if (by := d.effect.by) in (UMPIRE, CHANCE):
        return by or ""
    seat = d.bound("by", by, SEAT).value if by else d.seat
    return seat if seat and d.host.can_answer(seat) else UMPIRE


def pick(d: Doing) -> None:
    name, some = d.effect.pick or "", d.some("from", d.effect.from_ or "")
    are_cards = False
    if not d.vocabulary.is_target(d.effect.from_ or "", d.scope):
        listed_by = d.vocabulary.language.formula(
            d.effect.from_ or "", d.scope, ANYTHING, rolls=True
        )
        are_cards = lists_cards(listed_by)
        d.secrets.narrow(None if d.effect.seen_by else secrecy_of([listed_by]))
    if not some.values:
        blank = None if some.kind.is_thing else "" if some.kind is TEXT else 0
        d.comes_to_nothing(f"there is no {spoken(name)} to pick")
        d.bind(name, Bound(some.kind, blank))
        return
    if (by := _who_answers(d)) == CHANCE:
        picked = by_chance(d, some, f"the {spoken(name)}", are_cards=are_cards)
    else:
        values, names = offered(d.host.world(), some, are_cards=are_cards)
        plain = f"{capital(d.source)}: pick the {spoken(name)}."
        picked = values[d.t.choose(by, d.text("ask", d.effect.ask or "") or plain, names)]
    d.bind(name, Bound(some.kind, picked))


def choose(d: Doing) -> None:
    t, host, options = d.t, d.host, d.effect.options
    names = [d.text(f"options[{i}].name", option.name) for i, option in enumerate(options)]
    ids = _ids(option.name for option in options)
    for id in (id for option in options for id in option.cost):
        d.secrets.narrow_to(d.secrets.depends_on(d.seat, id))
    prices: dict[str, dict[str, int]] = {}
    choices = []
    for i, option in enumerate(options):
        if d.holds(f"options[{i}].if", option.if_):
            price = host.world().price(d.key(f"options[{i}].cost"), option.cost, d.names)
            if all(host.held(d.seat, id) >= n for id, n in price.items()):
                cost = listed([f"{n} {host.name(id)}" for id, n in price.items() if n])
                choices.append(Choice(ids[i], names[i], cost and f"costs {cost}"))
                prices[ids[i]] = price
    if not choices:
        d.comes_to_nothing("none of its options is open")
        return
    question = capital(d.text("choose", d.effect.choose or ""))
    if len(choices) == 1:
        chosen = choices[0].value
        t.note(f"{question} The only choice is: {choices[0].label}.")
    elif (by := _who_answers(d)) == CHANCE:
        chosen = t.draw("the options", {each.value: each.label for each in choices}, d.seat)
    else:
        chosen = t.choose(by, question, choices)
    at = ids.index(chosen)
    for id, n in prices[chosen].items():
        if n:
            host.book(t, d.seat, id, -n, f"{d.source}: {names[at]}")
    d.queue(options[at].do)
