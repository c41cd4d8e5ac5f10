"""The club's forms. Nobody waits for any of these, so no record stores them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from battles.engine import (
    UMPIRE,
    Board,
    Choice,
    Limit,
    Offer,
    Piece,
    among,
    between,
    capital,
    choice,
    offer,
)
from battles.engine.kit.claims import Topic, in_words, owner_of
from battles.engine.kit.musters import SUBMISSION
from battles.engine.play.scenario import declared_screen
from battles.engine.schema.types import NOBODY
from battles.engine.story.results import RESULT
from campaign.kit.club import arranging, barring, owning, pairing
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub
from campaign.kit.club.confirming import OUTCOME_FIELDS, said_of
from campaign.kit.club.marks import CAPTOR, HOLDING, OUTCOME
from campaign.kit.seats import playing, rivals, status_of

_NONE = among(())


def seats_form(board: Board[Any], seats: list[str]) -> Limit:
    return among({seat: capital(board.name(seat)) for seat in seats})


def _seats_that_are(board: Board[Any], *statuses: str) -> list[str]:
    return [seat for seat in board.seats if status_of(board, seat) in statuses]


def _holdings(board: Board[Any], holdings: list[Piece]) -> Limit:
    return among(choice(each, each.side and board.name(each.side)) for each in holdings)


def _unstaked(board: Board[Any]) -> list[Piece]:
    return [each for each in board.pieces(HOLDING) if not owning.staked_in(board, each)]


def _in_the_open(board: Board[Any]) -> list[Piece]:
    """A holding that some cannot see, such as a place under fog, is neither staked nor traded."""
    return [each for each in _unstaked(board) if each.id not in board.state.hidden]


def _held(board: Board[Any], seat: str, club: AnyClub) -> Limit:
    return among(
        Choice(id, name, f"you have {held}", {"value": between(0, held)})
        for id, name in club.goods(board).items()
        if (held := board.balance(seat, id))
    )


def kinds_form(board: Board[Any], club: AnyClub) -> Limit:
    kinds = club.kinds(board)
    if len(kinds) > 1 and club._objections(board, UMPIRE):
        return replace(among(kinds), blank=barring.FIRST_ALLOWED)
    return among(kinds, default=next(iter(kinds))) if len(kinds) > 1 else _NONE


def _terms(board: Board[Any], club: AnyClub) -> dict[str, Limit]:
    return {"kind": kinds_form(board, club), "stake": _holdings(board, _in_the_open(board))}


def umpires(board: Board[Any], club: AnyClub) -> Iterator[Offer]:
    """For seats, pairings and holdings."""
    goods, active = among(club.goods(board)), playing(board)
    members = seats_form(board, _seats_that_are(board, "playing", "away"))
    free = [seat for seat in active if not club.why_not_fighting(board, seat)]
    if len(pairing.unpaired(board, club)) > 1:
        yield offer(i.Pair, "Pair the round", kind=kinds_form(board, club))
    if paired := pairing.pairings(board, club):
        movable = seats_form(board, [*paired, *pairing.unpaired(board, club)])
        yield offer(i.Swap, "Alter the pairings", one=movable, other=movable)
    if len(free) > 1:
        sides = seats_form(board, free)
        terms = _terms(board, club)
        yield offer(i.Arrange, "Arrange a battle", barred="", sides=sides, wager=goods, **terms)
    team = {} if club.has_teams else {"team": _NONE}
    yield offer(i.AddSeat, "Add a seat", barred="", extra=goods, id=_NONE, waiting=_NONE, **team)
    by_status = (
        (i.Bye, "Give a bye", ["playing"]),
        (i.Away, "Mark a seat as away", ["playing"]),
        (i.Back, "Bring a seat back", ["away", "retired"]),
        (i.SetTeam, "Set a team", ["playing", "away"] if club.has_teams else []),
        (i.RetireSeat, "Retire a seat", ["playing", "away"]),
    )
    for kind, label, statuses in by_status:
        if seats := _seats_that_are(board, *statuses):
            yield offer(kind, label, seat=seats_form(board, seats))
    yield offer(i.AddHolding, "Add a holding", owner=members)
    if holdings := _unstaked(board):
        yield offer(
            i.SetHolding, "Give a holding", holding=_holdings(board, holdings), owner=members
        )
    if active and (each := sum(not holding.side for holding in holdings) // len(active)):
        yield offer(i.DealHoldings, "Deal holdings", each=between(1, each))


def players(board: Board[Any], seat: str, club: AnyClub) -> Iterator[Offer]:
    options = club.options(board)
    if status_of(board, seat) == "away":
        yield offer(i.Back, "I am back", seat=_NONE)
        return
    others = [other for other in _seats_that_are(board, "playing", "away") if other != seat]
    foes = [other for other in rivals(board, seat) if not club.why_not_fighting(board, other)]
    if options.challenges and foes and not club.why_not_fighting(board, seat):
        more = [other for other in playing(board) if other != seat]
        form = offer(
            i.Challenge,
            "Challenge a rival",
            barred="",
            rival=seats_form(board, foes),
            others=seats_form(board, more if len(more) > 1 else []),
            wager=_held(board, seat, club),
            **_terms(board, club),
        )
        yield barring.challenges(board, seat, form, club)
    if options.trades and others:
        yield from _trades(board, seat, others, club)
    yield offer(i.Away, "I am away", seat=_NONE)
    yield offer(i.RetireSeat, "Leave the campaign", seat=_NONE)


def _trades(board: Board[Any], seat: str, others: list[str], club: AnyClub) -> Iterator[Offer]:
    holdings = _in_the_open(board)
    ours = {
        "goods": _held(board, seat, club),
        "holdings": among(each for each in holdings if each.side == seat),
        "captives": among(owning.captives_of(board, seat)),
    }
    theirs = {
        "for_goods": among(club.goods(board)),
        "for_holdings": _holdings(board, [each for each in holdings if each.side in others]),
        "for_captives": among(each for each in owning.captives_of(board) if each[CAPTOR] != seat),
    }
    to = seats_form(board, others)
    if any(map(_choices, ours.values())):
        form = offer(i.Give, "Give something", barred="", to=to, **ours)
        yield barring.to_seats(board, seat, form, i.Give, club)
    if any(map(_choices, (*ours.values(), *theirs.values()))):
        partners = among(_partner(board, other, holdings) for other in others)
        form = offer(i.Trade, "Offer a trade", barred="", to=partners, **ours, **theirs)
        yield barring.to_seats(board, seat, form, i.Trade, club)


def _partner(board: Board[Any], seat: str, holdings: list[Piece]) -> Choice:
    """Once a seat is chosen, only what is its own can be asked for."""
    own = {
        "for_holdings": among(each for each in holdings if each.side == seat),
        "for_captives": among(owning.captives_of(board, seat)),
    }
    return Choice(seat, capital(board.name(seat)), fields=own)


def _choices(limit: Limit) -> list[Choice]:
    return limit.choices or []


def only(piece: Piece) -> Limit:
    return among([piece], default=piece.id)


def for_unplayed(board: Board[Any], seat: str, club: AnyClub) -> Iterator[Offer]:
    if battles := arranging.own_battles(board, seat, club):
        which = only(battles[0]) if len(battles) == 1 else among(battles)
        with_sides = among(
            choice(battle, seat=seats_form(board, club.battles.seats(board, battle)))
            for battle in battles
        )
        yield offer(i.Postpone, "Postpone a battle", battle=which)
        if seat == UMPIRE:
            yield offer(i.Forfeit, "Forfeit a battle", battle=with_sides)
        else:
            yield offer(i.Forfeit, "Forfeit a battle", battle=which, seat=_NONE)
        yield offer(i.Cancel, "Call a battle off", battle=which)


def outcome_in_words(board: Board[Any], sent: Piece) -> str:
    outcome = sent[OUTCOME]
    winners = [w for w in (outcome.get("winner"), *outcome.get("winners", ())) if w != NOBODY]
    who = " and ".join(board.name(side) for side in winners if side)
    points = ", ".join(f"{board.name(s)} {n}" for s, n in outcome.get("points", {}).items())
    return f"{f'{who} won' if who else 'it was a draw'}{points and f' ({points})'}"


def own_side_in_words(board: Board[Any], seat: str, battle: Piece, club: AnyClub) -> str:
    """What a seat would agree to of its own side. A secret result says nothing that is taken."""
    is_secret = declared_screen(board.scenario).hides(club.report)
    sent = () if is_secret else board.pieces(SUBMISSION, holder=battle.id)
    claims = (said_of(board, each.marks[RESULT], seat) for each in sent)
    return "; ".join(words for each in claims for words in in_words(board, club.report, each))


def own_side(board: Board[Any], seat: str, form: Offer) -> Offer:
    """A result's form with only a seat's own side, and the outcome as its rival gave it."""

    def is_own(id: str) -> bool:
        return owner_of(board, Topic("", (id,))) in (None, seat)

    def narrowed(limit: Limit) -> Limit:
        default = limit.default
        return replace(
            limit,
            choices=limit.choices and [each for each in limit.choices if is_own(each.value)],
            default={k: v for k, v in default.items() if is_own(k)}
            if isinstance(default, dict)
            else default,
            fields={name: narrowed(inner) for name, inner in limit.fields.items()},
        )

    shared = ("battle", *OUTCOME_FIELDS)
    fields = {name: it if name in shared else narrowed(it) for name, it in form.fields.items()}
    sent = board.pieces(SUBMISSION, holder=form.fields["battle"].default)
    for name, value in (sent[0][OUTCOME] if sent else {}).items():
        offered = [each.value for each in _choices(fields.get(name, _NONE))]
        if offered and (value in offered or not isinstance(value, str)):
            fields[name] = replace(fields[name], default=value)
    return replace(form, fields=fields)
