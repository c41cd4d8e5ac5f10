"""The mistakes in picks, bars, statuses, triggers, stages and awards, each named by its key."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from keyword import iskeyword
from typing import NamedTuple

from battles.engine import UMPIRE, Malformed, if_unknown, mistake, suggestion
from battles.engine.kit.validation import if_taken
from campaign.kit.effects.asking import CHANCE
from campaign.kit.effects.checking import Checked, Start
from campaign.kit.formulas.kinds import FOR_A_SEAT, HELD, IN_A_BATTLE, PIECE
from campaign.kit.formulas.language import BRACES
from campaign.kit.formulas.names import ANYTHING, CONDITION, NUMBER, ListOf, Scope, Type, item_of
from campaign.rules.open_campaign.effects.hands import PLAY_CARD
from campaign.rules.open_campaign.fighting.fates import FATES
from campaign.rules.open_campaign.file.entries import Bar, Trigger
from campaign.rules.open_campaign.file.map_keys import MapKeys
from campaign.rules.open_campaign.file.scenario import Action, Fates, OpenCampaign, Outcomes
from campaign.rules.open_campaign.forces import OWN_MARKS
from campaign.rules.open_campaign.formulas.bars import AT_STAKE, ORDERS, SCOPES
from campaign.rules.open_campaign.formulas.vocabulary import kind_picked, vocabulary_of
from campaign.rules.open_campaign.orders.actions import with_it
from campaign.rules.open_campaign.rounds.triggers import MOMENTS, SCHEDULED
from campaign.rules.open_campaign.theatre.names import FOR_AN_ARMY

Mistakes = Iterator[Malformed]

_ON_A_PIECE: Scope = {**FOR_A_SEAT, "it": PIECE}
# Where `gives` is this, any list will do.
A_LIST = ListOf(ANYTHING)


class Written(NamedTuple):
    """A formula outside any effect. One that is `shown` is worked out from a player's own view."""

    key: str
    text: int | str | None
    scope: Scope
    gives: Type = NUMBER
    shown: bool = True
    rolls: bool = False


def formulas(file: OpenCampaign) -> Iterator[Written]:
    for id, action in file.actions.items():
        yield from _of_action(file, f"actions.{id}", action)
    for order in ORDERS:
        yield from _of_bars(f"barred.{order}", getattr(file.barred, order), SCOPES[order])
    for id, battle in file.battles.items():
        yield from _of_bars(f"battles.{id}.barred", battle.barred, AT_STAKE)
    for id, status in file.statuses.items():
        for name, by in status.fields.items():
            yield Written(f"statuses.{id}.fields.{name}", by, _ON_A_PIECE)
        if lasts := status.lasts:
            key = f"statuses.{id}.lasts.{lasts.unit}"
            yield Written(key, lasts.length, _ON_A_PIECE, shown=False, rolls=True)
    for id, trigger in file.triggers.items():
        key, scopes = f"triggers.{id}", _scopes_of_trigger(file, trigger)
        for scope in scopes[:1]:
            yield Written(f"{key}.for", trigger.for_, scope, A_LIST, shown=False)
        for scope in scopes[1:]:
            yield Written(f"{key}.when", trigger.when, scope, CONDITION, shown=False)
            yield Written(f"{key}.if", trigger.if_, scope, CONDITION, shown=False)
    for n, stage in enumerate(file.stages):
        yield Written(f"stages[{n}].until", stage.until, {}, CONDITION)
    yield Written("options.ends", file.options.ends, {}, CONDITION)
    for id, award in file.awards.items():
        yield Written(f"awards.{id}.most", award.most, FOR_A_SEAT)
    yield from _of_map(file.map) if file.map else ()


def _of_map(keys: MapKeys) -> Iterator[Written]:
    yield Written("map.speed", keys.speed, FOR_AN_ARMY)
    yield Written("map.sight", keys.sight, FOR_AN_ARMY, shown=False)
    yield Written("map.after.settle", keys.after.settle, FOR_AN_ARMY, shown=False, rolls=True)
    if supply := keys.supply:
        yield Written("map.supply.eats", supply.eats, FOR_AN_ARMY)
        yield Written("map.supply.when", supply.when, FOR_AN_ARMY, CONDITION, shown=False)


def checked(file: OpenCampaign) -> Checked:
    return Checked(vocabulary_of(file), _starts(file))


