"""The bot in a seat, among people."""

from dataclasses import replace

import pytest

from battles.engine.schema.errors import NotYours, Refused
from battles.engine.umpire.referee import bot_input
from campaign import registry
from campaign.battle_games import battles_in_play, battles_of
from campaign.between import bot_moves, bots
from campaign.between.tick import tick
from campaign.bots.autoplay import autoplay
from campaign.logfiles.importing import import_log
from campaign.reading.sight import Sight
from campaign.reading.views import view
from campaign.rules.open_campaign.books.inputs import ChangeResources
from campaign.service import Service
from tests.campaign.club.league import League
from tests.driving import Driver

pytestmark = pytest.mark.rule("umpire.bots")


def settle(game):
    while (ticked := tick(game.service)).done:
        assert ticked.failed == []


def by_the_bot(game):
    return [(r.seat, r.type) for r in game.game.records() if r.sent_by == "bot"]


def seen(game, seat="umpire"):
    return view(Sight(game.game, seat))


def with_rules(monkeypatch, game, **changes):
    """The same game, under a ruleset with another bot."""
    real, ruleset_of = registry.ruleset_of(game.state), registry.ruleset_of
    other = replace(real, **changes)
    monkeypatch.setattr(
        registry, "ruleset_of", lambda state: other if ruleset_of(state) is real else real
    )


def play_for(seat, campaign):
    """A person's next move, wherever it is owed. False if they owe none."""
    for game in (*battles_in_play(campaign.game), campaign.game):
        for prompt in game.state().prompts_for(seat):
            move = bot_input(registry.ruleset_of(game.state()), game, prompt)
            return bool(campaign.service.act(game.id, *move))
    return False


def test_a_player_hands_over_only_their_own_seat_and_takes_it_back(shells):
    with pytest.raises(NotYours, match="another seat"):
        shells.send("seeker", "set-bot", seat="hider", on=True)
    with pytest.raises(Refused, match="only a player's seat"):
        shells.send("umpire", "set-bot", seat="umpire", on=True)
    shells.send("hider", "set-bot", seat="hider", on=True)
    settle(shells)
    assert by_the_bot(shells) == [("hider", "hide")]
    assert shells.story("seeker")[-1].heading.startswith("The bot, for ")
    shells.send("hider", "set-bot", seat="hider", on=False)
    shells.power("rewind", to=0)
    shells.send("hider", "set-bot", seat="hider", on=False)
    assert (tick(shells.service).done, seen(shells).bots.seats) == ([], [])
    assert shells.verifies()


def test_it_is_shown_no_other_seats_secret(shells, monkeypatch):
    rules, boards = registry.ruleset_of(shells.state), []
    with_rules(monkeypatch, shells, bot=lambda b, *rest: boards.append(b) or rules.bot(b, *rest))
    shells.send("hider", "hide", shell=2)
    before = shells.send("umpire", "set-bot", seat="seeker", on=True)
    settle(shells)
    assert boards[0].state == shells.game.state(before, "seeker") != shells.game.state(before)


def test_at_a_free_pace_it_gives_orders_from_its_own_view(service, monkeypatch):
    file = {
        "extends": "open/turf",
        "resources": {"plots": {"start": 3, "seen_by": "owner", "name": "Plots"}},
    }
    game, boards = Driver.start(service, file), []
    rules = registry.ruleset_of(game.state)
    spy = lambda board, *rest: boards.append(board) or rules.unasked(board, *rest)  # noqa: E731
    with_rules(monkeypatch, game, unasked=spy)
    game.send("umpire", "set-bot", seat="eels", on=True)
    for _ in range(6):
        game.send("umpire", "note", text="Time passes")
        settle(game)
    assert boards
    assert all("plots" not in board.state.counts["rooks"] for board in boards)
    assert "plots" in game.state.counts["rooks"]
    orders = [move for move in by_the_bot(game) if move[1] not in ("choose", "roll-for-me")]
    assert 1 <= len(orders) <= 3
    assert {seat for seat, _ in orders} == {"eels"}


