"""An open campaign as a club."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from msgspec.structs import asdict, replace

from battles.engine import Choice, Json, Limit, Offer, Piece, among, offer
from campaign.kit import rivals
from campaign.kit.battles import BY_POINTS, winner_by_points
from campaign.kit.club import arranging, barring, confirming, offers
from campaign.kit.club.base import Club
from campaign.kit.club.inputs import Arrange
from campaign.kit.club.marks import STAKE
from campaign.kit.club.options import ClubOptions
from campaign.kit.club.owning import take_captives
from campaign.kit.club.wiring import ClubRules
from campaign.kit.formulas.kinds import HELD
from campaign.kit.formulas.names import Bound
from campaign.kit.marks import FORFEITED
from campaign.kit.seats import playing
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.books import keeping
from campaign.rules.open_campaign.books.inputs import ChangeResources
from campaign.rules.open_campaign.fighting import fielding, result
from campaign.rules.open_campaign.file.scenario import (
    ENEMY,
    CampaignBoard,
    CampaignTable,
    OpenCampaign,
)
from campaign.rules.open_campaign.forces import FORCES, fit
from campaign.rules.open_campaign.formulas.bars import Objections, has_bars
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.inputs import MySide, Played, Report
from campaign.rules.open_campaign.marching import settling
from campaign.rules.open_campaign.rounds import standings, stores, triggers
from campaign.rules.open_campaign.rounds.stores import STORES
from campaign.rules.open_campaign.seating import take_position
from campaign.rules.open_campaign.sides import BATTLES
from campaign.rules.open_campaign.theatre.inputs import Settle


class OpenClub(Club[OpenCampaign]):
    battles, forces, ledger, report = BATTLES, FORCES, STORES, Report
    _deeds = {**keeping.DEEDS, Settle: settling.agree}

    def options(self, board: CampaignBoard) -> ClubOptions:
        return board.scenario.options

    def welcome(self, t: CampaignTable, seat: str) -> None:
        take_position(t, seat, t.scenario.newcomer)

    def open_battle(self, t: CampaignTable, sides: Sequence[str], kind: str, marks: Json) -> Piece:
        card, names = t.scenario.battles.get(kind), " v ".join(t.name(seat) for seat in sides)
        name = card.name if card else names if len(names) <= 120 else ""
        battle = BATTLES.new(t, sides, name, kind=kind, marks=marks)
        return BATTLES.open(t, battle) if card or not name else t.place(battle, "is arranged")

    def enter(self, t: CampaignTable, report: Report) -> None:
        result.enter_result(t, report)

    def why_for_the_umpire(self, board: CampaignBoard, report: Report) -> str:
        return "it gives loot, which the umpire approves." if _needs_approval(board, report) else ""

    def goods(self, board: CampaignBoard) -> Mapping[str, str]:
        return {id: thing.name for id, thing in board.scenario.players_goods.items()}

    def hides_stores(self, board: CampaignBoard) -> bool:
        return any(each.seen_by != "all" for each in board.scenario.players_goods.values())

    def privately(self, t: CampaignTable, *seats: str) -> AbstractContextManager[object]:
        return t.secretly(*seats) if t.scenario.secrecy_screen else nullcontext()

    def book(self, t: CampaignTable, seat: str, id: str, change: int, why: str) -> None:
        """The screen knows which of the stores are secret."""
        STORES.book(t, seat, id, change, why)

    def ranks(self, board: CampaignBoard) -> Mapping[str, int]:
        return standings.of(board).ranks(board)

    def kinds(self, board: CampaignBoard) -> Mapping[str, str]:
        return {id: it.name for id, it in board.scenario.battles.items() if it.sides != "alone"}

    def reserved_ids(self, board: CampaignBoard) -> Sequence[str]:
        return [ENEMY, *CampaignWorld(board).spares()]

    def _objections(self, board: CampaignBoard, seat: str) -> Objections | None:
        return Objections(board, seat) if has_bars(board.scenario) else None

    def can_enter(self, board: CampaignBoard, battle: Piece) -> bool:
        return fielding.can_be_fought(board, battle)

    def room_for(self, board: CampaignBoard, seat: str, id: str) -> int:
        return stores.space(board, seat, id)

    def _after_arranging(self, t: CampaignTable, battle: Piece) -> None:
        triggers.befall_sides(t, battle)

    def _after_a_swap(
        self, t: CampaignTable, old: Piece, new: Piece, had_none: Sequence[str]
    ) -> None:
        """No seat prepares twice, so the battle keeps what their preparing wrote on it."""
        for id in forces.columns(t, old):
            if id in old.marks:
                t.mark(new, id, old.marks[id])
        triggers.befall_sides(t, new, only=had_none)

    def after_a_walkover(self, t: CampaignTable, battle: Piece) -> None:
        result.count_wins(t, battle)
        if (seat := battle[FORFEITED]) in t.seats and t.scenario.triggers:
            stake = {"it": Bound(HELD, battle[STAKE] or None)}
            triggers.befall(t, "forfeit", seat, CampaignWorld(t).in_battle(battle, seat) | stake)


CLUB = OpenClub()
RULES = ClubRules(CLUB)


def played(t: CampaignTable, order: Played) -> None:
    told = asdict(order)
    sides, rival, kind = (told.pop(name) for name in ("sides", "rival", "kind"))
    if order.battle:
        t.refuse(f"{t.name(order.battle)} is arranged already, so send its result instead.")
    sides = [*sides, *filter(None, [rival])]
    for battle in result.untold(t, t.seat):
        # Both players may enter one game, and it must not count twice.
        if {*BATTLES.seats(t, battle)} == {t.seat, *sides}:
            entered = f"{battle.name} has been entered already. Send my-side for it"
            t.require(False, f"{entered}, before you enter another game.", "club.results")
    confirming.played(t, sides, kind, Report(**told), CLUB, Played(sides=sides))


def my_side(t: CampaignTable, order: MySide) -> None:
    waits = _needs_approval(t, order)
    battle = result.enter_own_side(t, replace(order, loot={}) if waits else order)
    take_captives(t, battle, order.fates, CLUB)
    if waits:
        own = {f"{t.seat}-{id}": id for id in t.scenario.resources}
        for key in order.loot:
            t.must_be_known("loot of your own", key, own)
        gained = {own[key]: n for key, n in order.loot.items()}
        keeping.enter(t, ChangeResources(resources=gained, reason=battle.name))


def _needs_approval(board: CampaignBoard, told: Report | MySide) -> bool:
    return board.scenario.options.books == "approved" and any(told.loot.values())


def played_offers(board: CampaignBoard, seat: str) -> Iterator[Offer]:
    """A player names his rival and tells his own side. The umpire names the sides."""
    none, active = among(()), playing(board)
    blank = dict.fromkeys(("battle", "holds", "winners", "tallies", "without"), none)
    blank["kind"] = offers.kinds_form(board, CLUB)
    if seat not in board.seats and len(active) > 1:
        sides = offers.seats_form(board, active)
        fields = {
            "sides": sides,
            "winner": replace(sides, blank=BY_POINTS),
            "points": sides,
            "rival": none,
        }
        nobodys = result.side_fields(board, [], [])
        yield offer(Played, "Enter a game", barred="", **blank | nobodys | fields)
    elif seat in active and (foes := rivals(board, seat)):
        rival = among(_against(board, seat, foe) for foe in foes)
        fields = {"rival": rival, "sides": none, "winner": none, "points": none}
        own = result.side_fields(board, [seat], fit(board, seat))
        form = offer(Played, "Enter a game that you played", barred="", **blank | own | fields)
        yield _unless_barred(board, seat, form)


def _unless_barred(board: CampaignBoard, seat: str, form: Offer) -> Offer:
    """A game that has been arranged can always be entered."""
    if (objections := CLUB._objections(board, seat)) is None:
        return form
    arranged = [{*BATTLES.seats(board, b)} for b in arranging.own_battles(board, seat, CLUB)]

    def against(rival: Choice) -> Choice | str:
        if {seat, rival.value} in arranged:
            return rival
        why_not = barring.first_objection(objections, Played(sides=[rival.value]))
        battle = Arrange(sides=[seat, rival.value])
        kinds = why_not or barring.kinds_against(board, objections, battle, CLUB)
        if isinstance(kinds, str):
            return kinds
        return replace(rival, fields=rival.fields | barring.kind_field(kinds, form.fields["kind"]))

    return barring.narrowed(form, "rival", against)


def _against(board: CampaignBoard, seat: str, foe: str) -> Choice:
    sides: Limit = offers.seats_form(board, [seat, foe])
    fields = {"winner": winner_by_points(sides), "points": sides}
    return Choice(foe, board.name(foe), fields=fields)
