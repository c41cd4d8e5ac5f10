"""What each reader is told of a battle that waits. Red comes from A, and meets Blue at B."""

from datetime import date

from campaign.reading.maps import map_view
from campaign.reading.owing import owed
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.store.metadata import battle_id
from tests.campaign.rules.open_campaign.marching.valley import STANCES, seat, war


def met(**keys):
    return war(seat("red", van="a"), seat("blue", foe="b"), sight=1, **keys).turn(van="b")


def test_a_player_is_told_what_can_be_done_about_it():
    game = met(wait=True)
    [debt] = (it for it in owed(Sight(game.game, "red"), date(2030, 1, 1)) if "red" in it.seats)
    assert debt.text == (
        "The battle at B is to be played against Blue."
        " Fight it and enter its result, or ask to settle it."
    )


def test_its_name_has_no_capital_in_the_middle_of_a_sentence():
    game = met(wait=True)
    assert "Van is engaged in the battle at B." in game.heard("umpire")
    assert game.state.prompts[0].text.startswith("Fight the battle at B")


def test_only_an_umpire_who_sees_everything_has_a_preview_of_the_retreat():
    def told(preview):
        return " ".join(line.text for line in preview.story)

    seen = met().preview("report", winner="blue")
    assert ("Van retreats to A." in told(seen), seen.stops_at) == (True, "")
    blind = met(umpire_plays=True).preview("report", winner="blue")
    assert (blind.story, blind.changes) == ([], [])
    game = met(file={"options": {"results": "rival"}})
    game.send("red", "submit", input={"type": "report", "winner": "blue"})
    players = game.preview("confirm", seat="blue")
    assert players.stops_at == "What follows depends on a secret."
    assert "retreats" not in told(players)


def test_a_battle_on_a_link_has_both_its_ends():
    game = war(seat("red", van="a"), seat("blue", foe="b")).turn(van="b", foe="a")
    row = game.row("battles", "battle-1")
    assert (row["place"], row["other_end"]) == ("a", "b")


def test_an_orders_form_names_the_stance_that_the_army_would_have():
    game = war(seat("red", van={"place": "a", "stance": "hold"}), stances=STANCES)
    forms = {f.type: f for p in view(Sight(game.game, "red")).prompts for f in p.offers}
    blanks = [forms[it].fields[0].choices[0].fields["stance"].blank for it in ("halt", "march")]
    assert blanks == ["As it is: Hold", "The usual: Attack"]


def test_its_table_keeps_the_seats_order_and_tells_whoever_closes_first_who_is_awaited():
    game = met(file={"options": {"results": "rival"}})
    game.send("red", "play")
    service, table = game.service, battle_id(game.id, 1)
    assert list(service.game(table).state().seats) == ["red", "blue"]
    service.act(table, "red", {"type": "finish", "winner": "blue"})
    service.act(table, "red", {"type": "close"})
    told = [prompt.text for prompt in view(Sight(service.game(table), "red")).prompts]
    assert "Red would close the battle as a win for Blue, and waits for Blue to agree." in told
    service.act(table, "blue", {"type": "close"})
    assert game.places("red")["van"] == "a"
    report = [it.text for turn in map_view(Sight(game.game, "red")).reports for it in turn.story]
    assert "The battle at B is won by Blue." in report
    assert "The battle is over." in game.told
    assert "The battle is over." not in report
