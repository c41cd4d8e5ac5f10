"""While one seat owes a die, the others play on."""

from collections import defaultdict
from random import Random

import pytest

from battles.engine.log.events import Drew, Rolled
from battles.engine.play.catalogue import merged
from battles.engine.play.settable import THE_GAME, Settable
from battles.engine.schema.errors import AgainstTheRules, Refused
from campaign.rules.open_campaign.umpiring.corrections import CORRECTIONS
from campaign.service import Service
from tests.campaign.rules.open_campaign.small import FILE, GREEN, Campaign
from tests.sampling import sampled

GREY = {"id": "grey", "name": "Grey", "units": [{"id": "band", "name": "Band", "figures": 9}]}
SEATS = [*FILE["seats"], GREEN, GREY]
D6_GOLD = [{"gain": "gold", "amount": "d6"}]
CLUB = {
    "seats": SEATS,
    "actions": {
        "dig": {"name": "Dig", "times": 9, "effects": D6_GOLD},
        "hunt": {"name": "Hunt", "effects": [{"fight": "hunt"}]},
    },
    "battles": {"hunt": {"name": "The Hunt", "sides": "alone"}},
}


def owed(game):
    return [(prompt.seat, prompt.types[0]) for prompt in game.state.prompts]


def gold(game):
    return [game[f"{seat}.gold"] for seat in ("red", "blue")]


def raid(game, seat, rival):
    game.send(seat, "do", action="raid")
    game.send(seat, "choose", option=rival)


@pytest.mark.rule("campaign.turn")
def test_others_give_their_orders_during_a_seats_upkeep(campaign):
    game = campaign(resources={"gold": {"income": "d6"}}, real_dice=["red", "blue"])
    assert owed(game) == [("red", "roll"), ("blue", "roll")]
    game.send("blue", "roll", faces=[2])
    game.send("blue", "reinforce", unit="guard", figures=4)
    game.send("blue", "done")
    with pytest.raises(Refused, match="Red cannot send 'done' now"):
        game.send("red", "done")
    game.send("red", "roll", faces=[5])
    assert (gold(game), owed(game)) == ([10 + 5, 3 + 2 - 4], [("red", "done")])


def test_the_first_turn_waits_for_the_opening_rolls(campaign):
    game = campaign(fields={"wits": {"name": "Wits", "roll": "d6"}}, real_dice=["blue"])
    assert (game["game.turn"], owed(game)) == (0, [("blue", "roll")])


def test_the_orders_last_until_a_seat_that_is_done_has_rolled_what_it_owes(campaign):
    game = campaign(real_dice=["red"])
    game.send("red", "done")
    game.power("house-rule", set={"fields.wits": {"name": "Wits", "of": "leaders", "roll": "d6"}})
    game.send("blue", "done")
    assert (game.state.phase, owed(game)) == ("orders", [("red", "roll")])
    game.send("red", "roll", faces=[3])
    assert (game["ash.wits"], game["game.turn"]) == (3, 2)


@pytest.mark.rule("campaign.turn")
def test_done_is_taken_back_while_the_orders_last(campaign):
    game = campaign().raid()
    with pytest.raises(Refused, match="cannot send 'not-done' now"):
        game.send("red", "not-done")
    game.report()
    with pytest.raises(Refused, match="cannot send 'not-done' now"):
        game.send("red", "not-done")
    game.send("red", "done")
    assert [(p.seat, p.types[0], p.owed) for p in game.prompts] == [
        ("blue", "done", True),
        ("red", "not-done", False),
    ]
    game.send("red", "not-done")
    game.send("blue", "done")
    game.send("red", "hire", kind="spears")
    assert (game["game.turn"], game["red.gold"], owed(game)) == (2, 6, [("red", "done")])
    assert game.verifies()


