"""Joining, leaving, sitting out and teams."""

from typing import Any

from battles.engine import BATTLE, UMPIRE, Table, awaited, plural, rule
from battles.engine.kit.enlisting import ids_from, slug
from battles.engine.log.marks import TEAM
from battles.engine.schema.types import MOST_SEATS
from campaign.kit.club import arranging, owning, proposals
from campaign.kit.club import inputs as i
from campaign.kit.club.base import AnyClub
from campaign.kit.club.marks import ASKED
from campaign.kit.marks import STATUS, TURNED_AWAY
from campaign.kit.seats import RESERVED_IDS, status_of, whose


@rule("club.seats")
def add_seat(t: Table[Any], order: i.AddSeat, club: AnyClub) -> None:
    if len(t.seats) >= MOST_SEATS:
        t.refuse(f"a campaign has {MOST_SEATS} seats at most, and those that retired count.")
    taken = {*RESERVED_IDS, BATTLE, *t.seats, *club.reserved_ids(t)}
    free = ids_from(slug(order.name)[:20].strip("-") or "player", taken, joint="")
    seat = order.id or next(id for id in free if not t.state.has_had(id))
    if seat in taken or t.state.has_had(seat):
        t.refuse(f"the id {seat!r} is taken. Give another, or leave it out.")
    others = (other for other in t.seats if not t.game[TURNED_AWAY[other]])
    named = (other for other in others if t.name(other).casefold() == order.name.casefold())
    t.require(not any(named), f"another seat is called {order.name} already.")
    for id in order.extra:
        t.must_be_known("resource or thing", id, club.goods(t))
    if order.team and not club.has_teams:
        t.refuse("this campaign has no teams.")
    t.add_seat(seat, order.name)
    if order.team:
        _join_team(t, seat, order.team)
    club.welcome(t, seat)
    missed = max(0, t.round - 1)
    for id, n in club.options(t).catch_up.items() if missed else ():
        club.book(t, seat, id, n * missed, f"for {plural(missed, 'round')} missed")
    for id, n in order.extra.items():
        club.book(t, seat, id, n, "on joining")
    if order.waiting:
        t.set(t.game, STATUS[seat], "waiting", f"{order.name} asks to join")
    else:
        t.note(f"{order.name} joins the campaign.")


@rule("club.seats")
def admit_seat(t: Table[Any], order: i.AdmitSeat, club: AnyClub) -> None:
    seat = whose(t, order.seat)
    if status_of(t, seat) != "waiting":
        t.refuse(f"{t.name(seat)} is not waiting to be admitted.")
    t.set(t.game, STATUS[seat], None, f"{t.name(seat)} joins the campaign")


@rule("club.seats")
def retire_seat(t: Table[Any], order: i.RetireSeat, club: AnyClub) -> None:
    seat = whose(t, order.seat)
    if status_of(t, seat) == "retired":
        t.refuse(f"{t.name(seat)} has retired already.")
    waits = status_of(t, seat) == "waiting"
    t.set(t.game, TURNED_AWAY[seat], waits or None)
    goes = "is turned away" if waits else "retires"
    t.set(t.game, STATUS[seat], "retired", f"{t.name(seat)} {goes}")
    proposals.lapse(t, lambda proposal: seat in (proposal.side, *proposal[ASKED]))
    for battle in awaited(t):
        if seat in club.battles.seats(t, battle):
            arranging.call_off(t, battle, f"{t.name(seat)} has retired")
    owning.give_up_all(t, seat, club)


@rule("club.seats")
def away(t: Table[Any], order: i.Away, club: AnyClub) -> None:
    seat = whose(t, order.seat)
    if (status := status_of(t, seat)) != "playing":
        t.refuse(f"{t.name(seat)} is {status}.")
    t.set(t.game, STATUS[seat], "away", f"{t.name(seat)} is away")


@rule("club.seats")
def back(t: Table[Any], order: i.Back, club: AnyClub) -> None:
    """Only the umpire brings back a seat that has retired."""
    seat = whose(t, order.seat)
    if (status := status_of(t, seat)) != "away" and (status, t.seat) != ("retired", UMPIRE):
        t.refuse(f"{t.name(seat)} is {status}, and not away.")
    t.set(t.game, TURNED_AWAY[seat], None)
    t.set(t.game, STATUS[seat], None, f"{t.name(seat)} is back")


@rule("club.teams")
def set_team(t: Table[Any], order: i.SetTeam, club: AnyClub) -> None:
    seat = whose(t, order.seat)
    if (order.team or "").casefold() == t.game[TEAM[seat]].casefold():
        t.refuse(f"{t.name(seat)} is in {order.team or 'no team'} already.")
    if order.team:
        _join_team(t, seat, order.team)
    else:
        t.set(t.game, TEAM[seat], None, f"{t.name(seat)} is in no team")


@rule("club.teams")
def _join_team(t: Table[Any], seat: str, name: str) -> None:
    known = (t.game[TEAM[other]] for other in t.seats)
    team = next((each for each in known if each.casefold() == name.casefold()), name)
    t.set(t.game, TEAM[seat], team, f"{t.name(seat)} is in the team {team}")
