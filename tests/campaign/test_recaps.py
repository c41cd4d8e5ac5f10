"""A battle's summary, short story, luck and after-action report."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from battles.engine.log.dice import faces_of
from battles.engine.log.events import Event, Rolled
from battles.engine.log.pieces import Piece
from battles.engine.play.catalogue import hints_of
from battles.engine.schema.errors import NotFound, Refused
from battles.engine.story.agreement import agreeing
from battles.engine.story.narrator import working
from campaign import registry
from campaign.battle_games import battles_in_play
from campaign.bots.autoplay import play_to_the_end
from campaign.reading.fortunes import fortunes, tails
from campaign.reading.paging import chronicle_page
from campaign.reading.recap.brief import brief
from campaign.reading.recap.markdown import after_action_report
from campaign.reading.recap.reported import summary
from campaign.reading.replay import replay
from campaign.reading.sight import Sight
from campaign.reading.story import story
from campaign.service import Service
from tests.driving import Driver

pytestmark = pytest.mark.xdist_group("recaps")

SCENARIOS = [
    "antares/gulper",
    "kings/the-arab-tembe",
    "mordheim/sandstorm",
    "open/table",
    "passage/ambush",
    "tusk/escape-from-island-x",
]
COORDINATES = r"\([\d.]+, [\d.]+\)"


@pytest.fixture(scope="module")
def played():
    """Each scenario's game, which bots play once."""
    with Service(None) as service:
        games = {id: play_to_the_end(service, service.new(id, "1").id) for id in SCENARIOS}
        yield {id: Sight(game, "umpire") for id, game in games.items()}


@pytest.fixture
def table(service):
    """Each side has a captain, 10 foot and 5 scouts."""
    game = Driver.start(service, "open/table")
    game.send("red", "next-phase")
    return game


def told(game, seat="umpire", battle=None):
    return summary(Sight(game.game, seat), battle)


def figures(told):
    return {side.side: (side.started, side.lost) for side in told.sides}


def lines(sight, piece=None):
    return [line for chapter in brief(sight, piece).chapters for line in chapter.lines]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_short_story_is_short_and_stands_for_each_line_of_the_log_once(played, scenario):
    sight = played[scenario]
    short = lines(sight)
    behind = [each for line in short for each in line.stands_for]
    behind += [each for chapter in brief(sight).chapters for each in chapter.routine]
    whole = [(entry.seq, n) for entry in story(sight) for n in range(len(entry.story))]
    assert sorted(behind) == whole
    assert 5 < len(short) < len(whole) / 3
    assert short[-1].kind == "ending"
    frames = replay(sight).frames
    assert {line.at for line in short if line.kind != "loss"} <= {frame.at for frame in frames}
    chronicle = [line for entry in chronicle_page(sight, 15).entries for line in entry.story]
    assert [x.text for x in (*short, *frames, *chronicle) if re.search(COORDINATES, x.text)] == []
    assert [x.text for x in short if re.search("wind|graz|action points|chits", x.text)] == []


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_summary_agrees_with_the_rules_own_report(played, scenario):
    sight = played[scenario]
    state, brief = sight.state, summary(sight)
    report = sight.ruleset.report(sight.ruleset.board(state))
    lost = Counter(report.losses)
    lost.update(id for id, fate in report.fates.items() if fate in ("dead", "unknown"))
    # An expedition hears only of its own units, and of the slavers' leaders.
    seats = [s for s in brief.sides if s.side in state.seats]
    troops = [t for s in seats for t in s.troops if s.side != "slavers" or t.is_leader]
    assert sum(troop.lost for troop in troops) == lost.total() > 0
    assert [side.side for side in brief.sides if side.won] == state.winners
    assert 1 < len(brief.moments) <= 7
    assert brief.turns[0].strength == {side.side: side.started for side in brief.sides}
    assert brief.turns[-1].strength == {s.side: s.started - s.lost for s in brief.sides}
    assert {side: n for side, n in brief.turns[-1].score.items() if n} == +Counter(state.scores)


def test_an_ending_that_gives_the_score_is_not_told_it_again(played):
    told = summary(played["kings/the-arab-tembe"])
    assert "with the points at" in " ".join(told.why)
    assert "The score is" not in told.result


def test_phantoms_are_no_figures(played):
    # The scenario's warbands have 11 warriors and 9.
    assert [side.started for side in summary(played["mordheim/sandstorm"]).sides] == [11, 9]