def _starts(file: OpenCampaign) -> Iterator[Start]:
    """Each list of effects that the rules queue, with the names that they give it.

    A list whose names are in doubt is checked once that mistake is mended.
    """
    yield Start("each_turn", file.each_turn)
    yield from (Start(f"resources.{id}.shortage", r.shortage) for id, r in file.resources.items())
    for id, action in file.actions.items():
        if len(scopes := _scopes_of_action(file, action)) > len(action.pick):
            yield Start(f"actions.{id}.effects", action.effects, scopes[-1])
    for id, holding in file.holdings.items():
        yield Start(f"holdings.{id}.each_turn", holding.each_turn, {**FOR_A_SEAT, "it": HELD})
    if keys := file.map:
        yield Start("map.after.cut_off", keys.after.cut_off or (), FOR_AN_ARMY)
        if keys.supply:
            yield Start("map.supply.attrition", keys.supply.attrition or (), FOR_AN_ARMY)
        for id, place in keys.places.items():
            yield Start(f"map.places.{id}.each_turn", place.each_turn, {**FOR_A_SEAT, "it": HELD})
    for id, status in file.statuses.items():
        yield Start(f"statuses.{id}.then", status.then, _ON_A_PIECE)
    for id, trigger in file.triggers.items():
        for scope in _scopes_of_trigger(file, trigger)[1:]:
            yield Start(f"triggers.{id}.effects", trigger.effects, scope)
    yield from _starts_after_a_battle(file)


def _starts_after_a_battle(file: OpenCampaign) -> Iterator[Start]:
    for id, tally in file.aftermath.items():
        yield Start(f"aftermath.{id}.effects", tally.effects, IN_A_BATTLE)
    for name in Fates.__struct_fields__:
        yield Start(f"fates.{name}", getattr(file.fates, name), {**IN_A_BATTLE, "it": PIECE})
    outcomes = {"after": file.after, **{f"battles.{id}": b for id, b in file.battles.items()}}
    for key, each in outcomes.items():
        for name in Outcomes.__struct_fields__:
            yield Start(f"{key}.{name}", getattr(each, name), IN_A_BATTLE)


def _scopes_of_action(file: OpenCampaign, action: Action) -> list[Scope]:
    """The names before each pick, and after the last. It stops at a pick that has a mistake."""
    language, scopes = vocabulary_of(file).language, list[Scope]([FOR_A_SEAT])
    with suppress(Malformed):
        for name, pick in action.picks.items():
            scopes.append({**scopes[-1], name: kind_picked(language, pick, scopes[-1])})
    return scopes


def _scopes_of_trigger(file: OpenCampaign, trigger: Trigger) -> list[Scope]:
    """The names of its `for`, and then those of the rest. It stops at a mistake."""
    at = trigger.at
    if at and at not in MOMENTS and at not in [stage.id for stage in file.stages]:
        return []
    scope = {} if trigger.once else MOMENTS.get(at or "", FOR_A_SEAT)
    if not trigger.for_:
        return [scope, scope]
    with suppress(Malformed):
        listed = vocabulary_of(file).language.formula(trigger.for_, scope, ANYTHING).type
        return [scope, with_it(scope, item_of(listed))]
    return [scope]


def _of_action(file: OpenCampaign, key: str, action: Action) -> Iterator[Written]:
    yield Written(f"{key}.times", action.times, FOR_A_SEAT)
    scopes = _scopes_of_action(file, action)
    for n, (name, pick) in enumerate(list(action.picks.items())[: len(scopes)]):
        at, scope = f"{key}.pick.{name}", scopes[n]
        yield Written(f"{at}.from", pick.from_, scope, A_LIST)
        yield Written(f"{at}.least", pick.least, scope)
        yield Written(f"{at}.most", pick.most, scope)
        for after in scopes[n + 1 : n + 2]:
            yield Written(
                f"{at}.where", pick.where, with_it(scope, item_of(after[name])), CONDITION
            )
    if len(scopes) > len(action.pick):
        for id, amount in action.cost.items() if action.pick else ():
            yield Written(f"{key}.cost.{id}", amount, scopes[-1])
        yield from _of_bars(f"{key}.barred", action.barred, scopes[-1])


def _of_bars(key: str, bars: Sequence[Bar], scope: Scope) -> Iterator[Written]:
    for n, bar in enumerate(bars):
        yield Written(f"{key}[{n}].if", bar.if_, scope, CONDITION)
        for inside in BRACES.findall(bar.why):
            yield Written(f"{key}[{n}].why", inside, scope, ANYTHING)


