"""A campaign's own objections, as refusals and as narrower forms."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from battles.engine import Board, Choice, Input, Limit, Offer, Table, among
from battles.engine.schema.errors import FileFault
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub, Objections

FIRST_ALLOWED = "The first that is allowed"


def require_allowed(t: Table[Any], order: Input, club: AnyClub) -> None:
    if objections := club._objections(t, t.seat):
        for why_not in objections(order):
            t.require(False, why_not)


def kind_for(t: Table[Any], sides: Iterable[str], terms: i.Terms, club: AnyClub) -> str:
    """The kind that was named, or else the first that is not barred."""
    kinds = [terms.kind] if terms.kind else list(club.kinds(t))
    if kinds and (objections := club._objections(t, t.seat)):
        battle, reasons = i.Arrange(sides=list(sides), stake=terms.stake), []
        for kind in kinds:
            if not (why_not := next(objections(replace(battle, kind=kind)), "")):
                return kind
            reasons.append(f"{club.kinds(t)[kind]} is barred. {why_not}")
        t.require(False, " ".join(reasons[:3]))
    return next(iter(kinds), "")


def is_barred(t: Table[Any], sides: Iterable[str], terms: i.Terms, club: AnyClub) -> bool:
    """Whether the kind that was named is."""
    battle = i.Arrange(sides=list(sides), kind=terms.kind, stake=terms.stake)
    return bool((objections := club._objections(t, t.seat)) and any(objections(battle)))


def first_objection(objections: Objections, order: Input) -> str:
    """A choice whose bar fails stays on its form, so that trying it names the fault."""
    try:
        return next(objections(order), "")
    except FileFault:
        return ""


def narrowed(form: Offer, field: str, tried: Callable[[Choice], Choice | str]) -> Offer:
    """With the choices that `tried` gives back. If it gives only reasons, the form is barred."""
    limit = form.fields[field]
    found = [tried(each) for each in limit.choices or ()]
    if open := [each for each in found if isinstance(each, Choice)]:
        return replace(form, fields=form.fields | {field: replace(limit, choices=open)})
    return replace(form, barred=next(map(str, found), form.barred))


def kinds_against(
    board: Board[Any], objections: Objections, battle: i.Arrange, club: AnyClub
) -> dict[str, str] | str:
    """The kinds that such a battle can be, or why it can be none."""
    kinds = club.kinds(board)
    reasons = {id: first_objection(objections, replace(battle, kind=id)) for id in kinds}
    open = {id: name for id, name in kinds.items() if not reasons[id]}
    return open or next(iter(reasons.values()), open)


def kind_field(kinds: dict[str, str], every: Limit) -> dict[str, Limit]:
    """Nothing, if it would not narrow the form's own."""
    is_narrower = len(kinds) < len(every.choices or ())
    return {"kind": replace(among(kinds), blank=FIRST_ALLOWED)} if is_narrower else {}


def challenges(board: Board[Any], seat: str, form: Offer, club: AnyClub) -> Offer:
    """Each rival who can be challenged, with the stakes and the kinds that he can be fought for."""
    if (objections := club._objections(board, seat)) is None:
        return form
    stakes = [(each, board.piece(each.value).side) for each in form.fields["stake"].choices or ()]

    def against(rival: Choice) -> Choice | str:
        def kinds_for(stake: str | None) -> dict[str, str] | str:
            why_not = first_objection(objections, i.Challenge(rival=rival.value, stake=stake))
            battle = i.Arrange(sides=[seat, rival.value], stake=stake)
            return why_not or kinds_against(board, objections, battle, club)

        theirs = [each for each, owner in stakes if owner in ("", seat, rival.value)]
        found = {id: kinds_for(id) for id in (*(each.value for each in theirs), None)}
        if not (open := {id: kinds for id, kinds in found.items() if isinstance(kinds, dict)}):
            return str(next(iter(found.values())))
        least = None if None in open else 1
        stake = Limit(choices=[each for each in theirs if each.value in open], least=least)
        kinds = {id: name for each in open.values() for id, name in each.items()}
        return replace(rival, fields={"stake": stake, **kind_field(kinds, form.fields["kind"])})

    return _hoisted(narrowed(form, "rival", against), "rival", "stake")


def _hoisted(form: Offer, field: str, inner: str) -> Offer:
    """A list that is the same after every choice is given just once. Any other is cut to theirs."""
    choices = form.fields[field].choices or []
    if form.barred or not (limits := [each.fields[inner] for each in choices]):
        return form
    if any(each != limits[0] for each in limits):
        ids = {each.value for limit in limits for each in limit.choices or ()}
        offered = (each for each in form.fields[inner].choices or () if each.value in ids)
        return replace(form, fields=form.fields | {inner: among(offered)})
    rest = [replace(c, fields={k: v for k, v in c.fields.items() if k != inner}) for c in choices]
    return replace(form, fields=form.fields | {field: among(rest), inner: limits[0]})


def to_seats(board: Board[Any], seat: str, form: Offer, kind: type[i.Give], club: AnyClub) -> Offer:
    if (objections := club._objections(board, seat)) is None:
        return form
    return narrowed(form, "to", lambda to: first_objection(objections, kind(to=to.value)) or to)
