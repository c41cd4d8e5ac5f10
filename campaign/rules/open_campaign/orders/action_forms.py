"""The forms for a file's actions. One that has picks, or that is barred, has a form of its own."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from battles.engine import Choice, Limit, Offer, among, between, capital, offer, spoken
from battles.engine.schema.errors import FileFault
from campaign.kit.formulas.names import NUMBER, Bound, Names
from campaign.kit.formulas.world import for_seat
from campaign.rules.open_campaign.effects.happenings import why_in_vain
from campaign.rules.open_campaign.formulas.bars import Objections
from campaign.rules.open_campaign.inputs import Do
from campaign.rules.open_campaign.orders.actions import Taking
from campaign.rules.open_campaign.rounds.stores import STORES

# A form looks ahead through so many picks, and so many of one pick's numbers. The rule checks all.
_MOST_TRIED = 2000
_MOST_NUMBERS = 100

Limits = dict[str, Limit]


def action_offers(bars: Objections) -> Iterator[Offer]:
    open, spent, own = [], [], []
    for id, action in bars.board.scenario.actions.items():
        form = _Form(Taking(bars, id))
        if action.pick or form.is_barred():
            own.append(form.offer())
        elif choice := form.plain_choice():
            open.append(choice)
        else:
            spent.append(Choice(id, action.name))
    if open or spent:
        # The umpire may overrule a barred one, and so needs its choices.
        barred = "" if open else "No action is left that you can pay for."
        yield offer(Do, "Take an action", barred=barred, action=among(open or spent))
    yield from own


def try_out(bars: Objections, id: str) -> None:
    """Works out all that an action's form does. Raises `FileFault`."""
    _Form(Taking(bars, id)).limits()


class _Form:
    def __init__(self, taking: Taking) -> None:
        self.taking, self.action, self.me = taking, taking.action, for_seat(taking.seat)
        self.tried = 0

    def is_barred(self) -> bool:
        try:
            return any(self.taking.objections(self.me))
        except FileFault:
            return True

    def plain_choice(self) -> Choice | None:
        taking, board = self.taking, self.taking.board
        with suppress(FileFault):
            if not (taking.why_no_more() or self._why_not(self.me)) and not why_in_vain(
                board, taking.seat, self.action, taking.price(self.me)
            ):
                return self._itself()
        return None

    def limits(self) -> Limits | str:
        return self.taking.why_no_more() or self._rest(self.me)

    def offer(self) -> Offer:
        itself, barred, limits = Choice(self.taking.id, self.action.name), "", {}
        try:
            found = self.limits()
            barred, itself = found if isinstance(found, str) else "", self._itself()
            limits = self._unchecked() if isinstance(found, str) else found
        except FileFault as fault:
            barred = barred or fault.message
        fields = {"action": among([itself], default=itself.value), **limits}
        return Offer("do", self.action.name, barred, fields)

    def _itself(self) -> Choice:
        note = "; ".join(filter(None, (self._price_note(self.me), self.action.about)))
        return Choice(self.taking.id, self.action.name, note)

    def _price(self, names: Names) -> Mapping[str, int]:
        """Nothing, unless the last of these picks is the one that settles it."""
        return self.taking.price(names) if self.taking.needs.price == len(names) - 1 else {}

    def _price_note(self, names: Names) -> str:
        price = self._price(names)
        return f"costs {STORES.in_words(self.taking.board, price)}" if price else ""

    def _why_not(self, names: Names) -> str:
        taking = self.taking
        if why_not := next(taking.objections(names), ""):
            return why_not
        if STORES.affords(taking.board, taking.seat, self._price(names)):
            return ""
        return f"It {self._price_note(names)}, which is more than you have."

    def _rest(self, names: Names) -> Limits | str:
        """The fields for the picks that are still to make, or why there is no way to make them."""
        self.tried += 1
        taking, left = self.taking, list(self.taking.picks)[len(names) - 1 :]
        if (why_not := self._why_not(names)) or not left:
            return why_not or {}
        name, numbers = left[0], range(0)
        if taking.picks[name].most is None:
            values, words = taking.listed(name, names)
        else:
            numbers = taking.numbers(name, names)
            values = {str(n): Bound(NUMBER, n) for n in numbers[:_MOST_NUMBERS]}
        after: dict[str, Limits | str] = {}
        for id in (id for id, it in values.items() if taking.fits(name, it, names)):
            if after and name not in taking.needs.read:
                after[id] = next(iter(after.values()))
            elif after and (self.tried > _MOST_TRIED or taking.world.is_spent):
                after[id] = {}
            else:
                after[id] = self._rest({**names, name: values[id]})
        if not (open := {id: rest for id, rest in after.items() if not isinstance(rest, str)}):
            return next(map(str, after.values()), f"There is no {spoken(name)} to pick.")
        shared = _joined(list(open.values()))
        if numbers:
            first, last = min(map(int, open)), max(map(int, open))
            own = between(first, numbers[-1] if str(last) == list(values)[-1] else last)
        else:
            own = among(
                Choice(
                    id,
                    capital(words[id]),
                    self._price_note({**names, name: values[id]}),
                    {} if rest == shared else rest,
                )
                for id, rest in open.items()
            )
        return self._field(name, own) | shared

    def _field(self, name: str, limit: Limit) -> Limits:
        return {f"picks.{name}": replace(limit, label=self.taking.picks[name].ask or "")}

    def _unchecked(self) -> Limits:
        """All that the picks list, for an umpire who overrules."""
        names, limits = dict(self.me), Limits()
        for name, pick in self.taking.picks.items():
            if pick.most is None:
                values, words = self.taking.listed(name, names)
                limits |= self._field(name, among(words))
            else:
                values = {"": Bound(NUMBER, self.taking.numbers(name, names).start)}
                limits |= self._field(name, Limit())
            if not values:
                break
            names[name] = next(iter(values.values()))
        return limits


def _joined(several: Sequence[Limits]) -> Limits:
    """What each field may hold before the pick that narrows it is made."""
    names = dict.fromkeys(name for limits in several for name in limits)
    return {name: _widest([each[name] for each in several if name in each]) for name in names}


def _widest(limits: Sequence[Limit]) -> Limit:
    first = limits[0]
    if all(each == first for each in limits):
        return first
    if first.choices is None:
        least, most = min(it.least or 0 for it in limits), max(it.most or 0 for it in limits)
        return replace(first, least=least, most=most)
    choices = {c.value: Choice(c.value, c.label) for it in limits for c in it.choices or ()}
    return replace(first, choices=list(choices.values()))
