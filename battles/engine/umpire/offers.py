"""What seats may send. Records keep thin prompts, and their offers are worked out here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from battles.engine.log.inputs import Input
from battles.engine.log.pieces import GAME
from battles.engine.log.prompts import Offer, Prompt
from battles.engine.log.state import State
from battles.engine.play.menus import AnyMenu
from battles.engine.play.ruleset import AnyRuleset, lane_for
from battles.engine.schema.errors import RulesFault
from battles.engine.schema.steps import Budget
from battles.engine.schema.types import UMPIRE
from battles.engine.umpire.closing import closing_prompts
from battles.engine.umpire.submissions import approvals

# In a larger game, the umpire is not given the forms of each seat that owes nothing.
MOST_SEATS_IN_FULL = 12


def prompts_for(
    ruleset: AnyRuleset | None, view: State, seat: str, whole: Callable[[], State] | None = None
) -> list[Prompt]:
    """Every prompt that a seat sees, with the offers in full of those that it may answer.

    `view` is the state as that seat sees it. A seat's view has no pauses, so `whole` gives the
    umpire's, which is read only for a question that is put to this seat.
    """
    own = [UMPIRE, *view.seats] if seat == UMPIRE else [seat] if seat in view.seats else []
    if len(view.seats) > MOST_SEATS_IN_FULL:
        own = [each for each in own if each == seat or view.prompts_for(each)]
    full = {each: iter(own_prompts(ruleset, view, each, whole)) for each in own}
    owed = [next(full[p.seat]) if p.seat in full else p for p in view.prompts]
    return [*owed, *(prompt for rest in full.values() for prompt in rest)]


def own_prompts(
    ruleset: AnyRuleset | None, view: State, seat: str, whole: Callable[[], State] | None = None
) -> list[Prompt]:
    """What one seat owes, and then what it may do, in full."""
    key = ruleset, seat
    if key not in view.worked_out:
        thin = _thin_prompts(ruleset, view, seat)
        full = (_in_full(ruleset, view, prompt, whole) for prompt in thin)
        view.worked_out[key] = [prompt for prompt in full if prompt.owed or prompt.offers]
    return view.worked_out[key]


def may_send(ruleset: AnyRuleset, state: State, seat: str, kind: str) -> bool:
    """A barred offer counts, since its rule gives the better refusal."""
    if seat == UMPIRE and any(kind in menu.always for menu in ruleset.powers):
        return not state.over
    for prompt in _thin_prompts(ruleset, state, seat):
        if kind in prompt.types or ((menu := _menu_of(ruleset, prompt)) and kind in menu.always):
            return True
    return is_offered(ruleset, state, seat, kind)


def is_offered(ruleset: AnyRuleset, state: State, seat: str, kind: str) -> bool:
    return any(kind in prompt.types for prompt in own_prompts(ruleset, state, seat))


def _thin_prompts(ruleset: AnyRuleset | None, state: State, seat: str) -> Iterator[Prompt]:
    yield from state.prompts_for(seat)
    if ruleset and ruleset.kind == "battle" and state.prompts:
        yield from closing_prompts(ruleset.board(state), seat)
    if not (ruleset and state.prompts) or (state.over and seat != UMPIRE):
        return
    if (may := ruleset.may_afterwards if state.over else ruleset.may) is None:
        return
    board = ruleset.board(state)
    if not board.paused_lanes or lane_for(ruleset, board, seat, Input()) not in board.paused_lanes:
        with _blaming("game.play"):
            unowed = [replace(prompt, owed=False) for prompt in may(board, seat)]
        yield from unowed


def _menu_of(ruleset: AnyRuleset | None, prompt: Prompt) -> AnyMenu | None:
    """None if the prompt was stored whole, as plug-ins may ask and as format 1 always did."""
    if ruleset is None or any(offer != Offer(offer.type) for offer in prompt.offers):
        return None
    types = tuple(prompt.types)
    return next((menu for menu in (approvals, *ruleset.menus) if menu.owed == types), None)


def _in_full(
    ruleset: AnyRuleset | None, view: State, prompt: Prompt, whole: Callable[[], State] | None
) -> Prompt:
    if prompt.lane:
        pauses = (whole() if whole else view).pauses
        named = prompt.lane != GAME or bool(ruleset and ruleset.lanes)
        for paused in pauses:
            if paused.lane == prompt.lane:
                offers = paused.question.offers(prompt.lane if named else None)
                # A rewind may have copied the prompt from before the seed was shown.
                types = prompt.types[: 1 if view.seed_shown else None]
                offers = [offer for offer in offers if offer.type in types]
                # The record says only that a secret is asked for, and its own seat is told what.
                return replace(prompt, text=paused.question.text, offers=offers)
    elif ruleset and (menu := _menu_of(ruleset, prompt)):
        board = ruleset.board(view)
        with _blaming(prompt.rule):
            return replace(prompt, offers=menu(board, prompt.seat, prompt.about))
    return prompt


@contextmanager
def _blaming(rule: str) -> Iterator[None]:
    with Budget(f"Working out the offers of the rule {rule}"):
        try:
            yield
        except Exception as error:
            message = f"The rule {rule} failed to work out its offers ({type(error).__name__})."
            raise RulesFault(message, rule=rule) from error
