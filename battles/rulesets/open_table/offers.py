"""Every seat is always asked, the umpire too."""

from battles.engine import (
    UMPIRE,
    Choice,
    Input,
    Limit,
    Offer,
    Piece,
    among,
    capital,
    choice,
    menu,
    offer,
    rule,
    spoken,
)
from battles.engine.schema.types import NOBODY
from battles.rulesets.open_table import inputs as i
from battles.rulesets.open_table import pieces as p
from battles.rulesets.open_table.hiding import may_hide, secret_marks
from battles.rulesets.open_table.marks import FROM_DECK
from battles.rulesets.open_table.pieces import OpenBoard, OpenTable
from battles.rulesets.open_table.scenario import LAST_SCORES, SET_UP
from battles.rulesets.open_table.scoring import counters
from battles.rulesets.open_table.sequence import coming, steps

_ASKING = {SET_UP: "Set up the table.", LAST_SCORES: "Add up the scores, and finish."}
_NO_PIECE: dict[type[Input], str] = {
    i.Move: "You have no piece to move. Place one first.",
    i.Lose: "You have no piece with figures to lose.",
    i.Remove: "You have no piece to remove.",
    i.Hide: "You have no piece that can be hidden.",
    i.Reveal: "You have nothing hidden.",
}


@menu(
    i.NextPhase,
    i.Finish,
    also=(
        i.Move, i.Lose, i.Mark, i.Remove, i.Hide, i.Reveal, i.Place, i.RollDice, i.RollOn, i.Draw,
        i.Shuffle, i.Score, i.Tally, i.Say,
    ),
)  # fmt: skip
def table_offers(board: OpenBoard, seat: str) -> list[Offer]:
    """The game waits only to be moved on or finished, and anything else may be sent meanwhile."""
    return [*_piece_offers(board, seat), *_chance_offers(board), *_game_offers(board, seat)]


@rule("open.turn")
def advance(t: OpenTable) -> None:
    text = _ASKING.get(t.phase, "Record what happens.")
    for seat in (*_in_order(t), UMPIRE):
        t.ask(seat, text, table_offers)


def _in_order(board: OpenBoard) -> list[str]:
    """Whoever's phase it is comes first. In a phase of everybody's, the seats take turns to."""
    seats, turn = board.seats, steps(board)
    if board.active in seats:
        first = seats.index(board.active)
    else:
        step = turn.index((board.phase, "")) if (board.phase, "") in turn else 0
        first = (board.round + step) % len(seats)
    return [*seats[first:], *seats[:first]]


def _piece_offers(board: OpenBoard, seat: str) -> list[Offer]:
    def listing(piece: Piece, **fields: Limit) -> Choice:
        notes = (board.name(piece.side), "hidden" if p.is_secret(board, piece) else "")
        return choice(piece, ", ".join(filter(None, notes)), **fields)

    known = p.in_reach(board, seat)
    known.sort(key=lambda piece: (piece.group == "terrain", piece.side != seat))
    pieces = [piece for piece in known if not piece[FROM_DECK]]
    secrets = [k for k in known if p.is_secret(board, k) or secret_marks(board, seat, k)]
    with_pieces: list[tuple[type[Input], str, list[Choice]]] = [
        (i.Move, "Move", [listing(k, path=Limit(piece=k.id)) for k in pieces]),
        (i.Lose, "Take casualties", [listing(k) for k in pieces if p.has_figures(k)]),
        (i.Mark, "Mark", [*map(listing, pieces), Choice(board.game.id, "The whole game")]),
        (i.Remove, "Remove", [listing(k, **_fate_asked(k)) for k in known]),
        (i.Hide, "Hide", [listing(k) for k in pieces if may_hide(board, seat, k)]),
        (i.Reveal, "Reveal", [listing(k) for k in secrets]),
    ]
    whole = Limit(area=board.scenario.whole_table)
    return [
        *(
            offer(kind, label, piece=among(options), barred="" if options else _NO_PIECE[kind])
            for kind, label, options in with_pieces
        ),
        offer(i.Place, "Place a piece", at=whole, side=among(p.sides(board))),
    ]


def _fate_asked(piece: Piece) -> dict[str, Limit]:
    """A leader's fate matters too much to be left to a default."""
    return {"fate": Limit(least=1)} if piece.group == "leader" else {}


def _chance_offers(board: OpenBoard) -> list[Offer]:
    offers = [offer(i.RollDice, "Roll dice", dice=Limit(default="1d6"))]
    if tables := board.scenario.tables:
        options = [Choice(id, capital(table.name), table.dice) for id, table in tables.items()]
        offers.append(offer(i.RollOn, "Roll on a table", table=among(options)))
    if decks := {id: capital(deck.name) for id, deck in board.scenario.decks.items()}:
        offers += [offer(i.Draw, deck=among(decks)), offer(i.Shuffle, deck=among(decks))]
    return offers


def _game_offers(board: OpenBoard, seat: str) -> list[Offer]:
    sides = {side: capital(name) for side, name in p.sides(board).items()}
    side = among(sides, default=seat if seat in sides else None)
    anybody = among({**sides, NOBODY: "Nobody"})
    named = counters(board)
    round, phase, whose = coming(board)
    next_up = spoken(phase) if round == board.round else f"turn {round}, {spoken(phase)}"
    next_up += f" ({board.name(whose)})" if whose else ""
    over = "The last turn has been played." if phase == board.phase == LAST_SCORES else ""
    return [
        offer(i.Score, side=side),
        offer(i.Tally, "Change a counter", side=side, counter=among(named) if named else Limit()),
        offer(i.Say, "Add to the story"),
        offer(i.NextPhase, f"Next: {next_up}", barred=over),
        offer(i.Finish, "Finish the battle", winner=anybody, holds=anybody),
    ]
