"""From a `fight` effect to the table: who fights whom, and the muster in the battle's own words."""

from collections.abc import Iterator, Sequence

from battles.engine import (
    BATTLE,
    UMPIRE,
    Json,
    Muster,
    Piece,
    Troop,
    awaited,
    capital,
    listed,
    plural,
    rule,
    send_to_table,
    spoken,
)
from battles.engine.kit.musters import battle_scenario
from battles.engine.log.screen import is_among
from battles.engine.play.catalogue import merged
from battles.engine.schema.types import SPECTATOR
from battles.engine.schema.wording import mid_sentence
from battles.engine.story.values import shown
from campaign.kit import figures, members, rivals
from campaign.kit.audiences import audience
from campaign.kit.battles import is_played_here, why_not_sent
from campaign.kit.coverage import came_up
from campaign.kit.doubts import require_afresh
from campaign.kit.formulas.kinds import IN_A_BATTLE
from campaign.kit.marks import FOUGHT, PRESENT
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.fighting import games
from campaign.rules.open_campaign.file.scenario import (
    ENEMY,
    Battle,
    CampaignBoard,
    CampaignTable,
    Fielded,
    Tally,
)
from campaign.rules.open_campaign.formulas.bars import Objections
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.inputs import Play
from campaign.rules.open_campaign.lanes import is_busy
from campaign.rules.open_campaign.marks import GOES_AS, SCENARIO
from campaign.rules.open_campaign.rounds.triggers import befall_sides
from campaign.rules.open_campaign.screen import screen_of
from campaign.rules.open_campaign.sides import BATTLES, card_of
from campaign.rules.open_campaign.theatre.marks import MET, WHERE

_BARE_TABLE = "open-table"
_MOST_TROOPS = 200


def tallies_at(board: CampaignBoard, battle: Piece) -> dict[str, Tally]:
    asked = board.scenario.aftermath.items()
    return {id: tally for id, tally in asked if battle.kind in (tally.battles or [battle.kind])}


@rule("campaign.battles")
def open_battle(t: CampaignTable, seat: str, id: str) -> None:
    card = t.scenario.battles[id]
    against = [] if card.sides == "alone" else rivals(t, seat)
    if card.barred:
        # Against one rival, it is fought with any for whom it is not barred.
        apart = [[rival] for rival in against] if card.sides == "rival" else []
        bars, cases = Objections(t, seat), apart or [against]
        reasons = [next(bars.to_battle(id, [seat, *each]), "") for each in cases]
        if all(reasons):
            t.note(f"{card.name} is not fought. {reasons[0]}")
            return
        against = [s for each, why in zip(cases, reasons, strict=True) if not why for s in each]
    if card.sides == "rival" and against:
        question = f"Against whom is {card.name} fought?"
        against = [t.choose(seat, question, {other: t.name(other) for other in against})]
    befall_sides(t, BATTLES.open(t, _new_battle(t, id, [seat, *against])))


def _new_battle(board: CampaignBoard, id: str, seats: list[str]) -> Piece:
    return BATTLES.new(board, seats, board.scenario.battles[id].name, kind=id, brought_by=seats[0])


def ready(board: CampaignBoard) -> list[Piece]:
    """A battle is not made ready while a die is owed that could change a force in it."""
    return [
        battle
        for battle in (BATTLES.due(board) if board.phase == "battles" else ())
        if BATTLES.stage(battle) != "opened"
        or not any(is_busy(board, seat) for seat in BATTLES.seats(board, battle))
    ]


def can_be_fought(board: CampaignBoard, battle: Piece) -> bool:
    """In turns, a battle that an effect brought waits for its phase. Any other need not."""
    is_free = board.scenario.options.pace == "free"
    if not (is_free or not battle.side or BATTLES.is_on_hold(board, battle)):
        return battle.id in [each.id for each in ready(board)]
    return not any(is_busy(board, seat) for seat in BATTLES.seats(board, battle))


def fightable(board: CampaignBoard) -> list[Piece]:
    return [battle for battle in awaited(board) if can_be_fought(board, battle)]


def _fit(board: CampaignBoard, battle: Piece, seat: str) -> list[Piece]:
    """Those of a seat who can fight it. On a map, they are those of the armies that met."""
    if WHERE not in battle:
        return forces.fit(board, seat)
    own = (it for it in map(board.find, battle[MET]) if it and it.side == seat and figures(it))
    return [it for it in own if not (forces.is_away(it) or forces.sits_out(board, it))]


def _going(board: CampaignBoard, battle: Piece, without: Sequence[str] = ()) -> list[Piece]:
    card, going = card_of(board, battle), []
    for seat in BATTLES.seats(board, battle):
        able = [p for p in _fit(board, battle, seat) if p.id not in without]
        able = [piece for piece in able if not card.troops or piece.kind in card.troops]
        going += [piece for piece in able if piece.group == "unit"][: card.most_units]
        going += [piece for piece in able if piece.group == "leader"]
    return going