def entry_mistakes(file: OpenCampaign) -> Mistakes:
    for check in (_picks, _statuses, _triggers, _stages, _formulas):
        yield from check(file)


def _formulas(file: OpenCampaign) -> Mistakes:
    language = vocabulary_of(file).language
    for key, text, scope, gives, _, rolls in formulas(file):
        if not isinstance(text, str):
            continue
        try:
            found = language.formula(
                text, scope, ANYTHING if gives is A_LIST else gives, rolls=rolls
            )
        except Malformed as error:
            yield mistake(key, f"{error.message}{_if_picked_later(file, key, error.message)}")
        else:
            if gives is A_LIST and not isinstance(found.type, ListOf):
                yield mistake(key, f"this is {found.type.one}, where a list is needed")


def _if_picked_later(file: OpenCampaign, key: str, problem: str) -> str:
    """A house rule's tables have no written order."""
    table, id, *rest = (*key.split("."), "")
    picks = file.actions[id].pick if table == "actions" and rest[0] == "pick" else ()
    later = [name for name in picks if f"'{name}'" in problem or f"`{name}`" in problem]
    return f" The {later[0]} is not picked yet. Put it first, or in `order`." if later else ""


def _picks(file: OpenCampaign) -> Mistakes:
    for id, action in file.actions.items():
        for coin in action.cost if action.pick else ():
            yield from if_unknown(
                f"actions.{id}.cost.{coin}", "resource or thing", coin, file.goods
            )
        for name, pick in action.pick.items():
            key = f"actions.{id}.pick.{name}"
            if name in ("me", "it", "nobody", UMPIRE, CHANCE) or iskeyword(name):
                yield mistake(key, f"{name!r} means something already. Choose another name")
            if sum(map(bool, (pick.from_, pick.options, pick.most is not None))) != 1:
                yield mistake(key, "give exactly one of `from`, `options` or `most`")
            elif pick.least is not None and pick.most is None:
                yield mistake(f"{key}.least", "this goes only with `most`")
            least = 1 if pick.least is None else pick.least
            if isinstance(least, int) and isinstance(pick.most, int) and least > pick.most:
                yield mistake(f"{key}.most", f"it is under the least, which is {least}")


def _statuses(file: OpenCampaign) -> Mistakes:
    keyed = [(f"statuses.{id}", id) for id in file.statuses]
    yield from if_taken(keyed, (*OWN_MARKS, *FATES, *file.fields, *file.goods, *file.kinds))
    if file.statuses and "status" in file.fields:
        yield mistake("fields.status", "the statuses have this column. Choose another id")
    numbers = file.roster_numbers
    for id, status in file.statuses.items():
        key, lasts = f"statuses.{id}", status.lasts
        for name in status.fields:
            yield from if_unknown(f"{key}.fields.{name}", "number on the roster", name, numbers)
        if lasts and (lasts.turns is None) == (lasts.battles is None):
            yield mistake(f"{key}.lasts", "give either `turns` or `battles`")
        if status.then and not lasts:
            yield mistake(f"{key}.then", "it never runs out. Say how long it `lasts`")


def _triggers(file: OpenCampaign) -> Mistakes:
    stages = [stage.id for stage in file.stages]
    for id, trigger in file.triggers.items():
        key, at, known = f"triggers.{id}", trigger.at, [*MOMENTS, *stages]
        if (at is None) == (trigger.when is None):
            yield mistake(key, "give either `at` or `when`")
        elif at and at not in known:
            yield mistake(f"{key}.at", f"there is no moment {at!r}.{suggestion(at, known)}")
        elif at and trigger.once and at not in (*SCHEDULED, *stages):
            yield mistake(f"{key}.once", f"{at!r} comes to one seat at a time. Leave this out")


def _stages(file: OpenCampaign) -> Mistakes:
    keyed = [(f"stages[{n}].id", stage.id) for n, stage in enumerate(file.stages)]
    yield from if_taken(keyed, tuple(MOMENTS))
    for n, stage in enumerate(file.stages):
        if not (stage.turns or stage.until or stage is file.stages[-1]):
            yield mistake(f"stages[{n}]", "it would never be over. Give `turns` or `until`")
        for i, name in enumerate(stage.allows or ()):
            known = [*ORDERS, PLAY_CARD, "do", *file.actions]
            yield from if_unknown(f"stages[{n}].allows[{i}]", "order or action", name, known)
