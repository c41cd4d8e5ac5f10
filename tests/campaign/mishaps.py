"""Amendments that once damaged a campaign, as `fixtures/released/format-1-damaged/` shows."""

from campaign.battle_reports import Mending
from campaign.store.metadata import battle_id
from tests.campaign.rules.expedition.club import CLUB, VILLAGE
from tests.campaign.rules.warband.desert import stored
from tests.campaign.starter import STARTER, close
from tests.driving import Driver

SIDES = ["red", "blue"]


def table(campaign, number):
    return Driver(campaign.service, battle_id(campaign.id, number))


def mend(battle, order):
    """Send an input to a closed battle, with a 1 for each die that its campaign then needs."""
    service, dice = battle.service, []
    while needs := service.preview(battle.id, "umpire", order, Mending(dice=dice)).campaign.needs:
        dice.append([1] * needs.dice.count)
    service.act(battle.id, "umpire", order, mending=Mending(dice=dice))


def drop_a_purchase_before_a_battle(service):
    war = Driver.start(service, STARTER, "border")
    bought = war.send("red", "buy", thing="medicine")
    war.send("red", "do", action="raid")
    war.send("red", "done")
    war.send("blue", "done")
    war.send("umpire", "play")
    table(war, 1).send("umpire", "note", text="The first move")
    war.power("amend", seq=bought, drop=True)
    return war


def take_the_first_battle_off_the_engine(service):
    """Red wins the first battle's game, and blue the second's."""
    desert = stored(service, battles="engine")
    first = desert.send("umpire", "open-battle", sides=SIDES)
    close(table(desert, 1), "red")
    desert.send("umpire", "open-battle", sides=SIDES)
    order = {"type": "open-battle", "sides": SIDES, "played": "table"}
    desert.power("amend", seq=first, input=order)
    close(table(desert, 2), "blue")
    return desert


def three_warbands(service):
    players = [{"seat": id, "name": id.title()} for id in (*SIDES, "green")]
    warband = {"warriors": [{"kind": "captain"}, {"kind": "warrior", "number": 2}]}
    scenario = {"extends": "warband/desert", "warbands": players}
    scenario["private"] = {player["seat"]: warband for player in players}
    return Driver.start(service, scenario, options={"battles": "engine", "players": 3})


def change_a_battles_sides(service, **settlement):
    desert = three_warbands(service)
    opened = desert.send("umpire", "open-battle", sides=SIDES)
    order = {"type": "open-battle", "sides": ["red", "green"]}
    desert.power("amend", seq=opened, input=order, **settlement)
    return desert


def fight(club, card, **result):
    club.send("wilkinson", "draw")
    club.send("wilkinson", "card", card=card)
    roll_ones(club)
    report = club.send("umpire", "report", **result)
    roll_ones(club)
    return report


def roll_ones(club):
    while paused := club.state.paused:
        club.send("umpire", "roll", faces=[1] * paused.question.dice.count)


def capture_porters_before_some_were_drafted(service):
    """The club has three units of porters. Four Sikhs become the fourth, and are lost."""
    club = Driver.start(service, {**CLUB, "real_dice": ["wilkinson"]})
    won = {"winner": "wilkinson", "holds": "wilkinson"}
    report = fight(club, VILLAGE, **won)
    club.send("wilkinson", "draft-porters", unit="sikhs")
    club.power("correct", set={"porters-4.in_play": False})
    order = {"type": "report", **won, "tallies": {"baggage-captured": 1}}
    club.power("amend", seq=report, input=order, dice=[[1], "food", "food"])
    return club
