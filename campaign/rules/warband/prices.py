"""What a warband costs, and what it may hold."""

from collections.abc import Sequence
from typing import NamedTuple

from battles.engine import suggestion
from campaign.rules.warband.scenario import Campaign, Recruit


class Line(NamedTuple):
    """A hero or a henchman group, as the limits count it."""

    kind: str
    hero: bool
    figures: int


def line_of(scenario: Campaign, recruit: Recruit) -> Line:
    return Line(recruit.kind, scenario.kinds[recruit.kind].hero, recruit.number)


def price(scenario: Campaign, item: str) -> int:
    return scenario.gear[item].gold if item in scenario.gear else 0


def with_free_dagger(scenario: Campaign, gear: Sequence[str]) -> list[str]:
    free = scenario.limits.free
    return list(gear) if free in gear else [*gear, free]


def kit_cost(scenario: Campaign, gear: Sequence[str]) -> int:
    whole = sum(price(scenario, item) for item in with_free_dagger(scenario, gear))
    return whole - price(scenario, scenario.limits.free)


def cost(scenario: Campaign, recruit: Recruit) -> int:
    return recruit.number * (scenario.kinds[recruit.kind].gold + kit_cost(scenario, recruit.gear))


def why_no_item(scenario: Campaign, items: Sequence[str]) -> str:
    unknown = next((item for item in items if item not in scenario.gear), None)
    return f"there is no {unknown!r}.{suggestion(unknown, scenario.gear)}" if unknown else ""


def why_unknown(scenario: Campaign, recruit: Recruit) -> str:
    if recruit.kind not in scenario.kinds:
        return f"there is no kind {recruit.kind!r}.{suggestion(recruit.kind, scenario.kinds)}"
    if scenario.kinds[recruit.kind].hero and recruit.number > 1:
        return "each hero has a line of his own."
    return why_no_item(scenario, recruit.gear)


def why_too_many(scenario: Campaign, lines: Sequence[Line]) -> str:
    limits = scenario.limits
    if sum(line.figures for line in lines) > limits.most:
        return f"a warband has {limits.most} warriors at most."
    if sum(line.hero for line in lines) > limits.heroes:
        return f"a warband has {limits.heroes} heroes at most."
    if any(line.figures > limits.group for line in lines):
        return f"a group has {limits.group} henchmen at most."
    for id, kind in scenario.kinds.items():
        if kind.most is not None and sum(n for k, _, n in lines if k == id) > kind.most:
            return f"a warband has no more than {kind.most} of the kind {kind.name.lower()}."
    return ""


def why_not_mustered(scenario: Campaign, recruits: Sequence[Recruit]) -> str:
    if sum(scenario.kinds[recruit.kind].leader for recruit in recruits) != 1:
        return "a warband starts with one leader."
    if sum(recruit.number for recruit in recruits) < scenario.limits.least:
        return f"a warband starts with {scenario.limits.least} warriors or more."
    if why := why_too_many(scenario, [line_of(scenario, recruit) for recruit in recruits]):
        return why
    total, gold = sum(cost(scenario, recruit) for recruit in recruits), scenario.options.gold
    return f"that warband costs {total} gold, and there is {gold}." if total > gold else ""
