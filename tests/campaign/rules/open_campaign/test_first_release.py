"""Files and scripts that were written before the file had formulas, statuses or a club."""

import pytest

from tests.campaign.rules.open_campaign.small import Campaign


@pytest.mark.parametrize("word", ["status", "stage", "hand", "rank", "it", "me", "seat", "owner"])
def test_a_files_own_id_means_what_the_file_says(service, word):
    effects = [
        {"gain": word, "amount": "2d1"},
        {"gain": word, "on": word, "amount": 3},
        {"mark": "motto", "on": word, "value": "{seat} {odd"},
        {"roll": word},
    ]
    row = {"upto": 6, "text": "A {blank} {.", "effects": [{"gain": word}]}
    game = Campaign.of(
        service,
        seats=[{"id": "red", "name": "Red", "units": [{"id": "foot", "name": "F", "kind": word}]}],
        resources={word: {"name": "salt"}},
        fields={word: {"name": "Grit", "start": 1}},
        kinds={word: {"name": "Pikes"}},
        tables={word: {"name": "the table", "rows": [row]}},
        actions={word: {"name": "Try", "effects": effects}},
        battles={"raid": {"sides": "alone"}},
    )
    game.send("red", "do", action=word)
    marks = game.state.pieces["foot"].marks
    assert (game.state.counts["red"][word], marks[word], marks["motto"]) == (3, 4, "{seat} {odd")


def test_an_unknown_fate_is_malformed(service, http):
    game = Campaign.of(service, each_turn=[{"fight": "raid"}], battles={"raid": {"sides": "alone"}})
    game.end_orders()
    report = {"type": "report", "battle": "battle-1", "fates": {"ash": "ded"}}
    body = {"input": report, "after": game.game.seq}
    sent = http(game.tokens["umpire"]).post(f"/api/games/{game.id}/inputs", json=body)
    assert (sent.status_code, sent.json()["detail"][-20:]) == (400, "Did you mean 'dead'?")
