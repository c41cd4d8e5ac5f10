"""Carrying effects out, one to a step, and the verbs that lead to more effects."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from battles.effects import MOST_DRAWS
from battles.effects.tables import roll_row, task_of
from battles.engine import Table, spoken
from battles.engine.play.agenda import in_lane
from campaign.kit.audiences import audience
from campaign.kit.coverage import came_up
from campaign.kit.effects import asking, changing
from campaign.kit.effects.doing import Doing, Some
from campaign.kit.effects.host import Host, is_warded_off, why_idle
from campaign.kit.effects.places import places_in
from campaign.kit.effects.queue import QUEUE, RUN, Waiting, is_cut_short, kept
from campaign.kit.formulas.names import ANYTHING, NUMBER, Bound, ListOf, item_of
from campaign.kit.formulas.readers import secrecy_of
from campaign.kit.formulas.world import as_stock


def next_effect(t: Table[Any], host: Host[Any]) -> None:
    queue, run = in_lane(QUEUE, t.lane), in_lane(RUN, t.lane)
    waiting = queue.take(t, t.game)
    with t.citing(waiting.rule):
        if doing := _take_up(t, host, waiting):
            with doing.secrets:
                doing.secrets.begin(doing.effect, waiting.seen_by, doing.scope)
                _apply(doing)
        else:
            with t.run.shown_to(waiting.seen_by):
                t.note(f"An effect of {waiting.source} is passed over: a house rule took it out.")
    t.set(t.game, run, t.game[run] + 1 if queue in t.game else None)


def _take_up(t: Table[Any], host: Host[Any], waiting: Waiting) -> Doing | None:
    if waiting.effect:
        return Doing(t, host, waiting, waiting.effect, None)
    found = places_in(t.scenario).find(waiting.place) if waiting.place else None
    return Doing(t, host, waiting, found.effect, found.place) if found else None


def _apply(d: Doing) -> None:
    effect, host = d.effect, d.host
    if effect.unless:
        d.secrets.narrow_to(d.secrets.depends_on(d.seat, effect.unless))
    if d.waiting.left and (effect.roll or effect.do is not None):
        left = d.read(d.waiting.left)
        _go_through(d, left.value if left.type is NUMBER else Some(item_of(left.type), left.value))
    elif not d.holds("if", effect.if_):
        d.queue(effect.else_)
    elif is_warded_off(host, effect, d.seat) and not effect.gain:
        d.t.note(f"{d.source} does no harm, thanks to the {host.name(effect.unless or '')}.")
    elif why := why_idle(host, effect, d.seat, d.scope):
        _narrow_to_subjects(d)
        d.comes_to_nothing(why)
    else:
        VERBS[effect.verb](d)


def _narrow_to_subjects(d: Doing) -> None:
    """That a change comes to nothing tells of the value that it would have changed."""
    if d.secrets.screen and d.effect.verb in ("gain", "lose", "mark"):
        for piece in d.pieces(d.subjects()):
            d.secrets.narrow_to(d.secrets.of_change(piece, d.effect))


def _do(d: Doing) -> None:
    effect = d.effect
    if effect.for_:
        _go_through(d, d.some("for", effect.for_, effect.as_ or "it"))
    else:
        _go_through(d, 1 if effect.repeat is None else d.number("repeat", effect.repeat))


def _roll(d: Doing) -> None:
    if not d.effect.on:
        _roll_for(d, {})
    elif (some := d.some("on", d.effect.on)).values:
        is_one = d.effect.one and len(some.values) > 1
        _go_through(d, Some(some.kind, [asking.by_chance(d, some, d.source)]) if is_one else some)
    elif d.vocabulary.is_target(d.effect.on, d.scope):
        d.comes_to_nothing(f"there is nobody for it to befall ({spoken(d.effect.on)})")


def _go_through(d: Doing, todo: Some | int) -> None:
    """Takes the first turn of a loop. The loop waits behind whatever that leads to."""
    more: dict[str, Bound] = {}
    if isinstance(todo, int):
        count, left = todo, Bound(NUMBER, as_stock(todo) - 1)
    else:
        count, left = len(todo.values), Bound(ListOf(todo.kind), todo.values[1:])
        more[d.effect.as_ or "it"] = Bound(todo.kind, next(iter(todo.values), None))
    if count < 1 or is_cut_short(d.t, d.source, d.effect):
        return
    if count > 1:
        again = replace(d.waiting, left=kept(left), place=d.place)
        in_lane(QUEUE, d.t.lane).put_first(d.t, d.t.game, again)
    if d.effect.roll:
        _roll_for(d, more)
    else:
        d.queue(d.effect.do or (), more)


def _roll_for(d: Doing, more: Mapping[str, Bound]) -> None:
    t, id, names = d.t, d.effect.roll or "", {**d.names, **more}
    if (table := d.vocabulary.tables.get(id)) is None:
        d.comes_to_nothing(f"there is no {spoken(id)} table")
        return
    d.secrets.narrow(table.seen_by)
    about = d.host.about(d.seat)
    d.secrets.narrow(d.host.rosters_seen_by if about else None)
    whom = d.name_of_it(names) or (about.name if about else "")
    modifier = d.number("modifier", d.effect.modifier, more)
    at = roll_row(t, table, d.seat, as_stock(modifier) - as_stock(-modifier), whom)
    row, key, world = table.rows[at], f"{d.vocabulary.tables_key}.{id}.rows[{at}]", d.host.world()
    came_up(key)
    task = world.text(f"{key}.{'task' if row.task else 'text'}", task_of(table, row), names)
    if row.task or not task:
        t.note(world.text(f"{key}.text", row.text, names))
    if task:
        _leave_task(d, table.name, task, whom)
    d.queue(row.effects, more, table.name)


def _draw(d: Doing) -> None:
    if (cards := d.amount()) > MOST_DRAWS:
        d.t.note(f"Only {MOST_DRAWS} cards are drawn at once, and not {cards}.")
    deck = d.effect.draw or ""
    d.secrets.narrow(None if d.effect.keep else d.host.deck_seen_by(deck))
    for _ in range(min(cards, MOST_DRAWS)):
        if d.effect.keep:
            d.host.keep(d.t, d.seat, deck)
        elif drawn := d.host.draw(d.t, d.seat, deck):
            came_up(drawn.key)
            with d.t.citing(drawn.rule):
                if text := drawn.card.text:
                    d.t.note(d.host.world().text(f"{drawn.key}.text", text, d.names))
                d.queue(drawn.card.effects, source=drawn.card.name)


def _discard(d: Doing) -> None:
    """Which cards go, and that none can, is as secret as the hand."""
    secrecy = secrecy_of([d.vocabulary.language.formula("me.hand", d.scope, ANYTHING)])
    some, hand = d.some("discard", d.effect.discard or ""), d.bound("discard", "me.hand").value
    with d.t.run.hidden_from_all_but(audience(d.t.state, secrecy, d.seat)):
        if not (ids := [id for id in some.values if id in hand]):
            d.comes_to_nothing("there is no such card to discard")
        elif d.effect.one:
            ids = [asking.by_chance(d, Some(some.kind, ids), "the discard", are_cards=True)]
    for id in ids:
        d.host.discard(d.t, d.seat, id)


def _task(d: Doing) -> None:
    _leave_task(d, d.source, d.text("task", d.effect.task or ""), d.name_of_it(d.names))


def _leave_task(d: Doing, source: str, text: str, whom: str) -> None:
    about = f"{source}, for {whom}" if whom else source
    d.host.leave_task(d.t, d.seat, f"{d.t.name(d.seat)}, {about}: {text}")


def _let(d: Doing) -> None:
    name, be = d.effect.let or "", d.effect.be
    d.bind(name, d.bound("be", "" if be is None else be, purpose=spoken(name)))


VERBS: Mapping[str, Callable[[Doing], None]] = {
    "gain": changing.gain_or_lose,
    "lose": changing.gain_or_lose,
    "mark": changing.mark,
    "set": changing.set_value,
    "give": changing.give,
    "remove": changing.remove,
    "roll": _roll,
    "draw": _draw,
    "discard": _discard,
    "fight": lambda d: d.host.fight(d.t, d.seat, d.effect.fight or ""),
    "task": _task,
    "say": lambda d: d.say(d.text("say", d.effect.say or "")),
    "do": _do,
    "let": _let,
    "pick": asking.pick,
    "choose": asking.choose,
}
