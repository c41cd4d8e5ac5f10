"""What `set` and `give` do to pieces and holdings. A value that cannot be had is a `Failure`."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from msgspec.structs import replace

from battles.engine import Fate, Piece, listed
from battles.engine.play.settable import MOST_HELD
from battles.engine.schema.wording import mid_sentence
from campaign.kit import FATE, FIGURES, figures, members
from campaign.kit.club.marks import CAPTOR, HOLDING
from campaign.kit.club.owning import pass_holding
from campaign.kit.effects.discretion import consult_once
from campaign.kit.formulas.names import Failure
from campaign.kit.marks import GEAR
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.file.amounts import MOST_ITEMS, MOST_PIECES
from campaign.rules.open_campaign.file.scenario import CampaignTable
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.formulas.world import holding_of
from campaign.rules.open_campaign.rounds.stores import STORES
from campaign.rules.open_campaign.theatre.armies import map_of, put, take_stance_at_once
from campaign.rules.open_campaign.theatre.marks import AT, ENGAGED, STANCE, STOCK, SUPPLY

_LONGEST = 120


def set_value(t: CampaignTable, piece: Piece, field: str, value: Any, why: str) -> None:
    if isinstance(value, list) and len(value) > MOST_ITEMS:
        raise Failure(f"makes a list of more than {MOST_ITEMS} items")
    if (column := t.scenario.fields.get(field)) is None:
        _BUILT_IN[field](t, piece, value, why)
        return
    if isinstance(value, list):
        value = list(dict.fromkeys(filter(None, (item.strip()[:_LONGEST] for item in value))))
        told = _difference(forces.stored(t, piece, field), value, f" in {column.name}")
    elif isinstance(value, bool):
        told = f"has {column.name}: {'yes' if value else 'no'}"
    else:
        value = column.within_limits(value) if isinstance(value, int) else value[:_LONGEST]
        told = f"has {column.name} rubbed out" if value == "" else f"has {column.name}: {value}"
    is_news = column.roll or value != forces.stored(t, piece, field)
    forces.write(t, piece, field, value, f"{told} ({why})" if is_news else "")


def _difference(before: list[str], now: list[str], where: str = "") -> str:
    gained, lost = (
        [each for each in a if each not in b] for a, b in ((now, before), (before, now))
    )
    told = [f"{verb} {listed(its)}" for verb, its in (("gains", gained), ("loses", lost)) if its]
    return f"{', and '.join(told) or 'has no change'}{where}"


def _gear(t: CampaignTable, piece: Piece, gear: list[str], why: str) -> None:
    before, now = ([STORES.name(t, id) for id in ids] for ids in (piece[GEAR], gear))
    t.set(piece, GEAR, gear or None, f"{_difference(before, now)} ({why})")


def _name(t: CampaignTable, piece: Piece, name: str, why: str) -> None:
    if not (name := name.strip()[:_LONGEST]):
        raise Failure("gives a blank name")
    t.mark(piece, "name", name)
    t.note(f"{piece.name} is now called {name} ({why}).")


def _kind(t: CampaignTable, piece: Piece, id: str, why: str) -> None:
    kind = t.scenario.kinds.get(id)
    if not kind or kind.leader != (piece.group == "leader"):
        raise Failure(f"gives {id!r}, which is no kind of {piece.group}, to {piece.name}")
    if id != piece.kind:
        t.mark(piece, "kind", id, f"is now of the kind {kind.name} ({why})")


def _figures(t: CampaignTable, piece: Piece, now: int, why: str) -> None:
    forces.change_figures(t, piece, now - figures(piece), why)


def _fate(t: CampaignTable, piece: Piece, fate: Fate, why: str) -> None:
    """A unit that is dead is gone, as it is when it loses its last figure."""
    if fate not in (fates := list(get_args(Fate))):
        raise Failure(f"gives {fate!r}, where a fate is {listed(fates, 'or')}")
    if fate != "captured":
        t.set(piece, CAPTOR, None)
    if fate == "dead" and piece.group == "unit":
        FORCES.lose(t, piece, figures(piece), why)
    else:
        FORCES.set_fate(t, piece, fate, why)


def _captor(t: CampaignTable, piece: Piece, seat: str | None, why: str) -> None:
    """Nobody, or its own seat, sets it free. The dead stay dead."""
    if seat in (None, piece.side):
        if piece[FATE] == "captured":
            t.set(piece, CAPTOR, None, f"is set free ({why})")
            FORCES.set_fate(t, piece, "survived", why)
    elif seat and piece[FATE] != "dead":
        FORCES.set_fate(t, piece, "captured", why)
        t.set(piece, CAPTOR, seat, f"is held by {t.name(seat)}")


def _place(t: CampaignTable, army: Piece, spot: str | None, why: str) -> None:
    ground = map_of(t).ground
    if not (spot and ground.has(spot) and ground.can_stand(spot)):
        raise Failure(f"gives {army.name} a place where no army can stand")
    if ENGAGED in army:
        t.note(
            f"{army.name} is held by {mid_sentence(t.name(army[ENGAGED]))}, and stays where it is."
        )
    else:
        put(t, army, spot, f"goes to {ground.name(spot)} ({why})")


def _stance(t: CampaignTable, army: Piece, id: str, why: str) -> None:
    if (stance := map_of(t).all_stances.get(id)) is None:
        raise Failure(f"gives {id!r}, which is no stance, to {army.name}")
    take_stance_at_once(t, t.set(army, STANCE, id, f"takes the stance {stance.name} ({why})"))


def _supply(t: CampaignTable, piece: Piece, amount: int, why: str) -> None:
    """An army's, or a depot's stock. Any other holding keeps none."""
    mark, amount = STOCK if piece.group == HOLDING else SUPPLY, max(0, min(amount, MOST_HELD))
    if amount != piece[mark] and (mark is SUPPLY or piece.id in map_of(t).depots):
        t.set(piece, mark, amount, f"now has {amount} supply ({why})")


_BUILT_IN: Mapping[str, Callable[[CampaignTable, Piece, Any, str], None]] = {
    GEAR.name: _gear,
    "name": _name,
    "kind": _kind,
    FIGURES.name: _figures,
    FATE.name: _fate,
    "captor": _captor,
    AT.name: _place,
    STANCE.name: _stance,
    SUPPLY.name: _supply,
    STOCK.name: _supply,
}


def give(t: CampaignTable, piece: Piece, to: str | None, why: str) -> str:
    """Gives the reason, if it comes to nothing. A captive changes captor, and any other side."""
    if piece.group == HOLDING and piece.id in t.state.hidden:
        consult_once(t)
    if piece.group == HOLDING and not t.state.has_had(piece.id):
        told = f"goes to {t.name(to)}" if to else "is there for the taking"
        t.place(replace(holding_of(t.scenario, piece.id), side=to or ""), f"{told} ({why})")
    elif not t.find(piece.id):
        return f"{piece.name} is no longer in play"
    elif piece.group != HOLDING and piece[FATE] == "captured":
        _captor(t, piece, to, why)
    elif piece.side == (to or ""):
        return f"{piece.name} belongs to {t.name(to or '') or 'nobody'} already"
    elif piece.group == HOLDING:
        pass_holding(t, piece, to or "", "goes to")
    elif not to:
        return f"{piece.name} must belong to a seat"
    elif len(members(t, to)) >= MOST_PIECES:
        return f"a roster holds {MOST_PIECES} at most"
    else:
        t.mark(piece, "side", to, f"goes over to {t.name(to)} ({why})")
        for seat in (piece.side, to):
            FORCES.count(t, seat, f"{piece.name}, {why}")
    return ""
