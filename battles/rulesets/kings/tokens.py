"""A hidden feature: it lies under one of some tokens, and neither side knows which."""

from battles.engine import UMPIRE, Piece, gap, rule
from battles.rulesets.kings.hidden import in_hiding, markers
from battles.rulesets.kings.pieces import KingsTable, is_fighting


@rule("kings.hidden-feature")
def mark_a_token(t: KingsTable) -> None:
    tokens = markers(t, "token")
    with t.secretly():
        marked = t.draw("the tokens", tokens, UMPIRE)
        for token in tokens:
            t.mark(token, "marked", token.id == marked)
    t.mark(t.game, "_marked", True, "One of the tokens is marked, and neither side knows which")


@rule("kings.hidden-feature")
def turn_up_tokens(t: KingsTable, unit: Piece) -> None:
    contact = t.scenario.distances.contact
    for token in markers(t, "token"):
        if not (t.find(token.id) and is_fighting(t, unit) and gap(unit, token) <= contact):
            continue
        marked = token.has("marked")
        finding = "holds the marked token" if marked else "is empty"
        t.reveal(token, f"is searched by {unit.name}, and {finding}")
        for spent in markers(t, "token") if marked else [token]:
            t.remove(spent)
        for person in in_hiding(t, "leader") if marked else []:
            t.move(t.mark(person, "hidden", None), token.place, "is found")
