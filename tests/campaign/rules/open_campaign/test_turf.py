"""Each step of a gang league, in `open/turf`. The values are worked out by hand from its file."""

import pytest

from tests.campaign.rules.open_campaign.examples import uncorrected

DEALT = {
    "eels": ["ferry", "toll-bridge", "mudflats"],
    "rooks": ["boatyard", "coal-wharf", "ropewalk"],
    "wicks": ["lock-gates", "bell-tower", "pump-house"],
}


@pytest.fixture
def game():
    with uncorrected("open/turf", *DEALT) as game:
        for seat, turf in DEALT.items():
            for id in turf:
                game.send(seat, "card", card=id)
        yield game


def brawl(game, stake="toll-bridge", *, winner="eels", loser="rooks", hurt=(), contacts=11, **more):
    """The winner rolls 70 coin. The loser is `hurt`, and if so has all its dice yet to roll."""
    game.send(winner, "challenge", rival=loser, stake=stake)
    game.send(loser, "accept")
    game.enter(winner, loser, winner=winner, losses=dict.fromkeys(hurt, 1), **more)
    game.roll(winner, 34, contacts)
    if not hurt:
        game.roll(loser, 11)


def injure(game, *rolls):
    brawl(game, hurt=["rooks-daw"])
    game.roll("rooks", *rolls)


def owners(game):
    return {row["id"]: row["side"] for row in game.sheet("holdings") if row["side"]}


def captor(game, id):
    return game.state.pieces[id].marks.get("_captor")


def earned(piece, xp):
    return [{"piece": piece, "field": "xp", "amount": xp}]


def test_01_a_gang_is_founded_on_a_budget(game):
    assert [row["wealth"] for row in game.sheet("standings")] == [500, 500, 500]
    game.send("umpire", "add-seat", name="Crabs")
    game.send("crabs", "hire", kind="boss", name="Nip")
    game.send("crabs", "buy", thing="pistol")
    (nip,) = [row["id"] for row in game.sheet("roster") if row["name"] == "Nip"]
    game.send("crabs", "equip", piece=nip, thing="pistol")
    assert game.cells("roster", nip, "aim", "brawn", "worth") == (4, 4, 120 + 30)
    for kind in ("champion", "champion", "champion", "hand", "hand"):
        game.send("crabs", "hire", kind=kind)
    assert game["crabs.coin"] == 500 - 150 - 3 * 80 - 2 * 45
    game.refuses("coin", "crabs", "hire", kind="youngster")


def test_02_three_unique_territories_are_dealt_for_each_gang(game):
    dealt = [id for turf in DEALT.values() for id in turf]
    assert sorted(row["id"] for row in game.sheet("holdings")) == sorted(dealt)
    assert owners(game) == {}


def test_03_three_rounds_of_grabbing_one_of_rest_and_three_of_taking(game):
    stages = []
    while not game.state.over:
        stages.append(game.ruleset.extras.stage(game.ruleset.board(game.state)))
        if stages[-1] == "The Lull":
            game.refuses("The Lull", "eels", "challenge", rival="rooks", stake="ferry")
        game.close_rounds()
    assert stages == ["The Grab"] * 3 + ["The Lull"] + ["The War"] * 3


def test_04_a_round_closes_whatever_is_unplayed(game):
    game.send("eels", "challenge", rival="rooks", stake="ferry")
    game.send("rooks", "accept")
    game.close_rounds()
    assert game.state.round == 2
    game.enter("eels", "rooks", winner="eels")
    assert owners(game) == {"ferry": "eels"}


def test_05_a_gang_has_one_challenge_a_round(game):
    game.send("eels", "challenge", rival="rooks", stake="ferry")
    game.refuses("made your challenge", "eels", "challenge", rival="wicks", stake="mudflats")
    game.refuses("name the turf", "eels", "played", rival="wicks", winner="eels")
    game.close_rounds()
    game.send("eels", "challenge", rival="wicks", stake="mudflats")
    assert len(game.sheet("proposals")) == 2


def test_06_the_stake_is_unclaimed_at_first_and_later_the_rivals(game):
    brawl(game)
    game.refuses("name the turf", "rooks", "challenge", rival="eels")
    game.refuses("nobody holds", "rooks", "challenge", rival="eels", stake="toll-bridge")
    game.close_rounds(4)
    game.refuses("your rival's turf", "rooks", "challenge", rival="eels", stake="ferry")
    brawl(game, winner="rooks", loser="eels")
    assert owners(game) == {"toll-bridge": "rooks"}


