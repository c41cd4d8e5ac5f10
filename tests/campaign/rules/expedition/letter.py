"""An expedition whose first card leaves the umpire a task."""

from tests.driving import Driver

LETTER = {"name": "A letter", "effects": [{"task": "read it out"}]}


def with_a_letter(service):
    game = Driver.start(
        service, {"extends": "expedition/wilkinson", "event_deck": {"letter": LETTER}}
    )
    game.send("umpire", "set-dice", seat="wilkinson", real=True)
    game.send("wilkinson", "draw")
    for name in ("event", "letter"):
        game.send("wilkinson", "card", card=name)
    return game
