"""The campaign deck and the event deck, and what their cards' effects mean here."""

from collections.abc import Iterable, Mapping

from battles.engine import Piece, awaited, card_kind, copies, deal, rule
from battles.engine.kit.decks import put_back
from campaign.kit import figures
from campaign.kit.effects.host import Host
from campaign.kit.effects.queue import queue_effects
from campaign.kit.formulas.world import World, for_seat
from campaign.rules.expedition import force
from campaign.rules.expedition.force import FORCES, ExpeditionBoard, ExpeditionTable
from campaign.rules.expedition.marks import JETTY, NEXT_BATTLE
from campaign.rules.expedition.muster import BATTLES, open_battle, played
from campaign.rules.expedition.scenario import OPTIONAL, WILKINSON, Battle, DeckCard, Expedition
from campaign.rules.expedition.stores import book, draw_object, held
from campaign.rules.expedition.supplies import open_resupply
from campaign.rules.expedition.vocabulary import GROUPS, vocabulary_of


def battles_on(board: ExpeditionBoard, card: DeckCard) -> dict[str, Battle]:
    return {e.fight: board.scenario.battles[e.fight] for e in card.effects if e.fight}


def in_deck(board: ExpeditionBoard, deck: Mapping[str, DeckCard]) -> dict[str, str]:
    """A scenario is played once, and Tsetse Fly is there only with mounted units."""
    done, has_mounts = played(board), bool(force.mounted(board))
    return copies(
        (id, card.name, card.copies)
        for id, card in deck.items()
        if (has_mounts or not card.mounted)
        and not any(id in done and not b.last for id, b in battles_on(board, card).items())
    )


def is_too_soon(board: ExpeditionBoard, card: str, cards: Iterable[str]) -> bool:
    """Whether one of the deck's `cards` brings the last battle, while others must come first."""
    if not _is_last(board, card):
        return False
    deck = board.scenario.campaign_deck
    others = (card_kind(id) for id in cards if not _is_last(board, id))
    return len(played(board)) < board.scenario.options.battles_before_tembe and any(
        battles_on(board, deck[kind]) if kind in deck else kind == OPTIONAL for kind in others
    )


def _is_last(board: ExpeditionBoard, card: str) -> bool:
    face = board.scenario.campaign_deck.get(card_kind(card))
    return face is not None and any(battle.last for battle in battles_on(board, face).values())


@rule("expedition.turn")
def draw_card(t: ExpeditionTable) -> None:
    """In the short turn, one card is all that a turn brings."""
    deck = t.scenario.campaign_deck
    cards = in_deck(t, deck)
    t.begin("draw")
    card = deal(t, "campaign", cards, WILKINSON)
    if is_too_soon(t, card, cards):
        t.note(f"{cards[card]} is still too far up the river, so its card goes back.")
        put_back(t, "campaign", card)
        others = {id: name for id, name in cards.items() if not _is_last(t, id)}
        card = deal(t, "campaign", others, WILKINSON)
    play_card(t, deck[card_kind(card)])


@rule("expedition.events")
def draw_event(t: ExpeditionTable) -> None:
    if cards := in_deck(t, t.scenario.event_deck):
        card = t.scenario.event_deck[card_kind(deal(t, "event", cards, WILKINSON))]
        with t.citing("expedition.mounted" if card.mounted else t.rule):
            play_card(t, card)
    else:
        t.note("The event deck has no cards, so no event comes.")


def play_card(t: ExpeditionTable, card: DeckCard) -> None:
    if card.text:
        t.note(_World(t).text(f"the text of {card.name}", card.text, for_seat(WILKINSON)))
    if card.condition and card.condition not in (coming := t.game[NEXT_BATTLE]):
        t.set(t.game, NEXT_BATTLE, [*coming, card.condition])
    if card.resupply:
        open_resupply(t, card.resupply, at_jetty=t.game[JETTY])
    queue_effects(t, card.effects, WILKINSON, card.name)


class _World(World):
    def __init__(self, board: ExpeditionBoard) -> None:
        super().__init__(board, BATTLES, vocabulary_of(board.scenario).language)

    def played(self) -> list[str]:
        return sorted(played(self.board))


class OnTheMarch(Host[Expedition]):
    def __init__(self, board: ExpeditionBoard) -> None:
        super().__init__(board, vocabulary_of(board.scenario))

    def world(self) -> World:
        return _World(self.board)

    def held(self, seat: str, resource: str) -> int:
        return held(self.board, resource) if seat == WILKINSON else 0

    def has_room(self, seat: str, resource: str) -> bool:
        return seat == WILKINSON

    def targets(self, seat: str, on: str) -> list[Piece]:
        if on in GROUPS:
            return GROUPS[on](self.board)
        return [unit for unit in force.units(self.board) if unit.kind == on]

    def can_change(self, piece: Piece, number: str, *, gaining: bool) -> bool:
        is_a_unit = piece in force.units(self.board)
        return is_a_unit and (not gaining or figures(piece) < force.size(self.board, piece))

    def has_cards(self, deck: str) -> bool:
        if deck == "event":
            return bool(in_deck(self.board, self.board.scenario.event_deck))
        return any(known.cards for known in self.board.scenario.objects.values())

    def why_not_fought(self, seat: str, battle: str) -> str:
        if (card := self.board.scenario.battles.get(battle)) is None:
            return f"there is no battle {battle!r}"
        first = next(iter(awaited(self.board)), None)
        return f"{first.name} is still to be fought, so {card.name} is not" if first else ""

    def book(self, t: ExpeditionTable, seat: str, resource: str, change: int, why: str) -> None:
        book(t, resource, change, why)

    def change(self, t: ExpeditionTable, piece: Piece, number: str, by: int, why: str) -> None:
        if by < 0:
            force.lose_figures(t, piece, -by, why)
        else:
            FORCES.gain(t, piece, min(by, force.size(t, piece) - figures(piece)), why)

    def draw(self, t: ExpeditionTable, seat: str, deck: str) -> None:
        if deck == "event":
            draw_event(t)
        else:
            with t.citing("expedition.objects"):
                draw_object(t, "found")

    def fight(self, t: ExpeditionTable, seat: str, battle: str) -> None:
        open_battle(t, battle)
