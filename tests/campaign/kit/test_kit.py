import pytest

from battles.engine import Agenda, BattleReport, Piece, Task, Troop, send_to_table
from battles.engine.log.events import Marked
from battles.engine.schema.errors import AgainstTheRules, Refused
from battles.engine.testing import Bench
from campaign.kit import FATE, FIGURES, Battles, Forces, Ledger, Side, not_done, say_done, take_step
from campaign.kit.battles import must_count, require_present
from campaign.kit.forces import gear_without, own_member
from campaign.kit.ledger import in_store
from campaign.kit.marks import GEAR
from tests.campaign.kit.feud import BATTLES, FORCES, LEDGER, RULESET, STANDINGS

CHIEF = Piece(id="chief", name="Chief", group="leader", side="ash")


@pytest.fixture
def game():
    return Bench(RULESET, "feud/glen")


def open_battle(game, *seats):
    return game.run(lambda t: BATTLES.open(t, BATTLES.new(t, seats)))


def fight(game, *seats, winner=None):
    battle = open_battle(game, *seats)
    report = BattleReport(battle=battle.id, winner=winner)
    return game.run(lambda t: BATTLES.record(t, *BATTLES.take(t, report)))


def test_the_ledger_follows_every_figure(game):
    men = game.board.piece("ash-men")
    changes = [
        (lambda t: FORCES.join(t, CHIEF), 7),
        (lambda t: FORCES.lose(t, men, 2), 5),
        (lambda t: FORCES.gain(t, men, 1), 6),
        (lambda t: FORCES.set_fate(t, CHIEF, "captured"), 5),
        (lambda t: FORCES.set_fate(t, CHIEF, "escaped"), 6),
        (lambda t: FORCES.lose(t, men, 99), 1),
        (lambda t: FORCES.leave(t, CHIEF), 0),
    ]
    for change, left in changes:
        game.run(change)
        assert game.board.balance("ash", "figures") == left


@pytest.mark.parametrize(
    ("strikes_off", "figures", "roster"), [(False, 0, {"chief": "dead"}), (True, 6, {})]
)
def test_the_last_figure_is_lost(game, strikes_off, figures, roster):
    forces = Forces(strikes_off=strikes_off)
    game.run(lambda t: forces.lose(t, forces.join(t, CHIEF), 1))
    game.run(lambda t: forces.lose(t, t.piece("ash-men"), 6))
    assert game.state.removed["ash-men"][FIGURES] == figures
    assert {piece.id: piece[FATE] for piece in game.board.pieces(side="ash")} == roster
    assert game.board.balance("ash", "figures") == 6


def test_anothers_piece_is_refused_as_one_that_does_not_exist(game):
    for id in ("birch-men", "oak-men"):
        with pytest.raises(Refused, match=f"'{id}' is not on the roster of Ash"):
            game.run(lambda t, id=id: own_member(t, id), seat="ash")


def test_a_price_is_paid_whole_or_not_at_all(game):
    with pytest.raises(AgainstTheRules, match="costs 4 cattle, and Ash has 3 cattle"):
        game.run(lambda t: LEDGER.pay(t, "ash", {"cattle": 2}, "men", times=2))
    with pytest.raises(Refused, match="Ash has 3 cattle, not 4"):
        game.run(lambda t: LEDGER.take_out(t, "ash", "cattle", 4, "sold"))
    game.run(lambda t: LEDGER.pay(t, "ash", {"cattle": 1}, "men", times=2))
    assert in_store(game.board, "ash", ["cattle", "sheep"]) == {"cattle": 1}
    game.run(lambda t: LEDGER.book(t, "ash", "cattle", -5, "murrain"))
    assert game.board.balance("ash", "cattle") == 0


def test_a_correction_must_name_something_that_can_be_counted(game):
    class Herds(Ledger):
        def known(self, board, holder):
            return ["sheep"]

        def why_not_corrected(self, board, holder, id):
            return "count the men." if id == "figures" else ""

    for id, problem in (("shep", "no resource or thing 'shep'.*'sheep'"), ("figures", "the men")):
        with pytest.raises(Refused, match=problem):
            game.run(lambda t, id=id: Herds().recount(t, "ash", id, 2, "corrected"))
    game.run(lambda t: Herds().recount(t, "ash", "sheep", 2, "corrected"))
    assert game.board.balance("ash", "sheep") == 2


