"""What the umpire may set in a game of the Northwest Passage."""

from battles.engine import Corrections, Piece, Pieces, Settable, Stock
from battles.engine.play.settable import (
    ANY_PIECE,
    THE_GAME,
    before_play,
    of_group,
    of_kind,
    seats,
    still_in_play,
)
from battles.rulesets.passage import figures as f
from battles.rulesets.passage import hulls
from battles.rulesets.passage import marks as m
from battles.rulesets.passage.figures import GROUP, SHIP, PassageBoard, PassageTable
from battles.rulesets.passage.scenario import BANDS, Passage


def _acts_as_a_group(board: PassageBoard, piece: Piece) -> bool:
    return piece.group == GROUP or (f.is_figure(piece) and f.group_of(board, piece) is piece)


def _opens(board: PassageBoard, piece: Piece) -> bool:
    going = board.scenario.going.get(piece.kind)
    return piece.group == "terrain" and going is not None and going.opens


A_SHIP = of_kind("a ship", SHIP)
A_GROUP = Pieces("a group, or a figure that acts alone", _acts_as_a_group)
FIGURE = Pieces("a figure", lambda board, piece: f.is_figure(piece))
SAILOR = Pieces("a figure at sea", lambda b, piece: b.scenario.at_sea and f.is_figure(piece))


def _counts(board: PassageBoard, holder: str) -> dict[str, Stock]:
    piece = board.state.piece_ever(holder)
    if piece is None or not (piece.kind == SHIP or piece.group == GROUP or f.is_figure(piece)):
        return {}
    if piece.kind != SHIP:
        group = f.group_of(board, piece)
        shared = "" if group is piece else f"its group keeps those. Correct {group.id}.rounds."
        return dict.fromkeys(("rounds", "chits"), Stock(instead=shared))
    counts = {"damage": Stock()}
    for what in ("rounds", "chits"):
        used = dict.fromkeys(hulls.pool(board, battery, what) for battery in hulls.BATTERIES)
        pools = (what, *(f"{battery}-{what}" for battery in hulls.BATTERIES))
        counts |= dict.fromkeys(pools, Stock(instead=f"correct its {' or its '.join(used)}."))
        counts |= dict.fromkeys(used, Stock())
    return counts


def _kinds(board: PassageBoard, piece: Piece) -> list[str]:
    return list(board.scenario.going if piece.group == "terrain" else board.scenario.profiles)


def _holders(board: PassageBoard, figure: Piece) -> list[Piece]:
    return board.pieces(GROUP, side=figure.side)


def _has_company(board: PassageBoard, piece: Piece) -> str:
    if piece.kind == SHIP:
        return "a ship keeps its side. Remove it, and add one for the other side."
    why = f"{piece.name} is in {board.name(piece.holder)}. Rub out {piece.id}.holder first."
    return why if piece.holder else ""


def _cannot_go(board: PassageBoard, piece: Piece) -> str:
    if piece.group == GROUP and board.find(piece.id):
        return f"{piece.name} is its figures. Remove those."
    if piece in hulls.ships(board) and hulls.aboard(board, piece):
        sinks = f"{piece.id}.damage={hulls.boxes(board, piece)}"
        return f"there are figures aboard {piece.name}. Move them off, or sink it with {sinks}."
    return ""


def _come_or_go(t: PassageTable, was: Piece) -> None:
    if t.find(was.id):
        # A ship with no berth is a new one, and is given its guns.
        t.set(t.set(was, m.FATE, None), m.BERTH, None)
    elif was.kind == SHIP and was.at:
        for piece in (*hulls.guns(t, was), *hulls.fires(t, was)):
            t.remove(piece)


def _would_sink_again(board: PassageBoard, ship: Piece) -> str:
    wrecked = ship in hulls.ships(board) and board.balance(ship.id, "damage") >= hulls.boxes(
        board, ship
    )
    return f"{ship.name} would sink again. Correct {ship.id}.damage as well." if wrecked else ""


def _too_fast(board: PassageBoard, ship: Piece) -> str:
    top = hulls.top_speed(board, ship)
    why = f"{ship.name}'s top speed is {BANDS[top - 1]}. Correct its top or its damage as well."
    return why if hulls.number_of(ship[m.BAND]) > top else ""


def _not_on_the_move(board: PassageBoard, figure: Piece) -> str:
    moving = board.game[m.MOVING] == f.group_of(board, figure).id
    return "" if moving else "its points are drawn as it moves. Correct them once it has drawn."


