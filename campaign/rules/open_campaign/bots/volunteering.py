"""What bots send though nobody waits for it. A round has a few orders, and then its battles.

They go by what has been sent since the phase began, so no free action can keep them for ever.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from battles.engine import UMPIRE, Input, Offer, Prompt, Whim, awaited
from campaign.kit.battles import is_played_here
from campaign.kit.club import inputs as i
from campaign.kit.club import offers
from campaign.kit.club.marks import CONCERNS, PROPOSAL
from campaign.kit.club.pairing import unpaired
from campaign.kit.club.proposals import yet_to_answer
from campaign.kit.effects.places import places_in
from campaign.kit.seats import playing
from campaign.rules.open_campaign.bots.answering import imagined_result, lacks_players
from campaign.rules.open_campaign.bots.commanding import map_order
from campaign.rules.open_campaign.bots.ordering import choices, next_order
from campaign.rules.open_campaign.bots.trying import first_allowed, in_any_order
from campaign.rules.open_campaign.club import CLUB
from campaign.rules.open_campaign.fighting.result import result_offers
from campaign.rules.open_campaign.file.amounts import NO_LAST_TURN
from campaign.rules.open_campaign.file.scenario import CampaignBoard, OpenCampaign
from campaign.rules.open_campaign.formulas.bars import has_bars
from campaign.rules.open_campaign.marching.settling import settleable
from campaign.rules.open_campaign.orders.offers import any_time_offers
from campaign.rules.open_campaign.theatre.inputs import Settle

Sent = Sequence[tuple[str, str]]
Move = tuple[str, Input]

_MOST_ORDERS = 3
# The hundredths of the battles that a turn waits for. The rest try the table and the result.
_SETTLED = 95
_ORDERS = {"do", "buy", "sell", "hire", "reinforce", "equip", "stow", "dismiss", "play-card"}
_ARRANGING = {"challenge", "pair", "arrange", "report"}
_ROUNDS_WITH_NO_END = 4
_ROUNDS_TO_FIND_AN_END = 30


def most_rounds(file: OpenCampaign) -> int | None:
    """The round after which bots end the campaign, if counting alone would not."""
    options = file.options
    if all(stage.turns for stage in file.stages) if file.stages else options.turns < NO_LAST_TURN:
        return None
    may_end = file.stages or options.ends or options.target is not None
    return _ROUNDS_TO_FIND_AN_END if may_end else _ROUNDS_WITH_NO_END


def volunteer(board: CampaignBoard, read: Callable[[], Sent], whim: Whim) -> Move | None:
    file = board.scenario
    if board.paused_lanes or lacks_players(board):
        return None
    if move := _on_the_map(board, whim):
        return move
    if board.phase != "orders":
        return None
    is_free = file.options.pace == "free"
    is_last = board.round >= (most_rounds(file) or NO_LAST_TURN + 1)
    if file.map:
        # No turn waits for a battle on the map, and its armies stay put until it is fought.
        if forms := [form for form in result_offers(board) if not _is_on_a_table(board, form)]:
            return UMPIRE, imagined_result(board, forms[0], whim)
    elif is_free or file.options.challenges or not _brings_battles(file):
        sent = read()
        move = _answer(board, whim) or (_order(board, sent, whim) if is_free else None)
        if move := move or _arrange(board, sent, whim):
            return move
    is_over = is_last and not (is_free and awaited(board))
    return (UMPIRE, i.CloseRound(last=True)) if is_over else None


def _on_the_map(board: CampaignBoard, whim: Whim) -> Move | None:
    """Most battles are settled. At a free pace nobody is asked for orders, so they come here."""
    if not board.scenario.map:
        return None
    is_ordering = board.phase == "orders"
    if (battles := settleable(board, UMPIRE)) and (is_ordering or whim.chance(_SETTLED)):
        return UMPIRE, Settle(battles[0].id)
    seats = playing(board) if is_ordering and board.scenario.options.pace == "free" else ()
    return next(((s, order) for s in seats if (order := map_order(board, s, whim))), None)


def _asks_to_settle(
    board: CampaignBoard, seat: str, sent: Callable[[], Sequence[str]]
) -> Input | None:
    """It asks once, and a rival who would rather play the battle turns that down."""
    asked = {proposal[CONCERNS] for proposal in board.pieces(PROPOSAL)}
    battles = settleable(board, seat)
    new = [battle for battle in battles if battle.id not in asked]
    return Settle(new[0].id) if new and sent().count("settle") < len(battles) else None


def unasked(
    board: CampaignBoard, seat: str, read: Callable[[], Sequence[str]], whim: Whim
) -> Input | None:
    """A bot among people gives its few orders, and leaves it to them to seek a battle."""
    if board.scenario.map and seat in playing(board) and not board.paused_lanes:
        is_free = board.scenario.options.pace == "free" and board.phase == "orders"
        move = map_order(board, seat, whim) if is_free else None
        if move := move or _asks_to_settle(board, seat, read):
            return move
    is_open = board.scenario.options.pace == "free" and board.phase == "orders"
    if not is_open or seat in board.paused_lanes or seat not in playing(board):
        return None
    order = next_order(board, Prompt(seat, "", "", any_time_offers(board, seat, "")), whim)
    return order if order and sum(kind in _ORDERS for kind in read()) < _MOST_ORDERS else None


def _is_on_a_table(board: CampaignBoard, form: Offer) -> bool:
    return is_played_here(board.piece(form.values("battle")[0]))


def _brings_battles(file: OpenCampaign) -> bool:
    return any(effect.fight for _, effect in places_in(file).every.values())


def _still_to_go(board: CampaignBoard, gone: Sequence[str]) -> list[str]:
    """From the last who went. Each round, another seat goes first."""
    seats = playing(board)
    first = (board.round - 1) % len(seats)
    seats = seats[first:] + seats[:first]
    return seats[max((seats.index(seat) for seat in gone if seat in seats), default=0) :]


def _order(board: CampaignBoard, sent: Sent, whim: Whim) -> Move | None:
    if any(type in _ARRANGING for _, type in sent):
        return None
    gone = [seat for seat, type in sent if type not in ("choose", "roll-for-me")]
    for seat in (each for each in _still_to_go(board, gone) if gone.count(each) < _MOST_ORDERS):
        prompt = Prompt(seat, "", "", any_time_offers(board, seat, ""))
        if order := next_order(board, prompt, whim):
            return seat, order
    return None


def _answer(board: CampaignBoard, whim: Whim) -> Move | None:
    for proposal in board.pieces(PROPOSAL, kind="challenge"):
        for seat in (each for each in yet_to_answer(proposal) if each in playing(board)):
            gladly = [i.Accept(proposal.id)] if whim.chance(80) else []
            return seat, first_allowed(board, seat, gladly) or i.TurnDown(proposal.id)
    return None


def _arrange(board: CampaignBoard, sent: Sent, whim: Whim) -> Move | None:
    """Where the umpire and the players can both arrange battles, they take it in turns."""
    file, free = board.scenario, unpaired(board, CLUB)
    if len(free) < 2:
        return None
    if file.options.challenges and (has_bars(file) or file.holdings or board.round % 2 == 0):
        gone = [seat for seat, type in sent if type == "challenge"]
        for seat in (s for s in _still_to_go(board, gone) if s in free and s not in gone):
            if order := first_allowed(board, seat, _challenges(board, seat, free, whim)):
                return seat, order
        return None
    kinds = _kinds(board, whim)
    pairings: list[Input] = [i.Pair(system="all-play-all", kind=kind) for kind in kinds]
    pairings += [i.Arrange(sides=list(sides)) for sides in combinations(free[:12], 2)]
    order = first_allowed(board, UMPIRE, pairings)
    return (UMPIRE, order) if order else None


def _kinds(board: CampaignBoard, whim: Whim) -> Sequence[str | None]:
    return [*in_any_order(list(CLUB.kinds(board)), whim)] or (None,)


def _challenges(board: CampaignBoard, seat: str, free: list[str], whim: Whim) -> Iterator[Input]:
    prompt = Prompt(seat, "", "", list(offers.players(board, seat, CLUB)))
    rivals = [each for each in choices(prompt, i.Challenge, "rival") if each.value in free]
    for rival in in_any_order(rivals, whim):
        narrower = rival.fields.get("stake")
        stakes = narrower.choices or [] if narrower else choices(prompt, i.Challenge, "stake")
        ids = list(in_any_order([each.value for each in stakes], whim))
        for stake in [None, *ids] if whim.chance(30) else [*ids, None]:
            for kind in _kinds(board, whim):
                yield i.Challenge(rival=rival.value, stake=stake, kind=kind)
