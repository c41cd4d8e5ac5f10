"""A preview warns of what an input would lose or leave owing."""

from campaign.bots.autoplay import autoplay
from tests.campaign.club.league import League
from tests.campaign.rules.expedition.club import CLUB, FED, NOTHING
from tests.campaign.rules.open_campaign.small import Campaign
from tests.campaign.rules.warband.desert import BRUN, stored
from tests.driving import Driver


def cautions(game, seat, type, /, **fields):
    return game.service.preview(game.id, seat, {"type": type, **fields}).cautions


def test_breaking_camp_warns_of_an_advance_and_of_thirst(service):
    game = stored(service)
    assert cautions(game, "red", "break-camp") == []
    game.power("correct", set={"red.water": 4, f"{BRUN}.owed": ["skill"]})
    advance = "Brun has an advance to pick, and will fight without it."
    # A captain, a champion and three spearmen drink one each.
    thirst = "There is 4 water, and the next battle needs 5."
    assert cautions(game, "red", "break-camp") == [advance, thirst]
    picked = [{"warrior": BRUN, "skill": "Dodge"}]
    assert cautions(game, "red", "break-camp", skills=picked) == [thirst]
    acting = {"seat": "red", "input": {"type": "break-camp"}}
    assert cautions(game, "umpire", "act-for", **acting) == [advance, thirst]
    assert cautions(game, "blue", "break-camp") == []


def test_mustering_anew_names_the_warriors_who_would_go(service):
    warriors = [{"kind": "captain"}, {"kind": "warrior", "number": 2}]
    [going] = cautions(Driver.start(service, "warband/desert"), "red", "muster", warriors=warriors)
    assert going.startswith("The new warband takes the place of") and "Claus" in going


def test_ending_a_battles_turn_names_the_units_with_no_order(service):
    game = Driver.start(service, "kings/the-wasimba-village")
    for _ in autoplay(service, game.id):
        if "end-turn" in (prompt := game.state.prompts[0]).types:
            break
    first = next(
        p for p in game.state.pieces.values() if (p.side, p.group) == (prompt.seat, "unit")
    )
    [idle] = cautions(game, prompt.seat, "end-turn")
    assert idle.startswith("No order has been given to") and first.name in idle


def test_ending_a_warbands_round_names_those_who_have_not_fought(service):
    game = stored(service, rounds=1)
    ending, idle = cautions(game, "umpire", "end-round")
    assert ending == "This ends the campaign."
    assert idle.endswith("will not have fought in this round.")
    assert all(game.state.name(seat).lower() in idle.lower() for seat in ("red", "blue"))


def test_done_warns_of_the_next_upkeep_and_moving_on_of_who_is_cut_short(service):
    game = Campaign.of(service, resources={"gold": {"upkeep": 2}})
    # Red began with 10 and blue with 3, and each has paid once.
    assert cautions(game, "red", "done") == []
    assert cautions(game, "blue", "done") == ["Blue will be 1 short of gold next turn."]
    game.send("red", "done")
    assert cautions(game, "umpire", "close-round") == ["Blue will give no more orders this turn."]


def test_closing_retiring_and_ending_name_the_battles_that_are_left(service):
    league = League.of(service, seats=4)
    assert cautions(league, "umpire", "close-round") == []
    league.arrange("ants", "bees")
    league.send("cats", "played", rival="dogs", winner="cats")
    league.umpire("add-holding", name="The Ferry", owner="ants")
    late, sent = cautions(league, "umpire", "close-round")
    assert late.startswith("There is no result yet for Ants v Bees. ")
    assert sent.startswith("What was sent in for Cats v Dogs waits to be confirmed")
    league.send("dogs", "dispute", reason="We won")
    _, sent = cautions(league, "umpire", "close-round")
    assert sent.startswith("What was sent in for Cats v Dogs waits for the umpire")
    left = [
        "There is no result for Ants v Bees.",
        "What was sent in for Cats v Dogs is not settled, and will not count.",
    ]
    assert cautions(league, "umpire", "close-round", last=True)[1:] == left
    assert cautions(league, "umpire", "end-game", reason="Spring")[1:] == left
    holding, battle, _ = cautions(league, "ants", "retire-seat", reason="Moving house")
    assert holding.startswith("Ants would give up") and "The Ferry" in holding
    assert battle == "Ants v Bees would be called off."
    league.power("end-game")
    assert cautions(league, "umpire", "close") == left


def test_marching_warns_of_levies_that_cannot_be_paid_and_of_empty_stores(service):
    stores = NOTHING | FED | {"food": 1, "ammunition": 0, "beads": 3}
    game = Driver.start(service, CLUB | {"stores": stores}, options={"real_dice": ["wilkinson"]})
    assert cautions(game, "wilkinson", "draw") == ["There is no food for next turn."]
    game.send("wilkinson", "hire-levies", units=2)
    game.power("correct", set={"levies-1.paid": False, "levies-2.paid": False})
    game.send("wilkinson", "draw")
    game.send("wilkinson", "card", card="reverend-jenkins-mission")
    # One hongo is left, which pays one unit.
    no_shot = "There is no ammunition for this battle."
    unpaid = "Levies 2 cannot be paid, and will go home."
    assert cautions(game, "wilkinson", "march") == [unpaid, no_shot]
    assert cautions(game, "wilkinson", "march", unpaid=["levies-1"]) == [no_shot]
