"""What holds of any march, on maps and orders drawn from a seed. `--seeds 200` draws more."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from itertools import count
from random import Random

import pytest

from battles.engine.schema.errors import Refused
from battles.engine.schema.steps import MOST_STEPS, Budget
from benchmarks.marching import play_a_turn
from campaign import conformance
from campaign.bots.autoplay import play_to_the_end
from campaign.conformance.seeing import a_seat_knows_all_but_the_secrets
from campaign.posting import add_post
from campaign.reading import paper
from campaign.reading.sheets import sheet
from campaign.reading.sight import Sight
from campaign.rules.open_campaign.marching import control, forming, supply
from campaign.rules.open_campaign.marching.offers import order_offers
from campaign.rules.open_campaign.theatre import secrets
from campaign.service import Service
from tests.campaign.rules.open_campaign.marching.valley import STANCES, War, road, seat, war
from tests.campaign.umpiring.players import filled
from tests.conformance.test_every_value import inputs_from_forms, try_power, walk
from tests.conformance.test_form_words import faults
from tests.conformance.walking import Moment
from tests.outlets import outlets, served_outlets
from tests.sampling import sampled

TEAMS = {"red": "Sun", "green": "Sun", "blue": "Moon", "grey": None}
CELLS = [f"{column}{row}" for column in "abcde" for row in range(1, 5)]

SUPPLY = {"carried": 2, "eats": "1 + it.figures // 3", "reach": 2, "convoys": {}}
FORMING = ("split", "garrison", "merge", "transfer", "send-convoy")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(max(3, metafunc.config.getoption("seeds"))))


def any_order(game, id, dice, types, spots, owns=lambda text: True):
    """Sends one of a seat's forms, filled at random. It names only what `owns` allows."""
    state = game.game.state(seat=id)
    forms = order_offers(game.ruleset.board(state, id), id)
    forms = [form for form in forms if form.type in types]
    for _ in range(200 if forms else 0):
        order = filled(dice, state, dice.choice(forms))
        order |= {"to": dice.choice(spots)} if order["type"] == "march" else {}
        named = [order[key] for key in ("army", "into", "depot", "to") if key in order]
        if all(map(owns, named)):
            with suppress(Refused):
                return game.service.act(game.id, id, order)
    return None


def skirmish(seed, shuffler, ids=tuple(TEAMS)):
    """Three turns of twelve armies on twenty cells. Gives where things stand after each."""
    dice, names = Random(seed), dict(zip(TEAMS, ids, strict=True))
    seats = [
        seat(
            names[id], team, dice.randint(1, 4), **{f"{id}-{n}": dice.choice(CELLS) for n in "xyz"}
        )
        for id, team in TEAMS.items()
    ]
    shuffler.shuffle(seats)
    keys = {"speed": "it.figures", "sight": 1, "join": 1, "contact": seed % 2, "stances": STANCES}
    keys |= {"supply": SUPPLY, "courier": dice.choice([None, 2])}
    keys["places"] = {
        f"town-{cell}": {"name": cell, "cell": cell, "stock": 3, "makes": 1} for cell in CELLS[::3]
    }
    game = war(*seats, spots="", grid={"rows": ".f...\n..h..\n.....\n...f."}, **keys)
    old, seen = {new: id for id, new in names.items()}, []
    for _ in range(3):
        stances = ("attack", "attack", "move")
        orders = [(id, dice.choice(CELLS), dice.choice(stances)) for id in sorted(game.places())]
        shuffler.shuffle(orders)
        for army, to, stance in orders:
            game.march(army, to, stance=stance)
        for id in shuffler.sample(list(old), len(old)):
            game.send(id, "done")
        battles = [(place, sorted(map(old.get, sides))) for place, sides in game.battles]
        for row in (row for row in game.sheet("battles") if not row["winner"]):
            game.report(
                battle=row["id"], winner=names[dice.choice(sorted(map(old.get, row["sides"])))]
            )
        owners = {place: old[id] for place, id in game.owners().items()}
        seen.append((battles, owners, stores(game), {old[id]: game.places(id) for id in old}))
    return seen


def stores(game):
    """Each army's and convoy's place, strength and supply, and each depot's stock."""
    armies = {it["id"]: (it["place"], it["strength"], it["supply"]) for it in game.sheet("armies")}
    return armies | {it["id"]: (None, None, it["stock"]) for it in game.sheet("places")}


def assert_every_unit_is_accounted_for(game):
    armies = [row for row in game.sheet("armies") if row["units"]]
    in_armies = [id for row in armies for id in row["units"]]
    assert sorted(in_armies) == sorted(row["id"] for row in game.sheet("roster"))
    for id in game.state.seats:
        strength = sum(row["strength"] for row in armies if row["side"] == id)
        assert sum(change for change, _ in game.ledger(id, "figures")) == strength