def test_a_summary_gives_the_result_the_forces_the_bill_and_the_moments(table, hongo):
    table.send("blue", "lose", piece="blue-foot", figures=4)
    table.send("red", "score", points=3, why="the bridge")
    table.send("blue", "remove", piece="blue-scouts", fate="escaped")
    assert told(table).result == (
        "The battle is not over. It is in turn 1. The score is 3 for Red and 0 for Blue."
    )
    table.send("blue", "remove", piece="blue-captain")
    table.send("umpire", "finish")
    printed = hongo("summary", table.id, "--as", "blue", "--json").json
    assert [(s["side"], s["started"], s["lost"]) for s in printed["sides"]] == [
        ("red", 16, 0),
        ("blue", 16, 5),
    ]
    moments = {moment["seq"]: moment["text"] for moment in printed["moments"]}
    assert moments[2] == "Blue foot loses 4 figures, leaving 6."
    assert moments[6].endswith("The score is 3 for Red and 0 for Blue. Victory goes to Red.")
    for words in (
        "3 points to Red, for the bridge.",
        "Blue lost 5 of 16 figures.",
        "Blue captain is lost.",
        "Blue scouts escape.",
    ):
        assert words in printed["text"]
    assert hongo("summary", table.id, "--as", "blue").out == printed["text"] + "\n"


def test_a_unit_that_gets_away_after_a_loss_is_not_lost(table):
    table.send("blue", "lose", piece="blue-scouts", figures=2)
    table.send("blue", "remove", piece="blue-scouts", fate="escaped")
    assert [line.text for line in lines(Sight(table.game, "red"))] == [
        "Blue scouts lose 2 figures, leaving 3.",
        "Blue scouts escape.",
    ]
    assert figures(told(table))["blue"] == (16, 2)


def test_harm_goes_to_whoever_shot_or_struck(played):
    """In Kings, the roll that does the harm says how many casualties it made."""
    sight, casualties = played["kings/the-arab-tembe"], Counter()
    for event in (event for record in sight.standing for event in record.events):
        if isinstance(event, Rolled) and (n := re.search(r"(\d+) casualt", event.outcome)):
            casualties[event.by] += int(n[1])
    units = [t for side in summary(sight).sides for t in side.troops if not t.is_leader]
    # A last volley may make more casualties than there are men, and may fell a leader too.
    assert {t.id for t in units if t.harm} == set(+casualties)
    assert any(t.harm == casualties[t.id] > 2 for t in units)


def test_a_seat_learns_nothing_of_a_hidden_piece(service):
    def game_in_which_it_loses(figures):
        game = Driver.start(service, "open/table")
        game.send("blue", "hide", piece="blue-foot")
        game.send("blue", "lose", piece="blue-foot", figures=figures)
        return game

    one, other = game_in_which_it_loses(1), game_in_which_it_loses(4)
    assert told(one, "red").text == told(other, "red").text
    assert brief(Sight(one.game, "red")) == brief(Sight(other.game, "red"))
    assert figures(told(other, "red"))["blue"] == (16, 0)
    assert figures(told(other, "blue"))["blue"] == (16, 4)
    other.send("blue", "reveal", piece="blue-foot")
    assert [figures(told(other, seat))["blue"] for seat in ("red", "blue")] == [(16, 4)] * 2


def test_an_amended_or_corrected_battle_is_told_as_it_stands(table):
    table.send("blue", "lose", piece="blue-foot", figures=4)
    table.send("red", "lose", piece="red-foot", figures=2)
    table.power("amend", seq=2, input={"type": "lose", "piece": "blue-foot", "figures": 1})
    assert figures(told(table)) == {"red": (16, 2), "blue": (16, 1)}
    assert "amended" in told(table).notes[0]
    table.power("correct", set={"red-foot.figures": 11})
    assert figures(told(table))["red"] == (17, 0)


def test_an_address_is_the_same_for_every_reader_and_for_good(table):
    def address(seat):
        frames = replay(Sight(table.game, seat)).frames
        return next(f.at for f in frames if f.text == "Blue scouts go out of sight.")

    table.send("red", "say", text="Good luck")
    # Its secret double is placed first, which only blue and the umpire see.
    table.send("blue", "hide", piece="blue-scouts")
    assert [address(seat) for seat in ("red", "blue", "umpire", "spectator")] == ["3.0"] * 4
    table.power("amend", seq=2, drop=True)
    assert address("red") == "3.0"
    table.send("umpire", "finish")
    table.send("umpire", "close")
    assert address("red") == "3.0"


