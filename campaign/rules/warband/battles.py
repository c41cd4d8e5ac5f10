"""Which warbands are free to fight, and who goes to a battle."""

from collections.abc import Iterable

from battles.engine import (
    D6,
    Json,
    Piece,
    awaited,
    listed,
    rule,
    send_to_table,
)
from battles.engine.play.catalogue import merged
from campaign.kit import Battles, figures
from campaign.kit.battles import is_played_here
from campaign.kit.marks import BRIEFING, FORFEITED, FRIENDLY, POSTPONED, WINNER
from campaign.kit.seats import playing
from campaign.rules.warband.band import (
    WarbandBoard,
    WarbandTable,
    has_trait,
    is_hero,
    item_name,
    privately,
    rating,
    warriors,
)
from campaign.rules.warband.marks import (
    BROKE_CAMP,
    CAPTURED,
    FIELDED,
    GEAR,
    LEADS,
    MISSES,
    PLAYED,
    PROFILE,
    RATING,
    ROUND,
    SAT_OUT,
    SHEETS_OPEN,
    SIDES,
    SKILLS,
    TRAITS,
)
from campaign.rules.warband.prices import price
from campaign.rules.warband.scenario import Campaign
from campaign.rules.warband.water import most_water

SANDSTORM = "mordheim/sandstorm"


class Fixtures(Battles[Campaign]):
    _round_mark = ROUND
    _seats_mark = SIDES

    def engaged(self, board: WarbandBoard) -> list[str]:
        return [seat for battle in self.under_way(board) for seat in self.seats(board, battle)]

    def counted(self, board: WarbandBoard) -> list[Piece]:
        """This round's battles and byes, but not its friendlies."""
        return [battle for battle in self.of_round(board) if not battle[FRIENDLY]]


BATTLES = Fixtures()


def yet_to_fight(board: WarbandBoard) -> list[str]:
    """A warband that is at a friendly is among them."""
    fought = {seat for battle in BATTLES.counted(board) for seat in battle[SIDES]}
    at_war = (battle for battle in BATTLES.under_way(board) if not battle[FRIENDLY])
    busy = fought | {seat for battle in at_war for seat in battle[SIDES]}
    return [seat for seat in playing(board) if seat not in busy]


def why_not_fighting(board: WarbandBoard, seat: str) -> str:
    if seat in BATTLES.engaged(board):
        return f"{board.name(seat)} is in a battle that has no result yet."
    return why_held_up(board, [seat])


def why_not_counted(board: WarbandBoard, seat: str) -> str:
    for battle in (each for each in BATTLES.counted(board) if seat in each[SIDES]):
        has = "has fought" if battle[WINNER] else f"has {battle.name}"
        return f"{board.name(seat)} {has} in this round."
    return ""


def to_be_fielded(board: WarbandBoard) -> list[Piece]:
    """The battles that have been opened, and for which it is not yet known who goes."""
    return [
        battle
        for battle in awaited(board)
        if not any(map(FIELDED.covers, battle.marks)) and BATTLES.seats(board, battle)
    ]


def why_held_up(board: WarbandBoard, lanes: Iterable[str]) -> str:
    """Which of some warbands and battles are waiting for dice or a choice, if any are."""
    paused = [lane for lane in lanes if lane in board.paused_lanes]
    rolling = listed([board.name(lane) for lane in paused if not is_choosing(board, lane)])
    choosing = listed([board.name(lane) for lane in paused if is_choosing(board, lane)])
    dice = f"There are still dice to roll for {rolling}." if rolling else ""
    choices = f"There is still a choice to make for {choosing}." if choosing else ""
    return f"{dice} {choices}".strip()


def is_choosing(board: WarbandBoard, lane: str) -> bool:
    return any(prompt.lane == lane and "choose" in prompt.types for prompt in board.state.prompts)


def must_not_be_held_up(t: WarbandTable, lanes: Iterable[str]) -> None:
    if why := why_held_up(t, lanes):
        t.refuse(why)