def present(board: CampaignBoard, battle: Piece) -> list[Piece]:
    """Those on the engine's table, or else all who could have gone to the club's."""
    if is_played_here(battle):
        return [piece for piece in members(board) if piece.id in battle[PRESENT]]
    if board.scenario.statuses and FOUGHT in battle:
        # A side may be told after the result, which has brought back those who sat it out.
        return [piece for piece in members(board) if piece.id in battle[FOUGHT] and figures(piece)]
    kinds = card_of(board, battle).troops
    able = (piece for seat in BATTLES.seats(board, battle) for piece in _fit(board, battle, seat))
    return [piece for piece in able if not kinds or piece.kind in kinds]


def left_behind(t: CampaignTable, battle: Piece, ids: Sequence[str]) -> list[Piece]:
    pieces, sides = [t.piece(id) for id in ids], BATTLES.seats(t, battle)
    for piece in pieces:
        name = mid_sentence(battle.name)
        problem = f"{piece.name} is in no force that fights {name}, so cannot stay behind."
        require_afresh(t, piece.side in sides and piece in members(t), problem)
    return pieces


def _conditions(board: CampaignBoard) -> Json:
    marks, fields = board.game.marks.items(), forces.columns(board, board.game)
    return {mark: v for mark, v in marks if not mark.startswith("_") and mark not in fields}


@rule("campaign.battles")
def brief(t: CampaignTable, battle: Piece) -> None:
    came_up(f"battles.{battle.kind}")
    card = card_of(t, battle)
    notes = [
        capital(spoken(name)) + ("." if value is True else f": {shown(t.state, value)}.")
        for name, value in _conditions(t).items()
        if value
    ]
    if t.scenario.map and (site := battle[WHERE]):
        ground = t.scenario.map.ground
        lands = (ground.lands[ground.terrain(spot)].name.lower() for spot in site)
        notes.insert(0, f"The terrain is {listed(list(dict.fromkeys(lands)))}.")
    if card.most_units:
        notes.append(f"Each side brings {plural(card.most_units, 'unit')} at most.")
    world, key = CampaignWorld(t), f"battles.{battle.kind}.briefing"
    briefings = {
        seat: " ".join(
            [world.text(key, card.briefing, world.in_battle(battle, seat)), *notes]
        ).strip()
        for seat in BATTLES.seats(t, battle)
    }
    BATTLES.brief(t, battle, present(t, battle), briefings)
    # One that differs from seat to seat is only told to each.
    is_open = screen_of(t.scenario).briefings.get(battle.kind, "all") == "all"
    briefing = told.pop() if len(told := {*briefings.values()}) == 1 and is_open else ""
    # One that was arranged has just been told of, and is ready at once.
    if (briefing and (card.briefing or WHERE not in battle)) or battle.side:
        t.note(f"{battle.name} is ready. {briefing}".strip())


def brief_again(t: CampaignTable) -> None:
    """A seat's events can mark the campaign after other seats' battles have been made ready."""
    for battle in ready(t):
        if BATTLES.stage(battle) == "ready":
            brief(t, battle)


def why_not_played_here(
    board: CampaignBoard, battle: Piece, without: Sequence[str] = (), asker: str = UMPIRE
) -> str:
    if why_not := why_not_sent(battle):
        return why_not
    going = _going(board, battle, without)
    for seat in BATTLES.seats(board, battle):
        troops = [troop for p in going if p.side == seat for troop in _troops(board, battle, p)]
        is_seen = is_among(asker, audience(board.state, board.scenario.options.rosters, seat))
        if is_seen and not 0 < len(troops) <= _MOST_TROOPS:
            count = f"over {_MOST_TROOPS} pieces" if troops else "nobody"
            return f"{capital(board.name(seat))} would field {count}."
    return ""


@rule("campaign.muster")
def play(t: CampaignTable, order: Play) -> None:
    own = [b for b in fightable(t) if t.seat in (UMPIRE, *BATTLES.seats(t, b))]
    battles = [b for b in own if not is_played_here(b)]
    if not (own or order.battle):
        t.refuse("there is no battle to play.")
    if not order.battle and len(battles) > 1:
        t.refuse(f"say which battle: {listed([battle.id for battle in battles], 'or')}.")
    battle = t.piece(order.battle, BATTLE) if order.battle else (battles or own)[0]
    if battle not in own:
        t.refuse(f"{battle.name} is not ready to be fought.")
    without = [piece.id for piece in left_behind(t, battle, order.without)]
    if why_not := why_not_played_here(t, battle, without):
        t.refuse(why_not)
    if order.scenario and card_of(t, battle).scenario:
        t.require(False, f"{battle.name} has its own scenario.")
    going = _going(t, battle, without)
    for id in order.kinds:
        t.must_be_known(
            "unit or leader who is going", id, [p.id for p in going if t.sees(t.seat, p.id)]
        )
    t.set(battle, SCENARIO, order.scenario)
    battle = t.set(battle, GOES_AS, order.kinds or None)
    card = card_of(t, battle)
    t.set(battle, PRESENT, [piece.id for piece in going])
    muster = _muster(t, battle, going)
    send_to_table(t, battle, card.scenario or _BARE_TABLE, muster, _changes(t, card))


