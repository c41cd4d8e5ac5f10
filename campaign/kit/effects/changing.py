"""The verbs that change a seat, a piece, a holding, a battle or the campaign."""

from collections.abc import Iterator
from functools import reduce

from battles.engine import Piece, spoken
from battles.engine.log.screen import both, either
from campaign.kit.effects.doing import Doing, Some
from campaign.kit.effects.host import why_nobody
from campaign.kit.effects.queue import rebind
from campaign.kit.formulas.kinds import PIECE, SEAT, THING
from campaign.kit.formulas.names import NOBODY, NUMBER, Bound, ListOf, name_of
from campaign.kit.formulas.world import failing_at

_NOBODY_THERE = "there is nobody for it to befall"


def _picked(d: Doing, pieces: list[Piece]) -> list[Piece]:
    if d.effect.one and len(pieces) > 1:
        return [d.host.world().piece(d.t.draw("the roster", pieces, d.seat))]
    return pieces


def _able(d: Doing, there: list[Piece], able: list[Piece], otherwise: str = "") -> Iterator[Piece]:
    """Those whom it befalls, each before its own audience. If there are none, it says so."""
    seen_by = reduce(both, (d.secrets.of_change(piece, d.effect) for piece in there), None)
    with d.t.run.hidden_from_all_but(seen_by):
        if not able:
            why = otherwise or why_nobody(d.host, d.effect)
            d.comes_to_nothing(why if there else _NOBODY_THERE)
        able = _picked(d, able)
    for piece in able:
        with d.secrets.changing(piece, d.effect):
            yield piece


def mark(d: Doing) -> None:
    there = d.pieces(d.subjects())
    for piece in _able(d, there, [each for each in there if d.host.can_mark(each, d.effect)]):
        d.host.mark(d.t, piece, d.effect, d.source)


def gain_or_lose(d: Doing) -> None:
    effect, words = d.effect, d.vocabulary
    what, some = effect.gain or effect.lose or "", d.subjects()
    type, there = words.type_of(some.kind, what), d.pieces(some)
    if words.names_a_thing(effect, d.scope):
        d.comes_to_nothing(f"there is no {spoken(what)}")
    elif some.kind is SEAT and what in words.resources:
        _goods(d, what, there)
    elif some.kind is SEAT and words.recruits(effect):
        _recruit(d, what, there)
    elif isinstance(type, ListOf):
        _item(d, what, d.text("value", str(effect.value)), there)
    elif some.kind is PIECE and type is not NUMBER and what in words.gear:
        _item(d, "gear", what, there)
    else:
        _number(d, what, there)


def _goods(d: Doing, what: str, seats: list[Piece]) -> None:
    host, gaining, name = d.host, bool(d.effect.gain), d.host.name(what)
    able = [seat for seat in seats if (host.has_room if gaining else host.held)(seat.id, what)]
    why = f"no more {name} can be held" if gaining else f"there is no {name} to lose"
    for seat in _able(d, seats, able, why):
        if n := d.amount("" if seat.id == d.seat else seat.name):
            host.book(d.t, seat.id, what, n if gaining else -n, d.source)


def _number(d: Doing, what: str, there: list[Piece]) -> None:
    gaining = bool(d.effect.gain)
    able = [piece for piece in there if d.host.can_change(piece, what, gaining=gaining)]
    if there and not (able or gaining or d.effect.on) and what in d.vocabulary.statuses:
        # Most of a list do not have the status that is lifted from each of them.
        return
    for piece in _able(d, there, able):
        if n := d.amount("" if piece.id == d.seat else piece.name):
            d.host.change(d.t, piece, what, n if gaining else -n, d.source)


