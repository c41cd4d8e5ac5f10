"""Decks and bags. A card drawn in secret is a secret piece, until it is played or discarded."""

from collections import Counter
from contextlib import nullcontext

from battles.engine import UMPIRE, Piece, capital, card_kind, copies, rule
from battles.engine.kit.decks import discard, discards
from battles.engine.log.inputs import RollForMe
from battles.rulesets.open_table import pieces as p
from battles.rulesets.open_table.inputs import Draw, Shuffle
from battles.rulesets.open_table.marks import CARD_TEXT, FROM_DECK
from battles.rulesets.open_table.pieces import OpenBoard, OpenTable
from battles.rulesets.open_table.scenario import Deck


def _deck(t: OpenTable, id: str) -> Deck:
    t.must_be_known("deck or bag", id, t.scenario.decks)
    return t.scenario.decks[id]


def _unseen(board: OpenBoard, id: str) -> list[Piece]:
    """The cards in hands, and those discarded face down."""
    return [card for card in board.ever() if card[FROM_DECK] == id]


def left_in(board: OpenBoard, id: str, seat: str = UMPIRE) -> dict[str, str]:
    """The cards that could come next, so far as a seat can tell."""
    deck = board.scenario.decks[id]
    known = [card.kind for card in _unseen(board, id) if board.sees(seat, card.id)]
    out = Counter([] if deck.returns else [*discards(board, id), *known])
    return copies((kind, card.name, card.copies - out[kind]) for kind, card in deck.cards.items())


@rule("open.decks")
def draw(t: OpenTable, order: Draw) -> None:
    deck, who = _deck(t, order.deck), capital(t.name(t.seat))
    if not (cards := left_in(t, order.deck)):
        shuffle(t, Shuffle(order.deck))
        cards = left_in(t, order.deck)
    if not cards:
        t.refuse(f"there is nothing left in {deck.name}.")
    # A list of what is left, or a card's place in it, would tell what is in other hands.
    veiled = order.hidden or bool(_unseen(t, order.deck))
    typed = t.seat in t.scenario.real_dice and not isinstance(t.run.answer, RollForMe)
    if typed:
        cards = left_in(t, order.deck, t.seat)
    shown_to = [t.seat] if typed else []
    with t.secretly(*shown_to) if veiled else nullcontext():
        kind = card_kind(t.draw(deck.name, cards, t.seat))
    card = deck.cards[kind]
    if order.hidden:
        t.note(f"{who} draws from {deck.name} in secret.")
        marks = FROM_DECK.of(order.deck) | CARD_TEXT.of(card.text or None)
        id = p.secret_id(t, "card")
        held = Piece(id=id, name=card.name, group="object", kind=kind, holder=t.seat, marks=marks)
        with t.secretly(t.seat):
            t.place(held, f"goes into the hand of {t.name(t.seat)}. {card.text}".strip())
        return
    if veiled:
        t.note(f"{who} draws from {deck.name}: {card.name}.")
    _discard(t, order.deck, kind, card.text)


@rule("open.decks")
def play_card(t: OpenTable, card: Piece) -> None:
    t.reveal(card, f"is played by {t.name(card.holder)}")
    t.remove(t.set(card, FROM_DECK, None))
    _discard(t, card[FROM_DECK], card.kind, str(card[CARD_TEXT]))


def _discard(t: OpenTable, deck: str, kind: str, text: str) -> None:
    if text:
        t.note(text)
    if deck in t.scenario.decks and not t.scenario.decks[deck].returns:
        discard(t, deck, [kind])


@rule("open.decks")
def shuffle(t: OpenTable, order: Shuffle) -> None:
    t.note(f"{capital(_deck(t, order.deck).name)} is shuffled.")
    t.mark(t.game, f"_discards.{order.deck}", None)
    for card in _unseen(t, order.deck):
        if not t.find(card.id):
            t.set(card, FROM_DECK, None)