def test_in_a_club_it_answers_rivals_and_makes_up_no_result(service):
    league = League.of(service, 3)
    for seat in ("bees", "cats"):
        league.umpire("set-bot", seat=seat, on=True)
    league.arrange("bees", "cats")
    league.send("ants", "challenge", rival="bees")
    league.send("ants", "trade", to="bees", for_goods={"gold": 10})
    settle(league)
    assert by_the_bot(league) == [("bees", "accept"), ("bees", "turn-down")]
    assert [row["winner"] for row in league.sheet("battles")] == [None, None]
    league.send("ants", "played", rival="bees", winner="ants")
    settle(league)
    assert [row["winner"] for row in league.sheet("battles")] == [None, "ants"]
    assert league.state.round == 1


def test_on_a_campaigns_open_table_it_only_agrees_to_its_rivals_word(service):
    league = League.of(service, 2)
    league.umpire("set-bot", seat="bees", on=True)
    league.umpire("play", battle=league.arrange("ants", "bees"))
    table = Driver(service, battles_in_play(league.game)[0].id)
    settle(league)
    assert table.game.seq == 0
    table.send("ants", "end-game", winners=["ants"], reason="Routed")
    settle(league)
    assert league.battle("battle-1")["winner"] == "ants"


@pytest.mark.parametrize("going_back", ["rewind", "amend", "take-back"])
@pytest.mark.parametrize("resumed_by", ["umpire", "ants"])
def test_it_holds_off_once_the_game_has_gone_back(service, going_back, resumed_by):
    league = League.in_turns(service, 3)
    league.umpire("set-bot", seat="bees", on=True)
    done = league.send("ants", "done")
    if going_back == "take-back":
        league.send("ants", "take-back")
    else:
        how = {"to": done - 1} if going_back == "rewind" else {"seq": done, "drop": True}
        league.power(going_back, **how)
    league.power("correct", set={"ants.gold": 3})
    assert tick(service).done == []
    assert "holds off" in seen(league, "cats").bots.text
    if resumed_by == "umpire":
        league.umpire("set-bot", seat="bees", on=True)
    else:
        league.send("ants", "done")
    settle(league)
    assert by_the_bot(league)[-1] == ("bees", "done")


def test_its_moves_do_not_make_the_umpires_rewind_stale(shells):
    looked = shells.send("umpire", "set-bot", seat="hider", on=True)
    settle(shells)
    rewind = {"type": "rewind", "to": 0, "reason": "Again"}
    assert shells.service.act(shells.id, "umpire", rewind, after=looked) == looked + 2


def test_an_imported_game_is_left_as_it_came(shells):
    shells.send("umpire", "set-bot", seat="hider", on=True)
    elsewhere = Service(None)
    copy = Driver(elsewhere, import_log(elsewhere, shells.export()).id)
    assert (tick(elsewhere).done, seen(copy).bots.held) == ([], True)
    copy.send("umpire", "set-bot", seat="hider", on=True)
    assert len(tick(elsewhere).done) == 1


def test_one_that_fails_tells_the_umpire_once(shells, monkeypatch):
    with_rules(monkeypatch, shells, bot=lambda *given: 1 / 0)
    shells.send("umpire", "set-bot", seat="hider", on=True)
    assert [len(tick(shells.service).failed) for _ in range(3)] == [1, 0, 0]
    assert by_the_bot(shells) == [("hider", "set-bot")]
    assert ["could not go on" in alert for alert in seen(shells).alerts] == [True]
    assert seen(shells, "seeker").alerts == []


def test_a_tick_is_bounded_and_a_bot_that_goes_in_circles_stops(service, monkeypatch):
    monkeypatch.setattr(bots, "MOST_MOVES", 60)
    monkeypatch.setattr(bot_moves, "MOST_IN_A_TURN", 90)
    league = League.in_turns(service, 1)

    def to_and_fro(board, *rest):
        return ChangeResources(resources={"gold": (-1) ** board.state.seq}, reason="Why not")

    with_rules(monkeypatch, league, bot=to_and_fro)
    league.umpire("set-bot", seat="ants", on=True)
    assert [each.text for each in tick(service).done] == ["The bot made 60 moves."]
    assert len(tick(service).failed) == 1
    assert (league.game.seq, seen(league).bots.seats) == (101, [])