def _changes(board: CampaignBoard, card: Battle) -> Json:
    changes = merged(board.scenario.open_table, card.setup) if card.is_open else card.setup
    about = {"about": card.briefing} if card.briefing and not _is_worded(board, card) else {}
    if card.scenario:
        return about | changes
    inches = {"unit": "in", "table": [72, 48]} if board.scenario.unit == "in" else {}
    return about | inches | changes | {"extends": None, "ruleset": _BARE_TABLE}


def _is_worded(board: CampaignBoard, card: Battle) -> bool:
    """Whether its briefing has formulas, and so is each seat's own."""
    return any(CampaignWorld(board).language.in_braces(card.briefing, IN_A_BATTLE))


def _muster(board: CampaignBoard, battle: Piece, going: list[Piece]) -> Muster:
    """Only an open table is told of everything. Any other game would not know the words."""
    card = card_of(board, battle)
    troops = {
        seat: [troop for p in going if p.side == seat for troop in _troops(board, battle, p)]
        for seat in BATTLES.seats(board, battle)
    }
    if WHERE in battle and not card.is_open:
        troops = _by_side(board, troops)
    elif WHERE in battle:
        # Colours go by the order of the seats, and should not swap between the map and the table.
        troops = {seat: troops[seat] for seat in board.seats if seat in troops}
    if card.enemies or (card.is_open and ENEMY in BATTLES.sides(board, battle)):
        troops[ENEMY] = list(_enemies(card))
    counters = {id: tally.name for id, tally in tallies_at(board, battle).items()}
    conditions = _conditions(board) | {"counters": counters} if card.is_open else {}
    closes = board.scenario.options.closes(by_rules=not card.is_open)
    return BATTLES.muster(board, battle, troops, conditions, closes)


def _by_side(board: CampaignBoard, troops: dict[str, list[Troop]]) -> dict[str, list[Troop]]:
    """Only the open table knows of teams, so in any other game one ally commands."""
    sides: dict[str, list[Troop]] = {}
    for seat, own in troops.items():
        first = next((each for each in sides if each in board.allies(seat)), seat)
        sides.setdefault(first, []).extend(own)
    return sides


def _enemies(card: Battle) -> Iterator[Troop]:
    for n, foe in enumerate(card.enemies, 1):
        id = f"{ENEMY}-{n}"
        yield Troop(
            id=id,
            name=foe.name,
            kind=foe.kind,
            of=id,
            figures=foe.figures,
            leader=foe.leader,
            marks=foe.marks,
        )


def _troops(board: CampaignBoard, battle: Piece, piece: Piece) -> Iterator[Troop]:
    card = card_of(board, battle)
    fielded = card.troops.get(piece.kind, Fielded())
    marks = (_profile(board, piece) if card.is_open else {}) | fielded.marks
    own = CampaignWorld(board).fields_of(piece) if fielded.fields else {}
    marks |= {mark: own.get(id) for mark, id in fielded.fields.items()}
    usual = games.goes_as(battle[SCENARIO], piece.kind) if SCENARIO in battle else piece.kind
    strength = figures(piece)
    each = fielded.split or strength
    for n, gone in enumerate(range(0, strength, each), 1):
        whole = each >= strength
        yield Troop(
            id=piece.id if whole else f"{piece.id[:54]}_{n}",
            name=piece.name if whole else f"{piece.name[:115]} {n}",
            kind=battle[GOES_AS].get(piece.id) or fielded.as_ or usual,
            of=piece.id,
            figures=min(each, strength - gone),
            leader=piece.group == "leader",
            marks={mark: value for mark, value in marks.items() if value is not None},
        )


def _profile(board: CampaignBoard, piece: Piece) -> Json:
    profile: Json = {"profile": forces.profile_of(board, piece), **forces.other_marks(board, piece)}
    profile |= CampaignWorld(board).fields_of(piece, SPECTATOR)
    gear = forces.gear_of(board, piece)
    return {mark: v for mark, v in profile.items() if v not in ("", [])} | (
        {"gear": gear} if gear else {}
    )


def rehearsals(board: CampaignBoard) -> Iterator[tuple[str, Json]]:
    """Each battle as each seat would bring it, with the forces as they are."""
    for id, card in board.scenario.battles.items():
        for i, seat in enumerate(board.seats):
            others = [*board.seats[i + 1 :], *board.seats[:i]]
            against = {"alone": [], "rival": others[:1], "all": others}[card.sides]
            battle = _new_battle(board, id, [seat, *against])
            muster = _muster(board, battle, _going(board, battle))
            source = battle_scenario(board, card.name, card.scenario or _BARE_TABLE, muster)
            if card.is_open or not why_not_played_here(board, battle):
                yield f"battles.{id}", source | _changes(board, card)