def test_07_a_rival_who_declines_forfeits_the_stake(game):
    game.send("eels", "challenge", rival="rooks", stake="ropewalk")
    game.send("rooks", "turn-down")
    assert owners(game) == {"ropewalk": "eels"}


def test_07_a_stake_that_a_third_gang_has_won_since_is_not_forfeited(game):
    for seat in ("eels", "wicks"):
        game.send(seat, "challenge", rival="rooks", stake="ferry")
    for row in game.sheet("proposals"):
        game.send("rooks", "turn-down", proposal=row["id"])
    assert owners(game) == {"ferry": "eels"}


def test_08_a_gang_that_has_fought_trades_and_challenges_again_at_once(game):
    brawl(game, hurt=["rooks-daw"])
    game.send("eels", "buy", thing="pistol")
    game.send("eels", "challenge", rival="wicks", stake="ferry")
    assert (game.state.round, game["eels.pistol"], len(game.sheet("proposals"))) == (1, 1, 1)


def test_09_an_absent_gang_is_passed_over(game):
    brawl(game)
    game.send("eels", "away")
    game.refuses("away", "rooks", "challenge", rival="eels", stake="ferry")
    game.close_rounds()
    assert (game.state.round, game["eels.coin"]) == (2, 185 + 70)


def test_10_a_late_gang_joins_and_catches_up(game):
    game.close_rounds(4)
    game.send("umpire", "add-seat", name="Crabs")
    assert game["crabs.coin"] == 500 + 4 * 30
    assert (len(game.sheet("holdings")), list(owners(game).values())) == (12, ["crabs"])


def test_11_a_fighter_in_recovery_misses_one_battle(game):
    injure(game, [32], 11)
    brawl(game, "coal-wharf")
    assert (game["rooks-daw.xp"], game["rooks-pica.xp"]) == (1, 2)
    brawl(game, "ropewalk", without=["eels-tench", "eels-sprat", "rooks-pica", "rooks-fledge"])
    assert game["rooks-daw.xp"] == 2


def test_12_each_fighter_earns_experience(game):
    brawl(game, earned=earned("eels-marl", 2))
    assert [game[f"{id}.xp"] for id in ("eels-marl", "eels-sprat", "rooks-daw")] == [3, 1, 1]


def test_13_each_casualty_rolls_d66_which_may_change_a_stat(game):
    brawl(game, hurt=["rooks-corvin", "rooks-daw", "rooks-pica"])
    game.roll("rooks", [45], [52], [31])
    stats = [
        game.cells("roster", f"rooks-{id}", "aim", "brawn") for id in ("corvin", "daw", "pica")
    ]
    assert stats == [(3, 4), (3, 2), (3, 3)]


@pytest.mark.parametrize(
    ("answer", "coin", "lives"), [("pay", 150, True), ("do-not-pay", 240, False)]
)
def test_14_a_critical_injury_kills_unless_the_doctor_is_paid(game, answer, coin, lives):
    injure(game, [63], 45)
    game.send("rooks", "choose", option=answer)
    assert (game["rooks.coin"], "rooks-daw" in game.state.pieces) == (coin, lives)


