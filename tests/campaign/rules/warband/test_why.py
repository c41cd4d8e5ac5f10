"""A figure in the warbands' standings leads to what it is made of."""

from campaign.reading.sight import Sight
from campaign.reading.why import why
from tests.driving import Driver


def test_a_win_leads_to_its_battle_and_a_rating_to_its_warriors(service):
    game = Driver.start(service, "warband/desert", options={"battles": "table"})
    game.send("umpire", "open-battle", sides=["red", "blue"])
    reported = game.send("umpire", "report", winner="red")
    for name, amount in (("red.won", 1), ("blue.won", 0), ("blue.lost", 1)):
        answer = why(Sight(game.game, "blue"), name)
        assert answer.value == amount
        assert [(c.battle, c.amount, c.seq) for c in answer.causes] == [
            ("battle-1", amount, reported)
        ]

    own = [
        p for p in game.state.pieces.values() if p.side == "red" and p.group in ("unit", "leader")
    ]
    shares = {p.name: p.number("figures", 1) * (5 + p.number("xp")) for p in own}
    answer = why(Sight(game.game, "red"), "red.rating")
    assert answer.value == sum(shares.values())
    assert all(f"{n} for {name}" in answer.text for name, n in shares.items())
    hidden = why(Sight(game.game, "blue"), "red.rating")
    assert (hidden.text, hidden.causes) == ("blank, since its sheet is secret", [])
