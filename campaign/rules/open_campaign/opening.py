"""A campaign that was under way before its log began."""

from collections.abc import Iterator

from battles.engine import Limit, Malformed, among, capital, if_unknown, mistake, spoken
from battles.engine.kit.decks import discard
from campaign.kit.opening import EARLIER, card_ids, card_slips
from campaign.rules.open_campaign.file.scenario import WINS, CampaignTable, OpenCampaign, Opening
from campaign.rules.open_campaign.forces import OWN_MARKS

# The game's own values have these names.
NOT_MARKS = (*OWN_MARKS, "turn", "phase", "winners", "counters")


def take_up(t: CampaignTable, opening: Opening) -> None:
    t.note(f"The log takes up the campaign in {t.state.round_name} {opening.turn}.")
    for seat in t.seats:
        if wins := opening.wins.get(seat):
            t.count(seat, WINS, wins, EARLIER)
        if points := opening.points.get(seat):
            t.score(seat, points, EARLIER)
    for deck, cards in opening.drawn.items():
        discard(t, deck, card_ids(cards))
    for mark, value in opening.marks.items():
        t.mark(t.game, mark, value)


def opening_slips(file: OpenCampaign) -> Iterator[Malformed]:
    if (opening := file.opening) is None:
        return
    if opening.turn > file.options.turns and not file.stages:
        problem = f"the last turn is {file.options.turns}. Raise options.turns"
        yield mistake("opening.turn", problem)
    for name, table in (("wins", opening.wins), ("points", opening.points)):
        for seat in table:
            yield from if_unknown(f"opening.{name}.{seat}", "seat", seat, _seats(file))
    for id, cards in opening.drawn.items():
        yield from if_unknown(key := f"opening.drawn.{id}", "deck", id, file.decks)
        if id in file.decks:
            yield from card_slips({key: cards}, file.decks[id].cards)
    for mark in opening.marks:
        if mark in NOT_MARKS:
            yield mistake(f"opening.marks.{mark}", f"a mark cannot be called {mark!r}")


def opening_form(file: OpenCampaign) -> dict[str, Limit]:
    cards = {id: card.name for deck in file.decks.values() for id, card in deck.cards.items()}
    drawn = among({id: capital(spoken(id)) for id in file.decks}, value=among(cards))
    seats = among(_seats(file))
    opening = {"wins": seats, "points": seats, "drawn": drawn}
    start = among({id: capital(thing.name) for id, thing in file.shown_goods.items()})
    return {"opening": Limit(fields=opening), "seats": Limit(fields={"start": start})}


def _seats(file: OpenCampaign) -> dict[str, str]:
    return {seat.id: capital(seat.name) for seat in file.seats}