@pytest.mark.rule("campaign.battles")
def test_only_a_seats_own_battles_wait_for_its_events(campaign):
    game = campaign(**CLUB, each_turn=D6_GOLD, real_dice=["red"])
    raid(game, "blue", "red")
    raid(game, "green", "grey")
    game.end_orders()
    assert [prompt.about for prompt in game.state.prompts] == ["", "battle-2"]
    with pytest.raises(AgainstTheRules, match="dice that are owed"):
        game.report(battle="battle-1")
    game.report(winner="grey")
    assert (game["grey.wins"], game["game.turn"], owed(game)) == (1, 1, [("red", "roll")])
    game.send("red", "roll", faces=[1])
    assert [prompt.about for prompt in game.state.prompts] == ["battle-1"]


def test_a_late_card_that_marks_the_campaign_reaches_a_battle_that_is_ready(campaign):
    cards = {"fog": {"name": "Fog", "effects": [{"mark": "fog"}]}, "sun": {"name": "Sun"}}
    deck = {"decks": {"sky": {"cards": cards}}, "each_turn": [{"draw": "sky"}]}
    game = campaign(**{**CLUB, "seats": SEATS[:2]}, **deck, real_dice=["red", "blue"])
    game.send("blue", "do", action="hunt")
    game.end_orders()
    game.send("blue", "card", card="Sun")
    assert game["battle-1.briefing.blue"] == ""
    game.send("red", "card", card="Fog")
    assert game["battle-1.briefing.blue"] == "Fog."


@pytest.mark.rule("campaign.aftermath")
def test_two_aftermaths_go_on_at_once_and_each_knows_who_fought(campaign):
    spoils = {"won": [*D6_GOLD, {"gain": "xp", "on": "fought"}]}
    game = campaign(**CLUB, after=spoils, real_dice=["red", "green"])
    raid(game, "red", "blue")
    raid(game, "green", "grey")
    game.send("blue", "do", action="hunt")
    game.end_orders()
    game.report(battle="battle-1", winner="red", without=["mob"])
    assert [prompt.about for prompt in game.state.prompts] == ["", "battle-2"]
    game.report(battle="battle-2", winner="green")
    game.send("green", "roll", faces=[2])
    assert owed(game) == [("red", "roll")]
    game.send("red", "roll", faces=[6])
    assert [game[f"{id}.xp"] for id in ("foot", "mob", "guard", "levy")] == [1, 0, 0, 1]
    assert (game["red.gold"], game["green.gold"]) == (16, 12)
    assert [prompt.about for prompt in game.state.prompts] == ["battle-3"]


@pytest.mark.parametrize("when", ["upkeep", "events"])
def test_with_seeded_dice_seats_bring_their_battles_in_the_order_of_the_file(campaign, when):
    both = [{"fight": "raid"}, {"fight": "hunt"}]
    famine = {"resources": {"gold": {"upkeep": 99, "shortage": both}}}
    game = campaign(**CLUB, **(famine if when == "upkeep" else {"each_turn": both}))
    if when == "events":
        game.end_orders()
    for seat, rival in (("red", "blue"), ("blue", "red"), ("green", "red"), ("grey", "red")):
        assert (game.state.phase, owed(game)) == (when, [(seat, "choose")])
        game.send(seat, "choose", option=rival)


# Any order


ROWS = [
    {"upto": 2, "text": "A fall.", "effects": [{"lose": "figures", "on": "units", "one": True}]},
    {"upto": 4, "text": "A lesson.", "effects": [{"gain": "xp", "amount": "d2", "on": "all"}]},
    {"upto": 6, "text": "A find.", "effects": [*D6_GOLD, {"gain": "gold", "amount": "d3+d4"}]},
]
LUCK = [{"roll": "luck"}]
DICEY = {
    "seats": SEATS,
    "options": {"turns": 2},
    "tables": {"luck": {"name": "luck", "rows": ROWS}},
    "resources": {"gold": {"start": 30, "income": "2d6"}},
    "fields": {"wits": {"name": "Wits", "roll": "d6"}},
    "kinds": {"spears": {"cost": {"gold": 0}}},
    "actions": {"dig": {"name": "Dig", "times": 9, "effects": LUCK}},
    "each_turn": LUCK,
    "after": {"always": LUCK, "won": [{"gain": "xp", "amount": "d3", "on": "fought"}]},
}
RIVALS = {"red": "blue", "green": "grey"}


