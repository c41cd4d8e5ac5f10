"""Drawing cards, keeping them in a hand, and playing them."""

from collections.abc import Iterator

from battles.effects import Card
from battles.engine import (
    Choice,
    Json,
    Offer,
    Piece,
    Prompt,
    among,
    capital,
    card_kind,
    copies,
    deal,
    menu,
    offer,
    plural,
    rule,
    spoken,
)
from battles.engine.kit.decks import discard, discards
from campaign.kit.coverage import came_up
from campaign.kit.effects.queue import queue_effects
from campaign.kit.formulas.world import for_seat
from campaign.rules.open_campaign.file.scenario import CampaignBoard, CampaignTable
from campaign.rules.open_campaign.formulas.world import CampaignWorld
from campaign.rules.open_campaign.inputs import PlayCard
from campaign.rules.open_campaign.marks import CARD, FACE
from campaign.rules.open_campaign.screen import screen_of
from campaign.rules.open_campaign.stages import why_not_allowed

PLAY_CARD = "play-card"


def _face_of(board: CampaignBoard, card: Piece) -> Card | None:
    """None to a seat that may not read it, or if a house rule has taken it from its deck."""
    deck = board.scenario.decks.get(card.kind)
    return deck.cards.get(card_kind(card[FACE])) if deck else None


def _playable(board: CampaignBoard, seat: str) -> Iterator[tuple[Piece, Card]]:
    for card in board.pieces(CARD, side=seat):
        if face := _face_of(board, card):
            yield card, face


@rule("campaign.decks")
def draw(t: CampaignTable, seat: str, id: str) -> str | None:
    """Gives a copy's id, such as `fever-2`, unless every card is in somebody's hand."""
    deck, held = t.scenario.decks[id], [card[FACE] for card in t.pieces(CARD, kind=id)]
    every = copies((kind, card.name, card.copies) for kind, card in deck.cards.items())
    if not (pack := {copy: name for copy, name in every.items() if copy not in held}):
        t.note(f"Every card of the {spoken(id)} deck is in somebody's hand.")
        return None
    if deck.seen_by == "all" and not screen_of(t.scenario).has_secret_deeds:
        return deal(t, id, pack, seat)
    # What is left in the deck would tell the drawer what others have drawn.
    with t.run.shown_to([]):
        copy = deal(t, id, pack, seat)
    t.note(f"{capital(t.name(seat))} gets {pack[copy]} from the {spoken(id)} deck.")
    return copy


@rule("campaign.hands")
def keep(t: CampaignTable, seat: str, deck: str, copy: str) -> None:
    # One that is kept in secret is numbered apart, so that no gap tells of it.
    stem = f"{'' if t.run.audience is None else 'secret-'}{CARD}-{seat[:40]}"
    name = f"a card from the {spoken(deck)} deck"
    card = Piece(id=t.next_id(stem), name=name, group=CARD, kind=deck, side=seat)
    t.set(t.place(card, f"is kept by {t.name(seat)}"), FACE, copy)


@rule("campaign.hands")
def play_card(t: CampaignTable, order: PlayCard) -> None:
    own = {
        card_kind(card[FACE]): (card, face)
        for card, face in _playable(t, t.seat)
        if order.deck in (None, card.kind)
    }
    t.must_be_known("card in your hand called", order.card, own)
    t.require(not (why_not := why_not_allowed(t, PLAY_CARD)), why_not, "campaign.bars")
    card, face = own[order.card]
    told = f"is played by {t.name(t.seat)}, and is {face.name}"
    if {card.id, f"{card.id}.{FACE.name}"} & t.state.hidden.keys():
        t.remove(t.reveal(card, told))
    else:
        t.remove(card, told)
    _keep_out(t, card)
    came_up(key := f"decks.{card.kind}.cards.{order.card}")
    if face.text:
        t.note(CampaignWorld(t).consulting().text(f"{key}.text", face.text, for_seat(t.seat)))
    queue_effects(t, face.effects, t.seat, face.name)


@rule("campaign.hands")
def throw_away(t: CampaignTable, seat: str, id: str) -> None:
    if held := [card for card in t.pieces(CARD, side=seat) if card_kind(card[FACE]) == id]:
        t.remove(held[0], f"is discarded by {t.name(seat)}")
        _keep_out(t, held[0])


def _keep_out(t: CampaignTable, card: Piece) -> None:
    """It stays out if the deck was reshuffled while it was held."""
    if card[FACE] not in discards(t, card.kind):
        discard(t, card.kind, [card[FACE]])


@menu(PlayCard)
def hand_offers(board: CampaignBoard, seat: str) -> list[Offer]:
    """The form asks for the deck only where two decks have a card of the same id."""
    decks: dict[str, dict[str, str]] = {}
    faces: dict[str, Card] = {}
    for card, face in _playable(board, seat):
        faces[id := card_kind(card[FACE])] = face
        decks.setdefault(id, {})[card.kind] = capital(spoken(card.kind))
    cards = among(
        Choice(id, it.name, it.text, {"deck": among(decks[id])} if len(decks[id]) > 1 else {})
        for id, it in faces.items()
    )
    barred = why_not_allowed(board, PLAY_CARD)
    return [offer(PlayCard, "Play a card", barred=barred, card=cards, deck=among(()))]


def may(board: CampaignBoard, seat: str) -> Iterator[Prompt]:
    if count := len(list(_playable(board, seat))):
        yield hand_offers.prompt(seat, f"You hold {plural(count, 'card')}.", "campaign.hands")


def rows(board: CampaignBoard) -> list[Json]:
    """A seat sees how many cards another holds, and reads those that it may."""
    return [
        {
            "id": card.id,
            "name": face.name if face else capital(card.name),
            "side": card.side,
            "deck": card.kind,
            "text": (face and face.text) or None,
        }
        for card, face in ((card, _face_of(board, card)) for card in board.pieces(CARD))
    ]