@rule("warband.rounds")
def take_the_field(t: WarbandTable, battle: Piece) -> None:
    """This is a step in the battle's own lane, since an old wound may have to wait for a die."""
    seats = BATTLES.seats(t, battle)
    sheets = {seat: _field(t, battle, seat) for seat in seats}
    t.set(t.game, BROKE_CAMP, [seat for seat in t.game[BROKE_CAMP] if seat not in seats])
    if (battle[PLAYED] or t.scenario.options.battles) == "engine":
        # Anybody can read a muster, so the warriors go in the battle's private part.
        closes = t.scenario.options.closes(by_rules=True)
        muster = BATTLES.muster(t, battle, {seat: [] for seat in seats}, closes=closes)
        ours = {"private": sheets, "options": {"open_sheets": t.game[SHEETS_OPEN]}}
        send_to_table(t, battle, SANDSTORM, muster, merged(t.scenario.battle, ours))


def _field(t: WarbandTable, battle: Piece, seat: str) -> Json:
    with privately(t, seat):
        going = [warrior for warrior in warriors(t, seat) if is_fit(t, warrior, battle)]
        t.set(battle, FIELDED[seat], {warrior.id: figures(warrior) for warrior in going})
        t.set(battle, RATING[seat], rating(t, seat))
        t.set(battle, BRIEFING[seat], _briefing(t, seat, going))
    return {
        "warriors": [_for_the_table(t, warrior) for warrior in going],
        "water": t.balance(seat, "water"),
        "most_water": most_water(t, seat),
    }


@rule("warband.injuries")
def is_fit(t: WarbandTable, warrior: Piece, battle: Piece) -> bool:
    if warrior[CAPTURED]:
        return False
    if warrior[MISSES]:
        if not battle[FRIENDLY]:
            t.set(warrior, MISSES, warrior[MISSES] - 1 or None, "misses this battle")
            t.set(warrior, SAT_OUT, battle.id)
        return False
    if not has_trait(warrior, "old-wound"):
        return True
    words = ("he can fight", "he misses this battle")
    return t.roll(D6, warrior, "tries his old wound", need=2, outcome=words).passed


def fielded(board: WarbandBoard, battle: Piece, seat: str) -> list[str]:
    """Who went. A warband that has been back in camp brings whoever is fit to fight now."""
    went = battle[FIELDED[seat]]
    if not battle[POSTPONED] or is_played_here(battle):
        return list(went)
    return [
        w.id
        for w in warriors(board, seat)
        if not (w[CAPTURED] or w[MISSES] or w[SAT_OUT] == battle.id)
        and (w.id in went or not has_trait(w, "old-wound"))
    ]


def sat_out_in_vain(board: WarbandBoard, warrior: Piece) -> bool:
    """Whether the battle that he missed has since been called off or forfeited."""
    if not warrior[SAT_OUT]:
        return False
    battle = board.find(warrior[SAT_OUT])
    return battle is None or bool(battle[FORFEITED])


@rule("warband.injuries")
def miss_another(t: WarbandTable, warrior: Piece) -> None:
    t.set(warrior, SAT_OUT, None)
    t.set(warrior, MISSES, warrior[MISSES] + 1, "has still to miss a battle that is fought")


def _for_the_table(board: WarbandBoard, warrior: Piece) -> Json:
    """His dearest weapon is the one that he fights with."""
    known = board.scenario.gear
    gear = sorted(warrior[GEAR], key=lambda item: -price(board.scenario, item))
    played = [item for item in gear if item in known and not known[item].adjudicated]
    rank = [name for name, has in (("hero", is_hero(warrior)), ("leader", warrior[LEADS])) if has]
    others = [item_name(board, item) for item in gear if item not in played]
    # A player names a skill, and must not come by a trait that the rules read that way.
    skills = [f"skill: {skill[:110]}" for skill in warrior[SKILLS]]
    return {
        "id": warrior.id,
        "name": warrior.name[:110],
        # A kind of the battle's own would bring that kind's traits with it.
        "kind": "hero" if is_hero(warrior) else "henchman",
        "number": figures(warrior),
        "gear": played,
        "profile": {name: warrior[mark] for name, mark in PROFILE.items()},
        "traits": [*rank, *warrior[TRAITS], *skills, *others],
    }


def _briefing(board: WarbandBoard, seat: str, going: list[Piece]) -> str:
    water = f"{board.balance(seat, 'water')} of {most_water(board, seat)}"
    ids = [warrior.id for warrior in going]
    away = [warrior.name for warrior in warriors(board, seat) if warrior.id not in ids]
    missing = f" Left in camp: {listed(away)}." if away else ""
    return (
        f"Rating {rating(board, seat)}. Water {water}.{missing} Note who goes out of action, each "
        "hero's kills, who tested mirages, the valuables carried off, and any water drawn at "
        "an oasis."
    )