class Club:
    """Each lane has its own stream of decisions and dice. Only who goes next is left to `order`."""

    def __init__(self, service, seed, real_dice, answer):
        self.game = Campaign.start(service, merged(FILE, {**DICEY, "real_dice": real_dice}), seed)
        self.seed, self.answer, self.streams = seed, answer, {}
        self.raided = defaultdict(list)

    def stream(self, lane):
        return self.streams.setdefault(lane, Random(f"{self.seed} {lane}"))

    def play(self, order):
        while not (state := self.game.state).over:
            prompt = order.choice([p for p in state.prompts if self.is_unrelated(p, state)])
            self.game.service.act(self.game.id, prompt.seat, self.input(prompt, state))
        return self.game

    def is_unrelated(self, prompt, state):
        """Battles are numbered as they are opened, so Green opens its own after Red."""
        red_has_one = f"battle-{2 * state.round - 1}" in state.pieces
        return (prompt.seat, prompt.types) != ("green", ["choose"]) or red_has_one

    def input(self, prompt, state):
        seat, stream = prompt.seat, self.stream(prompt.lane or prompt.about or prompt.seat)
        if prompt.about:
            winner = stream.choice(state.pieces[prompt.about].marks["_seats"])
            return {"type": "report", "battle": prompt.about, "winner": winner}
        if prompt.lane:
            [asked] = [paused.question for paused in state.pauses if paused.lane == prompt.lane]
            return {"lane": prompt.lane, **self.reply(asked, stream)}
        if seat in RIVALS and state.round not in self.raided[seat]:
            self.raided[seat].append(state.round)
            return {"type": "do", "action": "raid"}
        dig, hire = {"type": "do", "action": "dig"}, {"type": "hire", "kind": "spears"}
        return stream.choice([dig, hire, {"type": "done"}])

    def reply(self, asked, stream):
        if asked.kind == "choice":
            return {"type": "choose", "option": RIVALS[asked.seat]}
        if self.answer == "roll-for-me":
            return {"type": "roll-for-me"}
        if asked.kind == "draw":
            return {"type": "card", "card": stream.choice(asked.options).value}
        faces = [stream.randint(1, asked.dice.die) for _ in range(asked.dice.count)]
        return {"type": "roll", "faces": faces}


def outcome(game):
    events = [event for record in game.game.records() for event in record.events]
    dice = {
        (e.round, e.rule, e.by, e.nth): e.faces if isinstance(e, Rolled) else e.card
        for e in events
        if isinstance(e, Rolled | Drew)
    }
    state = game.state
    return game.values, state.pieces, state.removed, state.winners, state.rolls, dice


@pytest.mark.parametrize("seed", sampled("ab", quick="a"))
@pytest.mark.parametrize(
    ("answer", "real_dice"),
    [
        ("typed", [["red", "blue", "green", "grey"]] * 3),
        ("typed", [["blue", "green"]] * 3),
        ("roll-for-me", [[], [], ["red", "blue", "green", "grey"]]),
    ],
    ids=["real", "mixed", "seeded"],
)
def test_any_interleaving_of_unrelated_lanes_gives_the_same_state_and_dice(seed, answer, real_dice):
    with Service(None) as service:
        clubs = [Club(service, seed, real, answer) for real in real_dice]
        games = [club.play(Random(f"{seed} {n}")) for n, club in enumerate(clubs)]
        logs = [game.game.records() for game in games]
        assert len({tuple(record.seat for record in log) for log in logs}) == len(games)
        assert any(len(record.pauses) > 1 for record in logs[-1])
        first, *others = map(outcome, games)
        assert others == [first, first]
        assert games[-1].verifies()


# The umpire's powers


@pytest.fixture
def paused(campaign):
    """Records 1 and 2: Red digs a 4. Records 3 and 4: Red and Blue dig. Record 5: Green hires."""
    game = campaign(**CLUB, real_dice=["red", "blue"])
    game.send("red", "do", action="dig")
    game.send("red", "roll", faces=[4])
    game.send("red", "do", action="dig")
    game.send("blue", "do", action="dig")
    game.send("green", "hire", kind="spears")
    assert [pause.lane for pause in game.state.pauses] == ["red", "blue"]
    return game