def _would_get_up(board: PassageBoard, figure: Piece) -> str:
    if (board.phase, board.active) == ("movement", figure.side):
        return "its side is moving, so it would get up at once. To spend its turn, set `acted`."
    return before_play(board, figure)


def _turn_under_way(board: PassageBoard, game: Piece) -> str:
    waits = board.phase in ("preparation", "initiative", "sailing")
    late = "the sides have begun to move in this order. Amend the roll to go first."
    return before_play(board, game) or ("" if waits else late)


def _fires_aboard(board: PassageBoard, figure: Piece) -> list[Piece]:
    ship = hulls.ship_under(board, figure)
    return hulls.fires(board, ship) if ship else []


def _agreed_none(board: PassageBoard, group: Piece) -> str:
    why = "signals are agreed in secret. Amend that input, or overrule a `signal`."
    return "" if m.SIGNALS in group else why


CORRECTIONS = Corrections[Passage](
    values={
        "kind": Settable(
            Pieces(
                "a figure, a group or terrain",
                lambda _, p: (
                    f.is_figure(p) or (p.group in (GROUP, "terrain") and p.kind != "haven")
                ),
            ),
            among=_kinds,
        ),
        "side": Settable(
            of_group("a figure", "unit", "leader"), among=seats, unless=_has_company, needed=True
        ),
        "holder": Settable(FIGURE, among=_holders),
        "in_play": Settable(
            ANY_PIECE,
            unless=_cannot_go,
            check=_would_sink_again,
            then=_come_or_go,
            out_of_play=True,
        ),
        m.WIND: Settable(
            Pieces("a game at sea", lambda b, p: p == b.game and b.scenario.at_sea), needed=True
        ),
        m.ACTIVE_PLAYER: Settable(THE_GAME, among=seats, unless=_turn_under_way, needed=True),
        m.CE: Settable(
            A_GROUP,
            unless=lambda b, _: "" if b.scenario.options.ce else "turn the option ce on first.",
        ),
        m.LEADER: Settable(
            of_group("a group", GROUP), among=lambda board, group: f.figures(board, group.side)
        ),
        m.SURPRISE: Settable(A_GROUP),
        m.VOLLEY_SHIFT: Settable(A_GROUP),
        m.SIGNALS: Settable(A_GROUP, unless=_agreed_none),
        m.CHARGING: "declare the charge, and overrule it if it is refused",
        **dict.fromkeys(
            (m.SIGNALLED, m.DRAWN, m.CHARGED, m.LOADS, m.FOUGHT),
            Settable(A_GROUP, unless=before_play),
        ),
        m.LABEL: Settable(Pieces("a piece on the table", lambda board, piece: piece.shape)),
        m.CHANCE_MODIFIER: Settable(of_group("a figure or a ship", "unit", "leader")),
        m.MOVE_POINTS: Settable(FIGURE, unless=_not_on_the_move),
        **dict.fromkeys((m.PERSONALITY, m.THROWN, m.RUNNING, m.CLIMBED), Settable(FIGURE)),
        m.FALLEN: Settable(FIGURE, unless=_would_get_up),
        **dict.fromkeys(
            (m.CONTROL, m.MOVED, m.ACTED, m.FIRED, m.LOADING, m.CLIMBING, m.SWUNG),
            Settable(FIGURE, unless=before_play),
        ),
        m.HIT: Settable(
            Pieces("a figure or a gun", lambda _, p: f.is_figure(p) or p.kind == "gun")
        ),
        m.FATE: Settable(FIGURE, unless=still_in_play, out_of_play=True),
        m.DUTY: Settable(SAILOR, unless=before_play),
        m.SERVES: Settable(SAILOR, unless=before_play),
        m.FIGHTS_FIRE: Settable(SAILOR, among=_fires_aboard),
        m.CLASS: "its hull goes with its class. Remove it, and add a ship of the other class",
        m.BAND: Settable(A_SHIP, check=_too_fast),
        **dict.fromkeys((m.TOP, m.PILE, m.PILE_FOR, m.ANCHOR), Settable(A_SHIP)),
        m.GRAPPLED: Settable(
            A_SHIP, among=lambda board, ship: [it for it in hulls.ships(board) if it.id != ship.id]
        ),
        m.BATTERY: Settable(of_kind("a gun", "gun"), needed=True),
        m.OPEN: Settable(Pieces("a door", _opens)),
    },
    counts=_counts,
)