def test_neither_the_seats_order_nor_their_ids_nor_the_order_of_sending_matters(seed):
    first = skirmish(seed, Random(0))
    assert skirmish(seed, Random(1), ("aye", "zed", "why", "bee")) == first
    assert seed > 2 or any(battles for battles, *_ in first)


def test_a_tie_that_is_broken_by_the_seats_is_noticed(monkeypatch):
    def taker(theatre, owner, there):
        return min(army.side for army in there)

    monkeypatch.setattr(control, "_taker", taker)
    with pytest.raises(AssertionError):
        test_neither_the_seats_order_nor_their_ids_nor_the_order_of_sending_matters(0)


# The only words by which supply comes into the campaign, or goes out of it.
MADE = r"gathers (\d+) supply"
USED = r"eats (\d+) supply|has only (\d+) of|(\d+) supply is lost|burns (\d+)"


def test_no_unit_or_supply_appears_or_vanishes_without_an_event(seed):
    def total():
        return sum(supply for *_, supply in stores(game).values())

    def told(words):
        lines = (line.text for entry in game.story() for line in entry.story)
        return sum(int(it[it.lastindex]) for line in lines for it in re.finditer(words, line))

    dice = Random(seed)
    seats = [force(id, team, dice, x=CELLS, y=CELLS) for id, team in TEAMS.items()]
    keys = {"speed": 2, "sight": 1, "contact": seed % 2, "stances": STANCES, "supply": SUPPLY}
    game = war(*seats, spots="", grid={"rows": 4, "columns": 5}, places=towns(CELLS, TEAMS), **keys)
    at_first = total()
    for _ in range(4):
        for id in TEAMS:
            any_order(game, id, dice, FORMING, CELLS)
            any_order(game, id, dice, ("march", "send-convoy"), CELLS)
        for row in (row for row in game.turn().sheet("battles") if not row["winner"]):
            game.send("umpire", "settle", battle=row["id"])
        assert_every_unit_is_accounted_for(game)
        assert total() == at_first + told(MADE) - told(USED)


@pytest.mark.parametrize("lost", ["supply", "units"])
def test_a_loss_that_is_not_told_is_noticed(monkeypatch, lost):
    if lost == "supply":
        monkeypatch.setattr(supply, "pool", lambda t, taker, givers: None)
    else:
        monkeypatch.setattr(forming, "_bring", lambda t, army, pieces: None)
    with pytest.raises(AssertionError):
        for seed in range(9):
            test_no_unit_or_supply_appears_or_vanishes_without_an_event(seed)


def force(id, team, dice, **armies):
    """Each army is somewhere among its cells, and has two units."""
    given = seat(id, team, dice.randint(3, 9))
    for name, cells in armies.items():
        army, units = f"{id}-{name}", [f"{id}-{name}-{n}" for n in (1, 2)]
        given["units"] += [{"id": u, "name": u, "figures": dice.randint(1, 9)} for u in units]
        given["armies"].append(
            {"id": army, "name": army, "place": dice.choice(cells), "units": units}
        )
    return given


def towns(cells, owners):
    town = {"stock": 5, "makes": 1}
    return {
        f"town-{cell}": {"name": cell, "cell": cell, "owner": owner, **town}
        for cell, owner in zip(cells[::2], [*owners] * 2, strict=False)
    }


# Two teams meet in the front. Nothing there can see as far as the Moon's rear.
FRONT = [f"{column}{row}" for column in "abc" for row in (1, 2, 3)]
REAR = [f"{column}{row}" for column in "klm" for row in (1, 2, 3)]
SIDES = {"red": "Sun", "green": "Sun", "blue": "Moon", "grey": "Moon"}
READERS = ("red", "umpire", "spectator", "green")
VALUES = ("blue-rear.place", "blue-rear.supply", "far.side", "blue.coin", "blue.score")
AMEND = {"type": "amend", "seq": 5, "drop": True, "reason": "A test"}