def test_one_piece_can_be_followed_and_its_dice_read(table, hongo):
    table.send("red", "move", piece="red-foot", path=[[60, 45]])
    table.send("blue", "lose", piece="blue-foot", figures=2)
    table.send("red", "lose", piece="red-foot", figures=3)
    own = [line.text for line in lines(Sight(table.game, "red"), "red-foot")]
    assert own == ["Red foot moves onto the hill.", "Red foot loses 3 figures, leaving 7."]
    short = hongo("log", table.id, "--brief").out
    assert "3.0 Blue foot loses 2 figures, leaving 8." in short
    assert "(60, 45)" not in short
    assert "to (60, 45)" in hongo("log", table.id, "--piece", "red-foot", "--dice").out
    assert "Blue foot" not in hongo("log", table.id, "--brief", "--after", 3).out
    assert "Did you mean 'red-foot'" in hongo("log", table.id, "--piece", "redfoot", code=1).err


def test_a_battle_that_was_only_reported_says_so(service):
    seats = [
        {
            "id": id,
            "name": id.title(),
            "units": [{"id": f"{id}-foot", "name": "Foot", "figures": n}],
        }
        for id, n in (("ants", 10), ("bees", 8))
    ]
    league = Driver.start(service, {"extends": "open/league", "seats": seats})
    result = {"points": {"ants": 5, "bees": 2}, "losses": {"bees-foot": 3}}
    league.send("ants", "played", rival="bees", **result)
    league.send("bees", "confirm")
    battle = told(league, "bees", "battle-1")
    assert (battle.status, battle.result) == ("reported", "Ants beat Bees, 5 to 2.")
    assert figures(battle) == {"ants": (10, 0), "bees": (8, 3)}
    assert "only reported" in battle.text
    assert "battle-1: Ants beat Bees, 5 to 2. It was only reported." in told(league).text
    with pytest.raises(NotFound, match="no battle 'battle-9'"):
        told(league, battle="battle-9")
    with pytest.raises(Refused, match="This is a campaign"):
        brief(Sight(league.game, "ants"))


def test_a_campaigns_battle_is_told_from_its_game_unless_its_result_was_typed_in(service):
    campaign = Driver.start(service, "warband/desert")
    campaign.send("umpire", "open-battle", sides=["red", "blue"])
    [battle] = battles_in_play(campaign.game)
    assert told(campaign, "red", "battle-1").id == battle.id
    campaign.send("umpire", "report", battle="battle-1", winner="red")
    assert told(campaign, "red", "battle-1").status == "reported"
    assert "only reported" in summary(Sight(service.game(battle.id), "red")).text


def test_the_report_has_its_parts_and_users_text_stays_text(table, http, hongo, tmp_path):
    table.power("correct", set={"red-foot.name": "<b>[x](http://y) | *z*"})
    table.send("red", "lose", piece="red-foot", figures=2)
    report = http(table.tokens["blue"]).get(f"/api/games/{table.id}/after-action")
    assert report.headers["content-type"].startswith("text/markdown")
    assert report.text == after_action_report(told(table, "blue"))
    name = r"\<b\>\[x\](http\://y) \| \*z\*"
    assert f"| {name} | 10 | 2 | 0 |  |" in report.text
    assert f"- Turn 1: {name} loses 2 figures, leaving 8." in report.text
    assert "- Red lost 2 of 16 figures." in report.text
    assert "<b>" not in report.text
    hongo("export", table.id, "--markdown", "--as", "blue", "--output", file := tmp_path / "it.md")
    assert file.read_text(encoding="utf-8") == report.text


def test_the_chance_of_so_many_successes_is_exact():
    # Three dice need 3, 5 and 6. Every fall of them is counted.
    passes = [(a >= 3) + (b >= 5) + (c >= 6) for a, b, c in product(range(1, 7), repeat=3)]
    for got in range(4):
        exact = sum(n >= got for n in passes) / 216, sum(n <= got for n in passes) / 216
        assert tails([4 / 6, 2 / 6, 1 / 6], got) == pytest.approx(exact)
    at_least = Fraction(sum(comb(600, n) * 5 ** (600 - n) for n in range(130, 601)), 6**600)
    assert tails([1 / 6] * 600, 130)[0] == pytest.approx(float(at_least))


