"""The file's own actions: their picks, their price and what bars them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from battles.engine import capital, listed, plural, rule, spoken, suggestion
from campaign.kit.coverage import came_up
from campaign.kit.doubts import require_afresh
from campaign.kit.effects.asking import lists_cards, offered
from campaign.kit.effects.doing import Some
from campaign.kit.effects.queue import queue_effects
from campaign.kit.formulas.kinds import FOR_A_SEAT
from campaign.kit.formulas.language import Language
from campaign.kit.formulas.names import (
    ANYTHING,
    CONDITION,
    NUMBER,
    TEXT,
    Bound,
    Kind,
    Names,
    Scope,
    item_of,
)
from campaign.kit.formulas.world import for_seat
from campaign.rules.open_campaign.effects.happenings import why_in_vain
from campaign.rules.open_campaign.file.scenario import Action, CampaignTable
from campaign.rules.open_campaign.formulas.bars import Objections
from campaign.rules.open_campaign.formulas.vocabulary import kind_picked
from campaign.rules.open_campaign.inputs import Do
from campaign.rules.open_campaign.marks import DID
from campaign.rules.open_campaign.rounds.stores import STORES
from campaign.rules.open_campaign.stages import why_not_allowed


def with_it(scope: Scope, kind: Kind) -> Scope:
    return {**scope, "it": kind}


class Needs(NamedTuple):
    """How many picks must be made before each bar, and the price, can be worked out.

    `read` are the names that any of those or any pick reads.
    """

    bars: list[int]
    price: int
    read: set[str]


def _needs(language: Language, action: Action) -> Needs:
    scope, read = dict(FOR_A_SEAT), set[str]()

    def reads(*texts: int | str | None, within: Scope = scope) -> set[str]:
        formulas = (language.formula(x, within, ANYTHING) for x in texts if isinstance(x, str))
        return {name for formula in formulas for name in formula.names}

    def count(names: set[str]) -> int:
        read.update(names)
        return max((n for n, name in enumerate(action.picks, 1) if name in names), default=0)

    for name, pick in action.picks.items():
        kind = kind_picked(language, pick, scope)
        read |= reads(pick.from_, pick.least, pick.most)
        read |= reads(pick.where, within=with_it(scope, kind))
        scope[name] = kind
    bars = [
        count(reads(bar.if_).union(*(each.names for each in language.in_braces(bar.why, scope))))
        for bar in action.barred
    ]
    return Needs(bars, count(reads(*action.cost.values())), read)


class Taking:
    """One action, as one seat would take it. `names` are `me`, and the picks that are made.

    Each method raises `FileFault` if a formula fails.
    """

    def __init__(self, bars: Objections, id: str) -> None:
        self.bars, self.board, self.seat, self.world = bars, bars.board, bars.seat, bars.world
        self.id, self.key, self.action = id, f"actions.{id}", bars.board.scenario.actions[id]
        self.picks, language = self.action.picks, self.world.language
        self.needs = language.remember(self.key, lambda: _needs(language, self.action))

    def why_no_more(self) -> str:
        times = self.action.times
        if isinstance(times, str):
            times = max(0, self.world.value(f"{self.key}.times", times, for_seat(self.seat)))
        if self.board.game[DID[self.seat]].count(self.id) < times:
            return ""
        often = f"{plural(times, 'time')} a {self.board.state.round_name}"
        return f"{self.action.name} can be done {often}."

    def objections(self, names: Names) -> Iterator[str]:
        """Those that could not be told until the last of these picks was made."""
        made = len(names) - 1
        if not made and (why_not := why_not_allowed(self.board, "do", self.id)):
            yield why_not
        for n, bar in enumerate(self.action.barred):
            if self.needs.bars[n] == made:
                yield from self.bars.of(f"{self.key}.barred[{n}]", bar, names)

    def price(self, names: Names) -> dict[str, int]:
        return self.world.price(f"{self.key}.cost", self.action.cost, names)

    def numbers(self, name: str, names: Names) -> range:
        pick, key = self.picks[name], f"{self.key}.pick.{name}"
        least = self.world.value(f"{key}.least", 1 if pick.least is None else pick.least, names)
        return range(least, self.world.value(f"{key}.most", pick.most or 0, names) + 1)

    def listed(self, name: str, names: Names) -> tuple[dict[str, Bound], dict[str, str]]:
        """The value and the words of each that a pick lists, by its id."""
        pick = self.picks[name]
        some = Some(TEXT, pick.options)
        if pick.from_:
            type, found = self.world.bound(f"{self.key}.pick.{name}.from", pick.from_, names)
            some = Some(item_of(type), [each for each in found if each is not None])
        values, words = offered(self.world, some, are_cards=self._is_a_card(name, names))
        return {id: Bound(some.kind, value) for id, value in values.items()}, words

    def _is_a_card(self, name: str, names: Names) -> bool:
        text = self.picks[name].from_
        return bool(text and lists_cards(self.world.formula(text, names, ANYTHING)))

    def in_words(self, name: str, it: Bound, names: Names) -> str:
        is_a_card = self._is_a_card(name, names)
        return self.world.card_name(it.value) if is_a_card else self.world.words(*it)

    def fits(self, name: str, it: Bound, names: Names) -> bool:
        where, key = self.picks[name].where, f"{self.key}.pick.{name}.where"
        return where is None or bool(self.world.value(key, where, {**names, "it": it}, CONDITION))


def _picked(t: CampaignTable, taking: Taking, name: str, given: object, names: Names) -> Bound:
    what = spoken(name)
    if taking.picks[name].most is not None:
        allowed = taking.numbers(name, names)
        if not isinstance(given, int):
            t.refuse(f"{taking.action.name} needs a whole number for picks.{name}.")
        problem = f"the {what} is from {allowed.start} to {allowed.stop - 1}, and not {given}."
        t.require(given in allowed, problem if allowed else f"there is no {what} to pick.")
        it = Bound(NUMBER, given)
    else:
        values, words = taking.listed(name, names)
        by_words = {said.casefold(): id for id, said in words.items()}
        if given is None:
            some = listed(list(values)[:10], "or")
            t.refuse(f"give picks.{name}, such as {some}." if some else f"there is no {what}.")
        id = str(given) if str(given) in values else by_words.get(str(given).casefold(), "")
        if not id:
            hint = suggestion(str(given), values)
            t.refuse(f"{str(given)!r} is no {what} that can be picked.{hint}")
        it = values[id]
    problem = f"{taking.in_words(name, it, names)} cannot be the {what} for {taking.action.name}."
    t.require(taking.fits(name, it, names), problem)
    return it


def _all_picked(t: CampaignTable, taking: Taking, given: Mapping[str, object]) -> dict[str, Bound]:
    for name in given:
        t.must_be_known("pick", name, taking.picks)
    names = for_seat(t.seat)
    for name in ("", *taking.picks):
        if name:
            names[name] = _picked(t, taking, name, given.get(name), names)
        for why_not in taking.objections(names):
            t.require(False, why_not, "campaign.bars")
    return names


@rule("campaign.actions")
def do(t: CampaignTable, order: Do) -> None:
    t.must_be_known("action", order.action, t.scenario.actions)
    taking = Taking(Objections(t, t.seat), order.action)
    t.require(not (why_not := taking.why_no_more()), why_not)
    action, names = taking.action, _all_picked(t, taking, order.picks)
    cost = taking.price(names)
    if any(cost.values()) and not action.pick:
        require_afresh(t, not (in_vain := why_in_vain(t, t.seat, action, cost)), in_vain)
    picked = ", ".join(taking.in_words(name, names[name], names) for name in taking.picks)
    t.note(f"{capital(t.name(t.seat))}: {action.name}{picked and f' ({picked})'}.")
    STORES.pay(t, t.seat, cost, action.name)
    came_up(taking.key)
    t.add(t.game, DID[t.seat], order.action)
    queue_effects(t, action.effects, t.seat, action.name, names)