def twin(service, seed, secret, **keys):
    """`secret` draws all that goes on in the rear, and `seed` all else."""
    dice, unseen = Random(seed), Random(f"{seed} {secret}")
    seats = [force(id, team, dice, front=FRONT) for id, team in SIDES.items()]
    for given in seats[2:]:
        rear = force(given["id"], "Moon", unseen, rear=REAR, depth=REAR)
        given |= {key: given[key] + rear[key] for key in ("units", "armies")}
        given["start"] = {"coin": unseen.randint(0, 9)}
    places = towns(FRONT, SIDES) | towns(REAR, ["blue", "grey"])
    for place in places.values():
        place |= {"income": {"coin": 1}, "each_turn": [{"gain": "coin", "amount": "d6"}]}
    places["far"] = {"name": "Far", "cell": "l1", "income": {"coin": 2}}
    keys |= {"speed": 2, "sight": 1, "contact": seed % 2, "courier": dice.choice([None, 3])}
    keys |= {"stances": STANCES, "supply": SUPPLY, "grid": {"rows": 3, "columns": 13}}
    more = {"resources": {"coin": {"name": "coin"}}, "options": {"trades": True}}
    service.now = lambda: datetime(2030, 1, 1, tzinfo=UTC)
    game = War.start(service, road(*seats, spots="", places=places, file=more, **keys))

    def is_in_the_rear(id):
        piece = game.state.pieces.get(id)
        spot = piece.marks.get("place", id) if piece else id
        return spot == "far" or spot.removeprefix("town-") in REAR

    for turn in range(3):
        for army in (id for id in sorted(game.state.pieces) if id.endswith("-front")):
            game.march(army, dice.choice(FRONT), stance=dice.choice(["attack", "attack", "move"]))
        for id in ("blue", "grey"):
            # The count of a seat's orders is public, and so it is the same in both games.
            for types in (FORMING, ["march", "halt"]):
                if not any_order(game, id, unseen, types, REAR, is_in_the_rear):
                    game.send(id, "message", to={"blue": "grey", "grey": "blue"}[id], text="Well?")
        game.send("blue", "message", to="grey", text=f"Word {unseen.random()}")
        game.send("red", "message", to="green", text="Advance")
        for row in (row for row in game.turn().sheet("battles", "red") if not row["winner"]):
            if turn == 2:
                game.send("umpire", "play", battle=row["id"])
            elif dice.random() < 0.5:
                game.send("umpire", "settle", battle=row["id"])
            else:
                game.report(battle=row["id"], winner=dice.choice(row["sides"]))
    blues = Sight(game.game, "blue")
    add_post(service, blues, "game", f"Plan {secret}", shown_to="team", key="1")
    return game


def twins(service, seed, reader):
    games = [twin(service, seed, secret, umpire_plays=reader == "umpire") for secret in "ab"]
    assert games[0].sheet("armies", "blue") != games[1].sheet("armies", "blue")
    return games


def orders_to_try():
    """What a seat might preview, in the hope of learning about the rear."""
    ids = ["blue-rear", "far", "town-k1", "blue-the-convoy-from-k1"]
    orders = [{"type": "march", "army": "red-front", "to": to} for to in ("far", "m3")]
    powers = [AMEND, {"type": "rewind", "to": 3}]
    for id in ids:
        march = {"type": "march", "army": id, "to": "l2"}
        orders += [march, {"type": "trade", "to": "blue", "for_holdings": [id]}]
        orders += [{"type": "send-convoy", "depot": id, "to": "town-a1", "load": 9}]
        orders += [{"type": "act-for", "seat": "blue", "input": march | {"to": "z9"}}]
        powers += [{"type": "correct", "set": {f"{id}.place": "z9"}}]
    return orders + [power | {"reason": "A test"} for power in powers]


def questions():
    yield from (("/page/{id}/try", {"input": order}) for order in orders_to_try()[:8])
    yield "/page/{id}/moment?record=6", {"input": AMEND}
    yield from (f"/api/games/{{id}}/why?value={value}" for value in VALUES)
    yield from (f"/api/games/{{id}}/map/way?army={id}&to=m2" for id in ("red-front", "blue-rear"))
    yield from (f"/page/{{id}}/{page}" for page in ("force?whose=blue", "career?of=blue-rear-1"))
    for when in ("turn=2", "side=blue"):
        yield from (f"/api/games/{{id}}{path}?{when}" for path in ("", "/map", "/gazette"))
    yield from (f"/games/{{id}}/battle-sheets?battle=battle-{n}" for n in (1, 2))
    yield "/api/games/{id}/export?whole=true"


def assert_served_the_same(service, http, seed, reader):
    games = twins(service, seed, reader)
    answers = [served_outlets(it, reader, http(it.tokens[reader]), questions()) for it in games]
    assert not [name for name, text in answers[0].items() if '"status":5' in text]
    if reader == "umpire":
        # These give the umpire's own file, which has where each army started.
        for each in answers:
            del each["/page/ID/scenario?"], each["/page/ID/rules-text?"]
    assert_the_same(*answers)


