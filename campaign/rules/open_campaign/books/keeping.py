"""Who may change a force's books, the umpire's approval of a change, and dice for a warrior."""

from collections.abc import Callable, Mapping
from typing import Any

from battles import notation
from battles.engine import UMPIRE, Input, Malformed, Piece, Table, capital, rule
from battles.engine.log import events
from battles.engine.play.chance import Preview
from battles.engine.play.procedure import Run
from battles.engine.story.narrator import sentence
from battles.notation.rolling import roll_as_typed
from campaign.kit import FIGURES
from campaign.kit.club.proposals import Deed, propose
from campaign.kit.doubts import require_afresh
from campaign.kit.seats import must_be_in, whose
from campaign.rules.open_campaign.books import changes, updating
from campaign.rules.open_campaign.books import inputs as i
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable

# Each change's effect, and the rule that it cites. Any of them may also book resources.
_CHANGES: Mapping[type[Input], tuple[Callable[[CampaignTable, str, Any], None], str]] = {
    i.AddWarrior: (changes.add_warrior, "campaign.books"),
    i.ChangeWarrior: (changes.change_warrior, "campaign.books"),
    i.RetireWarrior: (changes.retire_warrior, "campaign.books"),
    i.ChangeResources: (lambda t, seat, order: None, "campaign.books"),
    i.BringRoster: (updating.bring_roster, "campaign.rosters"),
}


@rule("campaign.books")
def enter(t: CampaignTable, order: i.Entry) -> None:
    seat = _keeper(t, order.seat, getattr(order, "piece", None))
    if t.seat == UMPIRE or t.scenario.options.books != "approved":
        _carry_out(t, seat, order)
        return
    trial = Table(t.scenario, Run(t.state.copy(), Preview(), seat, overruled=t.run.overruled))
    trial.rule = t.rule
    _require_a_change(t, _apply(trial, seat, order))
    events = (event for event in trial.run.events if not _is_a_total(event))
    told = (sentence(event, trial.state, t.scenario.labels) for event in events)
    terms = f"asks to change its books ({order.reason}). {' '.join(filter(None, told))}"
    with (
        t.citing("campaign.approval"),
        t.run.shown_to(t.scenario.secrecy_screen.of_order(t.state, seat, order)),
    ):
        propose(t, order, [UMPIRE], "change", terms)


@rule("campaign.approval")
def _approve(t: CampaignTable, order: i.Entry, proposal: Piece) -> None:
    _carry_out(t, proposal.side, order)


def _carry_out(t: CampaignTable, seat: str, order: i.Entry) -> None:
    with t.run.shown_to(t.scenario.secrecy_screen.of_order(t.state, seat, order)):
        t.note(f"The books of {t.name(seat)}: {order.reason}")
        _require_a_change(t, _apply(t, seat, order))


def _apply(t: CampaignTable, seat: str, order: i.Entry) -> bool:
    """False if nothing is different for it."""
    (change, cited), before = _CHANGES[type(order)], len(t.run.events)
    with t.citing(cited):
        change(t, seat, order)
        changes.book_resources(t, seat, order.resources, order.reason)
    return any(not isinstance(event, events.Noted) for event in t.run.events[before:])


def _require_a_change(t: CampaignTable, has_changed: bool) -> None:
    require_afresh(t, has_changed, "that would change nothing.")


def _is_a_total(event: events.AnyEvent) -> bool:
    return isinstance(event, events.Counted) and event.resource == FIGURES.name


def _keeper(t: CampaignTable, named: str | None, piece: str | None) -> str:
    """Whose books these are. The umpire need not say, if a warrior is named."""
    if t.seat != UMPIRE:
        t.require(t.scenario.options.books != "closed", "the umpire keeps this campaign's books.")
    elif piece and not named:
        named = t.piece(piece).side or None
    must_be_in(t, seat := whose(t, named))
    return seat


@rule("campaign.own-dice")
def roll_for_warrior(t: CampaignTable, order: i.RollForWarrior) -> None:
    piece = changes.on_roster(t, _keeper(t, None, order.piece), order.piece)
    try:
        dice = notation.parse(order.dice)
    except Malformed as error:
        t.refuse(error.message)
    t.note(f"{capital(t.name(t.seat))} rolls {order.dice} for {piece.name}: {order.reason}")
    roll_as_typed(t, dice, piece)


def spell_out(board: CampaignBoard, order: Input) -> Input:
    return changes.only_what_differs(board, order) if isinstance(order, i.ChangeWarrior) else order


INPUTS: Mapping[type[Input], Callable[[CampaignTable, Any], None]] = {
    **dict.fromkeys(_CHANGES, enter),
    i.RollForWarrior: roll_for_warrior,
}
DEEDS: Mapping[type[Input], Deed] = dict.fromkeys(_CHANGES, _approve)