def test_it_follows_a_seat_into_battle_but_does_no_chores_unasked(service):
    game = Driver.start(service, "expedition/wilkinson", "a", {"real_dice": ["slavers"]})
    game.send("umpire", "set-bot", seat="slavers", on=True)
    game.send("wilkinson", "draw")
    settle(game)
    assert {*by_the_bot(game)} == {("slavers", "roll-for-me")}
    game.send("umpire", "play")
    battle = Driver(service, battles_in_play(game.game)[0].id)
    battle.send("wilkinson", "deploy")
    settle(game)
    assert {prompt.seat for prompt in battle.state.prompts} == {"wilkinson"}
    game.send("slavers", "set-bot", seat="slavers", on=False)
    while battle.state.prompts_for("wilkinson"):
        play_for("wilkinson", game)
    assert (tick(service).done, seen(battle).bots.seats) == ([], [])


@pytest.mark.parametrize(
    ("scenario", "person", "bot"),
    [
        pytest.param("expedition/wilkinson", "wilkinson", "slavers", marks=pytest.mark.thorough),
        pytest.param("warband/desert", "red", "blue", marks=pytest.mark.thorough),
        ("open/campaign", "magpie", "tithe"),
    ],
)
def test_a_lone_player_gets_to_the_end_with_no_umpire(scenario, person, bot):
    service = Service(None)
    game = Driver(service, service.new(scenario, "a", bots=[bot]).id)
    settle(game)
    while play_for(person, game):
        settle(game)
    assert game.state.over
    battles = battles_of(game.game)
    records = [*game.game.records(2), *(r for battle in battles for r in battle.records(0))]
    assert {r.seat for r in records if not (r.sent_by or r.source)} == {person}
    reports = [r for r in records if r.type == "report"]
    assert len(battles) == len(reports) == sum(r.source is not None for r in reports) > 0
    assert game.verifies()


def test_alone_at_a_free_pace_a_round_ends_with_the_players_own_result(service):
    league = League.of(service, 4, challenges=False, results="umpire")
    for seat in ("bees", "cats", "dogs"):
        league.umpire("set-bot", seat=seat, on=True)
    league.umpire("set-solo", on=True)
    settle(league)
    own, other = sorted(league.sheet("battles"), key=lambda row: "ants" not in row["sides"])
    assert (league.state.round, own["winner"], other["status"]) == (1, None, "postponed")
    league.send("ants", "submit", input={"type": "report", "battle": own["id"], "winner": "ants"})
    settle(league)
    assert (league.state.round, league.battle(own["id"])["winner"]) == (2, "ants")


def test_by_command(hongo):
    id = hongo("new", "shells/game", "--bot", "hider", "--json").json["id"]
    assert "The bot made 1 move." in hongo("tick").out
    assert "Nothing was due." in hongo("tick").out
    assert "The bot plays" in hongo("show", id, "--as", "seeker").out
    hongo("act", id, "--as", "hider", "set-bot", "seat=hider", "on=false")
    assert hongo("show", id, "--json").json["bots"]["seats"] == []
    assert "Did you mean 'hider'" in hongo("new", "shells/game", "--bot", "hidr", code=1).err
    assert len(hongo("games", "--json").json) == 1


def test_autoplay_goes_on_when_somebody_else_moves_first(monkeypatch):
    service = Service(None)
    id, act = service.new({"extends": "tusk/the-hunt"}).id, service.act

    def overtaken(*order, after):
        monkeypatch.undo()
        act(*order, after=after)
        act(*order, after=after)

    monkeypatch.setattr(service, "act", overtaken)
    next(autoplay(service, id))
    assert service.game(id).seq == 2