def assert_the_same(first, second):
    """It shows where each pair first differs."""
    differences = []
    for name in (name for name in first if first[name] != second[name]):
        at = next(n for n in count() if first[name][n : n + 1] != second[name][n : n + 1])
        differences += [f"{name}: {it[name][max(0, at - 80) : at + 80]}" for it in (first, second)]
    assert not differences, "\n".join(differences)


def test_games_that_differ_only_in_what_a_reader_cannot_see_look_the_same(seed):
    reader = READERS[seed % len(READERS)]
    games = twins(Service(None), seed, reader)
    first, second = (outlets(game, reader, VALUES, orders_to_try()) for game in games)
    assert_the_same({"outlets": first}, {"outlets": second})


@pytest.mark.parametrize("reader", sampled(["red", "umpire"], quick=["red"]))
def test_they_look_the_same_through_every_route_and_stream_and_feed(service, http, reader):
    assert_served_the_same(service, http, 1, reader)


def test_a_leak_in_the_rules_is_noticed(monkeypatch):
    monkeypatch.setattr(secrets, "of_order", lambda keys, order: "all")
    with pytest.raises(AssertionError, match="outlets: "):
        test_games_that_differ_only_in_what_a_reader_cannot_see_look_the_same(0)


@pytest.mark.thorough
def test_a_leak_through_one_printed_page_is_noticed(service, http, monkeypatch):
    monkeypatch.setattr(paper, "sheet", lambda it, name: sheet(Sight(it.game, "umpire"), name))
    with pytest.raises(AssertionError, match="/games/ID/roster"):
        assert_served_the_same(service, http, 0, "spectator")


def test_ten_times_the_armies_take_at_most_fifteen_times_the_steps(service, monkeypatch):
    spent = []
    monkeypatch.setattr(Budget, "check", lambda budget: spent.append(budget.spent))
    play_a_turn(service, 20, 32)
    few = spent[-1]
    play_a_turn(service, 200, 100)
    assert 5 * few < spent[-1] < min(15 * few, MOST_STEPS // 10)


@cache
def played():
    """Orders, a split, a message, and battles both settled and on a table. Bots then finish it."""
    red = seat("red", "Sun", van="a", rear="a")
    seats = red, seat("green", "Sun", ally="g"), seat("blue", foe="d", far="e")
    places = {"c": {"owner": "blue", "income": {"coin": 1}}}
    more = {"options": {"turns": 5}, "resources": {"coin": {"name": "coin"}}}
    more["fields"] = {"vim": {"name": "Vim", "of": "armies", "roll": "d6"}}
    more["after"] = {"lost": [{"lose": "figures", "on": "fought", "amount": "d3"}]}
    file = road(*seats, sight=1, courier=3, stances=STANCES, places=places, file=more)
    game = War.on(file)
    game.send("red", "merge", army="rear", into="van")
    game.send("red", "garrison", army="van", units=["rear-men"])
    game.send("red", "message", to="green", text="Advance")
    game.turn(2, van="e", ally="a", foe="a")
    game.send("umpire", "settle", battle="battle-1")
    return conformance.Played(file, play_to_the_end(game.service, game.id))


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.xdist_group("a map conforms")
def test_it_conforms(check):
    check(played())


def test_the_check_still_notices_an_army_that_is_named_to_a_seat_which_never_saw_it(monkeypatch):
    monkeypatch.setattr(secrets, "of_order", lambda keys, order: "all")
    file = road(seat("red", van="a"), seat("blue", foe="g"), sight=1)
    with pytest.raises(AssertionError, match="record 1 names van to blue"):
        a_seat_knows_all_but_the_secrets(conformance.Played(file, War.on(file).turn(van="b").game))


def test_its_forms_are_in_plain_words_and_each_value_can_be_corrected():
    red = seat("red", van="a", rear="a")
    red["units"] += [{"id": "levy", "name": "Levy"}, {"id": "guns", "name": "Guns"}]
    red["armies"][0]["units"].append("guns")
    keys = {"sight": 1, "stances": STANCES, "umpire_plays": True, "places": {"a": {"owner": "red"}}}
    game = war(red, seat("blue", foe="c"), **keys)
    game.power("lift-fog")
    assert [*faults(Sight(game.game, "red")), *faults(Sight(game.game, "umpire"))] == []
    game.send("red", "merge", army="rear", into="van")
    state, moment = game.state, Moment(game.game, game.state.seq)
    pieces = [*(state.pieces[id] for id in ("van", "a", "levy")), state.removed["rear"]]
    assert list(walk(moment, pieces, set(), 1)) == []
    tried = ((input, try_power(moment, input, 1)) for input, _ in inputs_from_forms(moment))
    assert [(input, why) for input, why in tried if why] == []