def test_15_a_captive_is_ransomed(game):
    injure(game, [55], 11)
    assert captor(game, "rooks-daw") == "eels"
    game.send("rooks", "do", action="ransom", picks={"captive": "rooks-daw"})
    assert (game["rooks.coin"], game["eels.coin"]) == (240 - 75 // 2, 255 + 75 // 2)
    assert captor(game, "rooks-daw") is None


def test_15_a_captive_is_rescued(game):
    game.refuses("for a captive", "rooks", "challenge", rival="eels", kind="rescue")
    injure(game, [55], 11)
    assert captor(game, "rooks-daw") == "eels"
    game.send("rooks", "challenge", rival="eels", kind="rescue")
    game.send("eels", "accept")
    game.enter("rooks", "eels", winner="rooks")
    assert (captor(game, "rooks-daw"), game["rooks.renown"]) == (None, 1)


def test_16_the_winner_takes_the_stake(game):
    brawl(game)
    assert owners(game) == {"toll-bridge": "eels"}


def test_17_the_scenario_pays_coin_and_renown(game):
    brawl(game)
    assert (game["eels.coin"], game["eels.renown"], game["rooks.coin"]) == (255, 1, 240)
    # The Rooks rate 280 to the Eels' 315, so theirs is an underdog's win.
    brawl(game, "ropewalk", winner="rooks", loser="eels")
    assert game["rooks.renown"] == 2


def test_18_turf_gives_income_recruits_or_gear(game):
    for seat, stake in {"eels": "ferry", "rooks": "mudflats", "wicks": "boatyard"}.items():
        rival = "rooks" if seat == "eels" else "eels"
        game.send(seat, "challenge", rival=rival, stake=stake)
        game.send(rival, "turn-down")
    game.close_rounds()
    game.roll("eels", 5)
    game.roll("rooks", 4)
    assert (game["eels.coin"], game["rooks.figures"], game["wicks.boathook"]) == (235, 5, 1)


def test_19_a_gang_buys_equips_and_hires(game):
    game.send("eels", "buy", thing="boathook")
    game.send("eels", "equip", piece="eels-tench", thing="boathook")
    game.send("eels", "hire", kind="hand")
    assert (game["eels.coin"], game["eels-tench.gear"]) == (185 - 15 - 45, ["boathook"])
    assert game["eels.figures"] == 5


def test_20_a_roll_decides_which_rare_things_are_on_sale(game):
    game.refuses("contacts of 8", "eels", "buy", thing="harpoon")
    brawl(game, contacts=45)
    game.refuses("contacts of 10", "eels", "buy", thing="diving-suit")
    game.send("eels", "buy", thing="harpoon")
    assert game["eels.coin"] == 255 - 70


def test_21_heroes_buy_advances_at_rising_prices_and_the_rest_roll(game):
    brawl(game, earned=earned("eels-marl", 11) + earned("eels-tench", 3))
    game.roll("eels", 56)
    assert game.cells("roster", "eels-tench", "aim", "brawn", "xp") == (4, 4, 1)
    aim = {"action": "train", "picks": {"hero": "eels-marl", "advance": "aim"}}
    game.send("eels", "do", **aim)
    game.send("eels", "do", **aim)
    assert game.cells("roster", "eels-marl", "aim", "xp") == (6, 12 - 3 - 4)
    game.refuses("no better", "eels", "do", **aim)


def test_22_rating_and_wealth_are_sums_over_the_roster(game):
    brawl(game, earned=earned("eels-tench", 2))
    game.roll("eels", 11)
    rating = (120 + 30) + (80 + 15) + (45 + 10) + 25
    assert game.cells("standings", "eels", "rating", "wealth") == (rating, rating + 255)


def test_23_the_lull_heals_frees_promotes_and_pays(game):
    brawl(game, hurt=["rooks-daw", "rooks-pica"], earned=earned("eels-sprat", 14))
    game.roll("eels", 11, 11, 11, 44, 44)
    game.roll("rooks", [32], [55], 11)
    game.close_rounds(2)
    facts = ("rooks-daw.recovering", "rooks.coin")
    assert [captor(game, "rooks-pica"), *(game[name] for name in facts)] == ["eels", 1, 240]
    game.close_rounds()
    assert [captor(game, "rooks-pica"), *(game[name] for name in facts)] == [None, None, 240 + 150]
    kinds = [game.state.pieces[id].kind for id in ("eels-sprat", "rooks-fledge")]
    assert kinds == ["champion", "youngster"]


def test_24_five_awards_end_it(game):
    brawl(game, "bell-tower", earned=earned("rooks-pica", 2))
    game.roll("rooks", 11)
    for stake in ("toll-bridge", "lock-gates"):
        game.send("wicks", "challenge", rival="rooks", stake=stake)
        game.send("rooks", "turn-down")
        game.close_rounds()
    game.close_rounds(5)
    assert {row["id"]: (row["winners"], row["best"]) for row in game.sheet("awards")} == {
        "landlord": (["wicks"], 2),
        "magnate": (["wicks"], 500 + 150 + 6 * 40 + 5 * 40),
        "legend": (["eels"], 1 + 6),
        "brawler": (["eels", "rooks"], 1),
        "mentor": (["rooks"], 1),
    }
    assert game.state.winners == ["wicks"]
    assert game.verifies()