def _item(d: Doing, field: str, item: str, there: list[Piece]) -> None:
    """Nothing is in a list twice."""
    gaining, name = bool(d.effect.gain), d.host.name(item) if field == "gear" else item
    lists = {piece.id: d.host.items(piece, field) for piece in there}
    able = [p for p in there if (own := lists[p.id]) is not None and (item in own) != gaining]
    why = f"nobody lacks {name}" if gaining else f"nobody has {name} to lose"
    for piece in _able(d, there, able, why):
        others = [each for each in lists[piece.id] or () if each != item]
        with failing_at(d.key("value")):
            d.host.set(d.t, piece, field, [*others, item] if gaining else others, d.source)


def _recruit(d: Doing, kind: str, seats: list[Piece]) -> None:
    new = None
    for seat in _able(d, seats, seats):
        for _ in range(d.amount()):
            if why_not := d.host.why_not_recruited(seat.id, kind):
                d.comes_to_nothing(why_not)
                break
            name = d.text("name", d.effect.name or "")
            new = d.host.recruit(d.t, seat.id, kind, name, d.source).id
    if d.effect.as_:
        d.bind(d.effect.as_, Bound(PIECE, new))


def set_value(d: Doing) -> None:
    effect, what = d.effect, d.effect.set or ""
    to = "" if effect.to is None else effect.to
    if not effect.on and (was := d.waiting.names.get(name := name_of(what))) and was.since >= 0:
        value = d.bound("to", to, d.scope[name], purpose=spoken(name)).value
        rebind(d.t, name, was, value)
        return
    some = d.subjects()
    there, type = d.pieces(some), d.vocabulary.type_of(some.kind, what)
    able = [piece for piece in there if type and d.host.has(piece, what)]
    for piece in _able(d, there, able, f"nobody has any {d.host.name(what)}"):
        about = "" if piece.id == d.seat else piece.name
        value = d.bound("to", to, type or NUMBER, about=about, purpose=d.host.name(what)).value
        with failing_at(d.key("to")):
            d.host.set(d.t, piece, what, value, d.source)


def give(d: Doing) -> None:
    """Only the word `nobody` gives to nobody. A seat that turns out to be nobody gets nothing."""
    effect, what = d.effect, d.effect.give or ""
    is_goods = what in d.vocabulary.resources and what not in d.scope
    given = Some(THING, [what]) if is_goods else d.some("give", what)
    type, to = d.bound("to", str(effect.to))
    if not given.values or (to is None and type is not NOBODY):
        d.comes_to_nothing(
            "there is nobody to give to" if given.values else "there is nothing to give"
        )
    elif given.kind is THING:
        givers = d.bound("on", effect.on, SEAT).value if effect.on else d.seat
        for id in given.values:
            # Each of the two learns what passes, and so does whoever sees the stores of either.
            knows = [d.secrets.depends_on(s, id) for s in (givers or d.seat, to) if s]
            with d.t.run.shown_to(both(d.secrets.told, reduce(either, knows))):
                _give_goods(d, id, givers, to)
    else:
        for id in dict.fromkeys(given.values):
            if why_not := d.host.give(d.t, d.host.world().piece(id), to, d.source):
                d.comes_to_nothing(why_not)


def _give_goods(d: Doing, id: str, giver: str | None, to: str | None) -> None:
    host, name = d.host, d.host.name(id)
    if giver is None or giver == to or not host.held(giver, id):
        d.comes_to_nothing(f"there is no {name} to give")
    elif to and not host.has_room(to, id):
        d.comes_to_nothing(f"{d.t.name(to)} can hold no more {name}")
    elif n := min(d.amount(), host.held(giver, id)):
        # What the other cannot hold stays with the giver.
        n = min(n, host.room(to, id)) if to else n
        host.book(d.t, giver, id, -n, f"{d.source}, to {d.t.name(to)}" if to else d.source)
        if to:
            host.book(d.t, to, id, n, f"{d.source}, from {d.t.name(giver)}")


def remove(d: Doing) -> None:
    there = d.pieces(d.some("remove", d.effect.remove or ""))
    for piece in _able(d, there, there):
        d.host.remove(d.t, piece, d.source)
