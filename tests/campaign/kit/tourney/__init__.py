"""A tiny club with secret purses, written as a plug-in would be: with public names alone."""

from battles.engine import UMPIRE, Id, Input, Ruleset, Scenario, awaited, menu, offer, rule
from campaign.kit import (
    MARKS,
    Battles,
    CloseRound,
    Club,
    ClubOptions,
    ClubReport,
    ClubRules,
    Forces,
    Ledger,
    Standings,
    playing,
)


class Tourney(Scenario, frozen=True, kw_only=True):
    options: ClubOptions = ClubOptions()
    knights: list[Id]


class Feast(Input, frozen=True):
    """Spend four crowns."""


LEDGER, BATTLES = Ledger(), Battles()
STANDINGS = Standings({"won": lambda board, seat: BATTLES.tally(board, seat, "won")}, ["won"])


class Lists(Club):
    battles, forces, ledger, report = BATTLES, Forces(), LEDGER, ClubReport

    def hides_stores(self, board):
        return True

    def options(self, board):
        return board.scenario.options

    def goods(self, board):
        return {"crowns": "Crowns"}

    def ranks(self, board):
        return STANDINGS.ranks(board)

    def welcome(self, t, seat):
        self.book(t, seat, "crowns", 10, "at the start")

    def open_battle(self, t, sides, kind, marks):
        return BATTLES.open(t, BATTLES.new(t, sides, marks=marks))

    def enter(self, t, report):
        battle = BATTLES.record(t, *BATTLES.take(t, report))
        for winner in BATTLES.winners(t, battle):
            self.book(t, winner, "crowns", 3, battle.name)


CLUB = Lists()
RULES = ClubRules(CLUB)


@rule("tourney.round")
def set_up(t):
    for knight in t.scenario.knights:
        t.add_seat(knight, knight.title())
        CLUB.welcome(t, knight)
    t.begin("jousting", round=1)


@rule("tourney.round")
def advance(t):
    if not RULES.step(t):
        t.ask(UMPIRE, "Close the round.", closing)


def results(board):
    return [BATTLES.form(board, battle, ClubReport) for battle in awaited(board)]


@menu(CloseRound, also=[ClubReport])
def closing(board, seat):
    return [offer(CloseRound), *results(board)]


@menu(Feast)
def feasting(board, seat):
    return [offer(Feast, barred="" if board.balance(seat, "crowns") >= 4 else "It costs 4.")]


def may(board, seat):
    if seat in playing(board):
        yield feasting.prompt(seat, "The hall is open.", "tourney.round")
    yield from RULES.may(board, seat)


@rule("tourney.round")
def feast(t, order):
    with CLUB.privately(t, t.seat):
        LEDGER.pay(t, t.seat, {"crowns": 4}, "a feast")


@rule("tourney.round")
def close_round(t, order):
    if order.last or t.round == 2:
        t.end(STANDINGS.leaders(t), "The tourney is over")
    else:
        t.begin("jousting", round=t.round + 1)


RULESET = Ruleset(
    name="tourney",
    package=__name__,
    kind="campaign",
    revision=1,
    scenario=Tourney,
    set_up=set_up,
    advance=advance,
    inputs={Feast: RULES.spending(feast), CloseRound: close_round, **RULES.inputs},
    menus=[closing, feasting, *RULES.menus],
    may=may,
    powers=[RULES.umpires],
    spell_out=RULES.spell_out,
    results=results,
    bot=lambda board, prompt, whim: CloseRound(),
    declared=[*MARKS, *RULES.marks],
    recount=LEDGER.recount,
    sheets={"standings": STANDINGS.rows, **RULES.sheets},
)