def finish(game):
    """Blue's die is a 2, and Red's is a 5."""
    game.send("blue", "roll", faces=[2])
    game.send("red", "roll", faces=[5])
    assert not game.state.pauses
    assert game.verifies()
    return gold(game)


@pytest.mark.rule("umpire.amend")
def test_an_earlier_die_is_amended_and_both_still_owe_theirs(paused):
    paused.power("amend", seq=2, input={"type": "roll", "faces": [1]})
    assert (finish(paused), paused["green.gold"]) == ([10 + 1 + 5, 3 + 2], 10 - 4)


def test_an_amendment_takes_away_one_pause_and_leaves_the_other(paused):
    paused.power("amend", seq=4, input={"type": "reinforce", "unit": "guard"})
    assert owed(paused)[:2] == [("red", "roll"), ("blue", "done")]
    paused.send("red", "roll", faces=[5])
    assert (gold(paused), paused["green.gold"]) == ([10 + 4 + 5, 3 - 1], 10 - 4)


def test_dice_that_came_out_of_order_stay_with_their_lanes_in_an_amendment(paused):
    finish(paused)
    paused.power("amend", seq=1, drop=True)
    assert gold(paused) == [10 + 5, 3 + 2]


def test_a_rewind_brings_both_pauses_back(paused):
    paused.send("red", "roll", faces=[1])
    paused.send("blue", "roll", faces=[1])
    paused.power("rewind", to=4)
    assert (finish(paused), paused["green.gold"]) == ([10 + 4 + 5, 3 + 2], 10)


def test_a_correction_is_counted_and_both_still_owe_their_dice(paused):
    paused.power("correct", set={"red.gold": 1, "guard.figures": 2})
    assert (finish(paused), paused["blue.figures"]) == ([1 + 5, 3 + 2], 2)


def test_the_umpire_overrules_for_a_free_seat_but_not_for_one_that_owes_a_die(paused):
    hire = {"type": "hire", "kind": "spears"}
    with pytest.raises(Refused, match="Blue cannot send 'hire' now"):
        paused.power("overrule", seat="blue", input=hire)
    for _ in range(2):
        paused.power("overrule", seat="green", input=hire)
    assert (paused["green.gold"], paused["green.figures"]) == (0, 1 + 3 * 10)
    assert finish(paused) == [10 + 4 + 5, 3 + 2]


def test_the_umpire_rolls_for_the_seat_or_the_lane_that_he_names(paused):
    paused.send("umpire", "act-for", seat="blue", input={"type": "roll", "faces": [2]})
    paused.send("umpire", "act-for", seat="blue", input={"type": "do", "action": "dig"})
    paused.send("umpire", "roll", faces=[6], lane="blue")
    assert (gold(paused), owed(paused)[0]) == ([10 + 4, 3 + 2 + 6], ("red", "roll"))


def test_a_seat_that_goes_over_to_the_seed_has_only_its_own_die_rolled(paused):
    paused.send("umpire", "set-dice", seat="blue", real=False)
    [_, [face]] = paused.results()
    assert (gold(paused), owed(paused)[:2]) == ([14, 3 + face], [("red", "roll"), ("blue", "done")])
    assert paused.verifies()


def test_steps_that_revision_1_stored_are_finished_before_any_more_orders(campaign, monkeypatch):
    game = campaign(real_dice=["red"])
    # No correction reaches the rules' own queue, so this one is let in as the old record was.
    monkeypatch.setitem(CORRECTIONS.values, "_effects", Settable(THE_GAME))
    old = {"effect": D6_GOLD[0], "seat": "red", "source": "Dig", "rule": "campaign.actions"}
    game.power("correct", set={"game._effects": [old]})
    assert owed(game) == [("red", "roll")]
    game.send("red", "roll", faces=[3])
    assert (game["red.gold"], owed(game)) == (13, [("red", "done"), ("blue", "done")])