@pytest.mark.parametrize("scenario", ["antares/gulper", "mordheim/sandstorm"])
def test_each_sides_successes_are_those_of_a_count_of_every_fall(played, scenario):
    sight, tries, expected, got = played[scenario], Counter(), Counter(), Counter()
    for roll in (e for record in sight.standing for e in record.events if isinstance(e, Rolled)):
        plus, piece = sum(n for _, n in roll.modifiers), sight.state.piece_ever(roll.by)
        side = piece.side if piece else roll.by
        wanted = range((roll.need or -99) - plus, (roll.at_most or 99) - plus + 1)
        for faces in [[face] for face in roll.faces] if roll.each else [roll.faces]:
            if (roll.need or roll.at_most) and side != "umpire":
                falls = [sum(f) in wanted for f in product(faces_of(roll.die), repeat=len(faces))]
                if any(falls) and not all(falls):
                    tries[side] += 1
                    expected[side] += sum(falls) / len(falls)
                    got[side] += sum(faces) in wanted
    sides = fortunes(sight).sides
    assert {s.side: (s.tries, s.got) for s in sides} == {s: (tries[s], got[s]) for s in tries}
    assert {s.side: s.expected for s in sides} == pytest.approx(dict(expected), abs=0.006)


@pytest.mark.parametrize(
    ("faces", "verdict", "words"),
    [
        # A spear needs 10 on two dice, which is 1 chance in 6.
        ([[1, 1]], "ordinary luck", "0 of 1 roll went well, and 0.2 would be usual"),
        ([[6, 4], [5, 5]], "lucky", "fair dice do so well 1 time in 36"),
        ([[6, 6]] * 3, "remarkably lucky", "1 time in 216"),
        # (5/6) ** 21 is 1 in 46.0.
        ([[4, 5]] * 21, "very unlucky", "fair dice do so badly 1 time in 46"),
    ],
)
def test_the_verdict_says_how_unusual_the_dice_were(table, faces, verdict, words):
    sight = Sight(table.game, "umpire")
    throw = {"rule": "", "round": 1, "nth": 0, "die": 6, "source": "typed", "need": 10}
    rolls = [(1, (0, Rolled(by="red-foot", faces=each, **throw))) for each in faces]
    rolls.append((1, (0, Rolled(by="blue", faces=[2, 2], **throw))))
    sight.gathered = lambda pick: rolls
    luck = fortunes(sight)
    [red] = [side for side in luck.sides if side.side == "red"]
    assert red.verdict == verdict
    assert words in red.text
    if verdict != "ordinary luck":
        assert (luck.unluckiest if "unlucky" in verdict else luck.luckiest) == "red"


@pytest.mark.parametrize(
    ("name", "figures", "verb", "agreed"),
    [
        ("Sikhs", 12, "is moved", "are moved"),
        ("Spearmen", 5, "reaches the shore, and is saved", "reach the shore, and are saved"),
        ("Askaris", 5, "tries to rally", "try to rally"),
        ("Askaris", 5, "press on", "press on"),
        ("James", 1, "is moved", "is moved"),
        ("Morhara's Gun", 4, "is moved", "is moved"),
    ],
)
def test_a_verb_agrees_with_its_piece(name, figures, verb, agreed):
    piece = Piece(id="it", name=name, group="unit", marks={"figures": figures})
    assert agreeing(piece, verb) == agreed


def test_a_part_of_the_dice_gives_no_reason():
    throw = {"rule": "", "round": 0, "by": "red", "nth": 0, "die": 6, "source": "seed"}
    assert working(Rolled(faces=[4], modifiers=[("always", 2)], **throw)) == "4, +2 = 6"


@pytest.mark.parametrize("ruleset", registry.rulesets(), ids=lambda ruleset: ruleset.name)
def test_hints_name_real_rules_and_events(ruleset):
    hints, known = hints_of(ruleset), {rule.id for rule in registry.rules()}
    assert {*hints.won, *hints.told, *hints.decisive, *hints.regrouping} <= known
    tags = {kind.__struct_config__.tag for kind in Event.__subclasses__()}
    assert {tag for types in hints.told.values() for tag in types} <= {*tags, *ruleset.marks}


def test_a_side_that_has_brought_nobody_yet_has_no_bill(service):
    assert told(Driver.start(service, "mordheim/sandstorm")).bill == []