def test_gear_is_given_up_one_at_a_time(game):
    men = game.run(lambda t: t.set(t.piece("ash-men"), GEAR, ["axe", "bow", "axe"]))
    assert game.run(lambda t: gear_without(t, men, ["axe"])) == ["bow", "axe"]
    with pytest.raises(Refused, match="has no 'bow'"):
        game.run(lambda t: gear_without(t, men, ["bow", "bow"]))


def test_a_seat_is_done_until_it_takes_that_back_or_the_phase_ends(game):
    game.run(lambda t: [say_done(t, seat) for seat in ("ash", "birch")])
    game.run(lambda t: say_done(t, "ash", done=False))
    assert not_done(game.board) == ["ash", "cedar"]
    game.run(lambda t: t.begin("feasting"))
    assert not_done(game.board) == ["ash", "birch", "cedar"]


def test_a_seat_fights_one_battle_at_a_time(game):
    for seats in (["ash"], ["ash", "birch"], ["birch"], ["cedar"]):
        open_battle(game, *seats)
    assert [battle.id for battle in BATTLES.due(game.board)] == ["battle-1", "battle-4"]


class Reivers(Battles):
    def enemy(self, board, battle):
        return Side("reivers", "the reivers")


def test_a_battles_life(game):
    battles, battle = Reivers(), open_battle(game, "ash")
    troops = {"ash": [Troop(id="men", name="Men", kind="foot", of="ash-men")], "reivers": []}
    muster = battles.muster(game.board, battle, troops)
    assert [force.name for force in muster.forces] == ["Ash", "the reivers"]
    report = BattleReport(winner="wolves", holds="ash", points={"ash": 1, "wolves": 2, "bears": 3})
    steps = {
        "opened": lambda t: None,
        "ready": lambda t: battles.brief(t, battle, [t.piece("ash-men")], {"ash": "Hold."}),
        "on-table": lambda t: send_to_table(t, battle, "open/table", muster),
    }
    for stage, step in steps.items():
        game.run(step)
        assert battles.stage(game.board.now(battle)) == stage
        assert battles.outcome(game.board, game.board.now(battle), "ash") is None
    battle, ours = game.run(lambda t: battles.take(t, report))
    assert (ours.winner, ours.holds, ours.points) == ("reivers", "ash", {"ash": 1, "reivers": 5})
    battle = game.run(lambda t: battles.record(t, battle, ours))
    assert (battles.stage(battle), battles.outcome(game.board, battle, "ash")) == (
        "reported",
        "lost",
    )


def test_a_result_that_names_what_was_not_there_is_refused(game):
    battle, report = (
        open_battle(game, "ash", "birch"),
        BattleReport(winner="cedar", tallies={"x": 1}),
    )
    with pytest.raises(Refused, match="no side 'cedar' in Battle 1"):
        game.run(lambda t: Reivers().record(t, *Reivers().take(t, report)))
    with pytest.raises(Refused, match="Battle 1 does not count 'x'"):
        game.run(lambda t: must_count(t, battle, report, ["loot"]))
    with pytest.raises(AgainstTheRules, match="Chief was not at Battle 1"):
        game.run(lambda t: require_present(t, battle, CHIEF, t.pieces("unit")))


def test_seats_that_tie_share_a_rank_until_the_tie_is_broken(game):
    fight(game, "ash", "birch", winner="birch")
    fight(game, "ash", "cedar", winner="cedar")
    fight(game, "ash", "birch")
    open_battle(game, "ash", "cedar")
    assert [BATTLES.tally(game.board, "ash", each) for each in ("won", "drawn", "lost")] == [
        0,
        1,
        2,
    ]
    assert list(STANDINGS.ranks(game.board).items()) == [("birch", 1), ("cedar", 1), ("ash", 3)]
    game.run(lambda t: LEDGER.book(t, "cedar", "cattle", 1, "a calf"))
    assert STANDINGS.leaders(game.board) == ["cedar"]


class Halve(Task, frozen=True):
    herd: int


def test_the_steps_that_a_step_leads_to_come_first(game):
    agenda, seen = Agenda("_herds", Halve), []

    def halve(t, step):
        t.note("The herd is halved.")
        seen.append(step.herd)
        return [Halve(step.herd // 2)] if step.herd % 2 == 0 else None

    game.run(lambda t: agenda.add(t, t.game, Halve(4), Halve(7)))
    while agenda in game.board.game:
        game.run(lambda t: take_step(t, agenda, t.game, {Halve: halve}))
    assert seen == [4, 2, 1, 7]
    assert not isinstance(game.events[-1], Marked)
