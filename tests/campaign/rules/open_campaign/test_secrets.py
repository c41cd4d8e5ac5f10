"""`seen_by`. Two games that differ only in a secret look the same to all who may not see it.

Red and Green are a team, and Blue is their rival.
"""

import re

import pytest
from litestar.testing import TestClient

from api.app import create_app
from battles.engine.play.catalogue import merged
from battles.engine.schema.errors import Malformed, Refused
from battles.engine.story.values import values
from campaign import registry
from campaign.between.notices.composing import Position, compose
from campaign.reading.news import news
from campaign.reading.sight import Sight
from campaign.service import Service
from tests.campaign.rules.open_campaign.small import FILE, GREEN, Campaign
from tests.driving import ADMIN_KEY
from tests.outlets import outlets
from tests.sampling import sampled
from tests.saved import unpacked

pytestmark = pytest.mark.rule(
    "campaign.own-secrets", "campaign.shared-secrets", "campaign.umpires-secrets"
)

RED, BLUE = FILE["seats"]
CLUB = {
    "options": {"pace": "free", "results": "rival", "challenges": True, "trades": True},
    "real_dice": ["red", "umpire"],
    "seats": [RED | {"team": "Sun"}, BLUE, GREEN | {"team": "Sun"}],
    "resources": {"glory": {"name": "glory", "start": 2}},
}
# The nearest seats that may not see each kind of secret, and the farthest that may.
BLIND = {"team": ["blue", "spectator"], "owner": ["green", "blue"], "umpire": ["red", "blue"]}
SIGHTED = {"team": "green", "owner": "red", "umpire": "umpire"}
VALUES = [
    "red.loot",
    "red.plot",
    "foot.plot",
    "foot",
    "red.figures",
    "ford.plot",
    "plot",
    "red.sum",
]
PROBES = [
    {"type": "give", "to": "red", "goods": {"glory": 1}},
    {"type": "do", "action": "try"},
    {"type": "played", "rival": "red", "losses": {"foot": 9}},
    {"type": "played", "rival": "red", "losses": {"fot": 1}},
    {"type": "take-back"},
]
PLOT = {"name": "Plot", "limit": 7}
LUCK = {
    "name": "Luck",
    "rows": [
        {"upto": 3, "text": "Nothing."},
        {"upto": 6, "text": "A windfall.", "effects": [{"gain": "plot"}, {"task": "Reward him."}]},
    ],
}
CARDS = {
    "boon": {"name": "Boon", "text": "{me} is lucky.", "effects": [{"gain": "glory", "amount": 5}]},
    "feint": {"name": "Feint"},
    "ruse": {"name": "Ruse"},
}


def club(*files, **keys):
    file = merged(FILE, CLUB)
    for more in (*files, keys):
        file = merged(file, more)
    return Campaign.start(Service(None), file)


def with_red(**own):
    red, *others = CLUB["seats"]
    return {"seats": [red | own, *others]}


def action(*effects, **keys):
    return {"name": "Try", "times": 9, "effects": list(effects), **keys}


def answer(game, type, **given):
    """Whoever is asked answers. Gives the number of the record."""
    [asked] = [prompt for prompt in game.state.prompts if prompt.lane]
    game.send(asked.seat, type, **given)
    return game.state.seq


def tried(*effects, **keys):
    game = club({"actions": {"try": action(*effects)}}, keys)
    game.send("red", "do", action="try")
    return game


# Each of these plays a game in which a secret is as `n` has it, which is 0 or 1.


def a_resource(level, n):
    loot = {
        "name": "loot",
        "seen_by": level,
        "limit": 12,
        "upkeep": 2,
        "shortage": [{"say": "Hunger."}],
    }
    game = tried(
        {"lose": "loot"},
        {"gain": "loot", "amount": "d6"},
        resources={"loot": loot},
        **with_red(start={"loot": 12 * n}),
    )
    seq = answer(game, "roll", faces=[1 + 5 * n])
    game.power("amend", seq=seq, input={"type": "roll", "faces": [2 + 3 * n]})
    game.power("correct", set={"red.loot": 2 + 3 * n})
    return game


def a_seats_field(level, n):
    fields = {
        "plot": PLOT | {"of": "seats", "seen_by": level},
        "sum": {"name": "Sum", "of": "seats", "seen_by": level, "formula": "it.plot + it.glory"},
    }
    game = tried({"gain": "plot"}, fields=fields, **with_red(fields={"plot": 7 * n}))
    game.power("correct", set={"red.plot": 7})
    return game


def a_units_field(level, n):
    fields = {"plot": PLOT | {"of": "leaders", "roll": "d6", "seen_by": level}}
    fields["xp"] = {"seen_by": level}
    foot, mob = RED["units"]
    game = club(with_red(units=[foot | {"fields": {"xp": 3 * n}}, mob]), fields=fields)
    answer(game, "roll", faces=[1 + n])
    return game


def a_holdings_field(level, n):
    return tried(
        {"gain": "plot", "on": "me.holdings"},
        fields={"plot": PLOT | {"of": "holdings", "seen_by": level}},
        holdings={"ford": {"name": "The Ford", "owner": "red", "fields": {"plot": 7 * n}}},
    )


def the_files_own(level, n):
    fields = {
        "plot": PLOT | {"of": "campaign", "start": n, "seen_by": level},
        "curse": {"name": "Curse", "of": "things", "seen_by": level},
    }
    game = club(fields=fields, things={"axe": {"name": "Axe", "start": 1, "fields": {"curse": n}}})
    game.power("house-rule", set={"things.axe.fields.curse": 1})
    game.power("house-rule", set={"things.orb": {"name": "Orb", "fields": {"curse": 5 + n}}})
    return game


def a_roster(level, n):
    foot, mob = RED["units"]
    units = [foot | {"figures": 5 + 5 * n}, mob | {"name": ("Mob", "Horde")[n]}]
    hurt = {"name": "Hurt", "rows": [{"upto": 6, "text": "{it} limps."}]}
    game = tried(
        {"roll": "hurt", "on": "me.units[1]"},
        {"lose": "figures", "on": "units"},
        options={"rosters": level},
        tables={"hurt": hurt},
        **with_red(units=units),
    )
    answer(game, "roll", faces=[1 + n])
    game.send("red", "hire", kind="spears", name=("Pikes", "Bills")[n])
    game.send("umpire", "rename", id="ash", name=("Elm", "Oak")[n])
    return game


def a_rosters_ups_and_downs(level, n):
    """Picks, statuses and triggers each name a piece. So do losses that are only noted."""
    tire = action({"gain": "weary", "on": "who"}, pick={"who": {"from": "me.fit"}})
    game = club(
        options={"rosters": level, "losses": "noted"},
        actions={"try": tire},
        statuses={"weary": {"name": "Weary", "lasts": {"turns": 1}, "reported": True}},
        triggers={"moan": {"for": "me.units", "when": "it.weary", "effects": [{"say": "{it}!"}]}},
    )
    game.send("red", "do", action="try", picks={"who": ("foot", "mob")[n]})
    return game


def a_thing(level, n):
    wares = {id: {"name": id, "cost": {"gold": 1}, "seen_by": level} for id in ("map", "key")}
    game = club(things=wares, triggers={"boast": {"at": "buy", "effects": [{"say": "A {it}!"}]}})
    game.send("red", "buy", thing=("map", "key")[n])
    game.send("red", "give", to="green", goods={("map", "key")[n]: 1})
    return game


def an_order(level, n):
    orders = {
        "wait": action(name="Wait", seen_by=level, cost={"glory": 1}),
        "scheme": action({"gain": "plot"}, {"task": "Tell him."}, seen_by=level, cost={"glory": 1}),
        "try": action({"task": "Look into it."}),
    }
    game = club(actions=orders, fields={"plot": PLOT | {"of": "seats", "seen_by": level}})
    game.send("red", "do", action=("wait", "scheme")[n])
    game.send("red", "do", action="try")
    return game


def a_roll(level, n):
    game = tried(
        {"roll": "luck"},
        {"let": "x", "be": "d6", "seen_by": level},
        {"gain": "glory", "amount": "d6"},
        tables={"luck": LUCK | {"seen_by": level}},
        fields={"plot": PLOT | {"of": "seats", "seen_by": level}},
    )
    seq = answer(game, "roll", faces=[6 - 5 * n])
    answer(game, "roll", faces=[1 + n])
    answer(game, "roll", faces=[3])
    game.power("amend", seq=seq, input={"type": "roll", "faces": [2 + 3 * n]})
    return game


def a_hand(level, n):
    draw = {"draw": "tricks", "keep": True}
    game = tried(draw, decks={"tricks": {"cards": CARDS, "seen_by": level}})
    answer(game, "card", card=("boon", "ruse")[n])
    game.send("blue", "do", action="try")
    answer(game, "card", card="feint")
    return game


def a_briefing(level, n):
    game = club(
        with_red(fields={"plot": n}),
        fields={"plot": PLOT | {"of": "seats", "seen_by": level}},
        battles={"raid": {"briefing": "Take hill {me.plot}."}},
    )
    game.send("umpire", "arrange", sides=["red", "blue"])
    return game


def go_on(game, secret, n):
    """A trade, and a battle that both sides enter, with a wager."""
    game.send("red", "trade", to="blue", goods={"glory": 1}, for_goods={"glory": 1})
    game.send("blue", "accept")
    if secret is not a_briefing:
        game.send("blue", "challenge", rival="red", wager={"glory": 1})
        game.send("red", "accept")
    own = {
        a_roster: {"losses": {"foot": 1 + n}},
        a_rosters_ups_and_downs: {"losses": {"foot": 1 + n}, "fates": {("ash", "mob")[n]: "weary"}},
        a_units_field: {"earned": [{"piece": "foot", "field": "xp", "amount": 1 + n}]},
    }
    game.send("red", "played", rival="blue", winner="blue", **own.get(secret, {}))
    game.send("blue", "confirm")
    assert game.row("battles", "battle-1")["winner"] == "blue"
    game.send("umpire", "close-round")
    return game


def seen(game, seat):
    notice, _ = compose(game.game, seat, Position({game.id: 0}), game.service.now())
    told = notice.title, notice.text, news(Sight(game.game, seat), 0)
    return outlets(game, seat, VALUES, PROBES), told


SECRETS = [
    *((secret, level) for secret in (a_resource, a_seats_field, a_roll) for level in BLIND),
    *((secret, level) for secret in (a_roster, an_order, a_hand) for level in ("team", "owner")),
    *((a_units_field, "owner"), (a_holdings_field, "team"), (a_holdings_field, "umpire")),
    *((the_files_own, "umpire"), (a_briefing, "owner")),
    *((a_rosters_ups_and_downs, "owner"), (a_thing, "team")),
]


# A quick run has each secret at one of its levels.
@pytest.mark.parametrize(("secret", "level"), sampled(SECRETS, quick=dict(SECRETS).items()))
def test_a_secret_shows_only_to_those_who_may_see_it(secret, level):
    one, other = (go_on(secret(level, n), secret, n) for n in (0, 1))
    for seat in BLIND[level]:
        assert seen(one, seat) == seen(other, seat)
    assert seen(one, SIGHTED[level]) != seen(other, SIGHTED[level])
    assert other.verifies()


def test_the_page_and_the_printed_sheets_keep_a_secret():
    paths = [
        *(f"/games/ID/{name}" for name in ("roster", "battle-sheets?battle=battle-2", "saved")),
        *(f"/api/games/ID/{name}" for name in ("log", "changed", "verify", "why?value=foot")),
        *(f"/page/ID/{name}" for name in ("chronicle", "ledger", "replay", "home")),
        "/api/games/ID/luck",
        *(f"/page/ID/{name}" for name in ("standings", "force?whose=red", "career?of=foot")),
    ]

    def pages(n):
        game = go_on(a_roster("team", n), a_roster, n)
        game.power("amend", seq=2, input={"type": "roll", "faces": [5 + n]})
        game.send("umpire", "arrange", sides=["red", "blue"])
        client = TestClient(create_app(game.service, ADMIN_KEY))
        client.headers["Authorization"] = f"Bearer {game.tokens['blue']}"
        got = {path: client.get(path.replace("ID", game.id)) for path in paths}
        assert [path for path in paths if got[path].status_code != 200] == [paths[6], paths[-1]]
        varying = rf"{game.id}|[0-9a-f]{{64}}|\d{{4}}-\d\d-\d\dT[\d:]+Z"
        return {path: re.sub(varying, "", unpacked(answer.text)) for path, answer in got.items()}

    one, other = pages(0), pages(1)
    assert [path for path in paths if one[path] != other[path]] == []
    assert "Guard" in one[paths[1]] and "Foot" not in "".join(one.values())


def known(game, seat, name):
    return {str(path): it for path, it in values(game.game.state(seat=seat)).items()}.get(name)


def told(game, seat):
    return [line.text for entry in game.story(seat) for line in entry.story]


def who_knows(game, name):
    return [s for s in ("red", "green", "blue", "spectator") if known(game, s, name) is not None]


def test_a_secret_follows_its_team_its_owner_and_the_house_rules():
    game = club(
        options={"rosters": "team"},
        resources={"gold": {"seen_by": "team"}},
        fields={"xp": {"seen_by": "owner"}, "plot": PLOT | {"of": "holdings", "seen_by": "owner"}},
        holdings={"ford": {"name": "The Ford", "owner": "red", "fields": {"plot": 4}}},
    )
    assert who_knows(game, "red.gold") == who_knows(game, "foot.figures") == ["red", "green"]
    assert who_knows(game, "foot.xp") == who_knows(game, "ford.plot") == ["red"]

    game.send("umpire", "set-team", seat="green")
    game.send("umpire", "set-team", seat="blue", team="Sun")
    game.send("red", "give", to="green", holdings=["ford"])
    assert who_knows(game, "red.gold") == who_knows(game, "foot.figures") == ["red", "blue"]
    assert (who_knows(game, "foot.xp"), who_knows(game, "ford.plot")) == (["red"], ["green"])
    assert (known(game, "blue", "red.gold"), known(game, "green", "ford.plot")) == (10, 4)
    rows = {row["id"]: row["xp"] for row in game.sheet("roster", "blue")}
    assert rows == {"foot": None, "mob": None, "guard": 0}

    game.power("house-rule", set={"rosters": "all", "resources.gold.seen_by": "owner"})
    assert who_knows(game, "foot.figures") == ["red", "green", "blue", "spectator"]
    assert who_knows(game, "red.gold") == who_knows(game, "foot.xp") == ["red"]
    assert [r["side"] for r in game.sheet("baggage", "blue") if r["id"] == "gold"] == ["blue"]

    opened = ("resources.gold", "fields.xp", "fields.plot")
    game.power("house-rule", set={f"{key}.seen_by": "all" for key in opened})
    game.send("red", "hire", kind="spears")
    assert [known(game, "spectator", name) for name in ("red.gold", "foot.xp")] == [6, 0]
    assert game.sheet("roster", "spectator") != [] and game.verifies()


def test_a_house_rule_can_bring_the_first_secret_and_a_fork_keeps_it():
    game = club()
    game.power("house-rule", set={"resources.gold.seen_by": "owner", "rosters": "owner"})
    game.send("red", "hire", kind="spears", name="Pikes")
    fork = Campaign(game.service, game.service.fork(game.id).id)
    for each in (game, fork):
        assert who_knows(each, "red.gold") == who_knows(each, "red-pikes.figures") == ["red"]
        assert b"Pikes" not in each.export("green") and each.verifies()


def test_a_secret_of_what_nobody_holds_is_the_umpires_alone():
    game = club(
        fields={"plot": PLOT | {"of": "holdings", "seen_by": "owner"}},
        holdings={"ford": {"name": "The Ford"}},
    )

    def logged_audiences(plot):
        seq = game.power("correct", set={"ford.plot": plot})
        return [each.seen_by for each in game.game.record(seq).events if each.seen_by is not None]

    assert (logged_audiences(4), who_knows(game, "ford.plot")) == ([[]], [])
    game.send("umpire", "set-holding", holding="ford", owner="red")
    assert (logged_audiences(5), who_knows(game, "ford.plot")) == ([["red"]], ["red"])


def test_a_captor_sees_his_captive_until_he_is_free():
    game = club(options={"rosters": "owner"})
    game.send("umpire", "played", sides=["red", "blue"], winner="blue", fates={"ash": "captured"})
    assert who_knows(game, "ash.fate") == ["red", "blue"]
    game.send("blue", "give", to="red", captives=["ash"])
    assert who_knows(game, "ash.fate") == ["red"]


def test_an_open_change_with_a_secret_cause_is_shown_without_its_reason():
    game = club(actions={"try": action({"gain": "glory"}, name="Bribe", seen_by="owner")})
    game.send("red", "do", action="try")
    assert told(game, "red")[-2:] == ["Red: Bribe.", "Red: glory +1 (Bribe), now 3."]
    assert [line.text for line in game.story("green")[-1].story] == ["Red: glory +1, now 3."]
    assert game.story("green")[-1].heading == "Red took an action"


def test_an_effect_reads_any_secret_and_then_there_is_no_preview_or_taking_back():
    spy = {"say": "Blue has {seats[1].gold}.", "seen_by": "owner"}
    shout = {"say": "A spy is abroad.", "seen_by": "all"}
    game = club(
        resources={"gold": {"seen_by": "owner"}},
        actions={"spy": action(spy, shout, seen_by="team"), "try": action({"gain": "gold"})},
    )
    preview = game.preview("do", seat="red", action="spy")
    assert preview.stops_at == "What follows depends on a secret."
    assert [line.text for line in preview.story] == ["Red: Try."]
    game.send("red", "do", action="try")
    game.send("red", "take-back")
    game.send("red", "do", action="spy")
    assert told(game, "red")[-3:] == ["Red: Try.", "Blue has 3.", "A spy is abroad."]
    assert told(game, "green")[-2:] == ["Red: Try.", "A spy is abroad."]
    assert [line.text for line in game.story("blue")[-1].story] == ["A spy is abroad."]
    with pytest.raises(Refused, match="cannot be taken back"):
        game.send("red", "take-back")


def test_whoever_ends_a_turn_gets_no_preview_of_a_secret_shortage():
    def preview(held):
        game = club(
            with_red(start={"gold": held}),
            options={"pace": "turns"},
            resources={
                "gold": {"seen_by": "owner", "upkeep": 1, "shortage": [{"lose": "glory"}]},
                "luck": {"name": "luck", "seen_by": "umpire", "start": 9, "upkeep": 1},
            },
        )
        for seat in ("red", "green"):
            game.send(seat, "done")
        return game.preview("done", seat="blue")

    assert preview(1) == preview(2)
    assert (preview(1).stops_at, preview(1).cautions) == ("What follows depends on a secret.", [])


@pytest.mark.parametrize("level", BLIND)
def test_a_secret_die_leaves_the_open_ones_as_they_would_be(level):
    def played(order):
        game = club(
            real_dice=[],
            actions={
                "wait": action(seen_by=level),
                "cast": action({"let": "x", "be": "d6"}, seen_by=level),
                "try": action({"gain": "glory", "amount": "d100"}),
            },
        )
        for each in (order, "try"):
            game.send("red", "do", action=each)
        return outlets(game, "blue")

    assert played("wait") == played("cast")


def test_only_an_open_campaign_has_secret_effects():
    card = {"name": "Omen", "effects": [{"task": "Tell nobody.", "seen_by": "umpire"}]}
    with pytest.raises(Malformed, match="seen_by: only an open campaign has this key"):
        registry.scenario({"extends": "expedition/wilkinson", "campaign_deck": {"omen": card}})


def test_a_seat_that_owes_a_secret_die_gives_no_other_order():
    game = tried({"gain": "gold", "amount": "d6", "seen_by": "owner"})
    own = [p for p in Sight(game.game, "red").prompts() if p.seat == "red"]
    assert [prompt.types for prompt in own] == [["roll", "roll-for-me"]]
    assert [p.text for p in Sight(game.game, "blue").prompts() if p.lane] == ["A secret roll."]


def test_a_table_is_sent_no_secret_field():
    def muster(n):
        foot, mob = RED["units"]
        units = [foot | {"fields": {"xp": n}}, mob]
        game = club(with_red(units=units), fields={"xp": {"seen_by": "owner"}})
        game.send("umpire", "arrange", sides=["red", "blue"])
        table = game.table()
        return outlets(game, "blue").replace(table.id, ""), table.state.scenario

    assert muster(0) == muster(2)


def test_a_seat_sends_a_battle_to_the_table_without_seeing_its_rival():
    game = club(options={"rosters": "owner"})
    game.send("umpire", "arrange", sides=["red", "blue"])
    [form] = [o for p in Sight(game.game, "red").prompts() for o in p.offers if o.type == "play"]
    assert (form.barred, form.values("without")) == ("", ["foot", "mob", "ash"])


def test_a_seat_cannot_spend_a_secret_store_that_it_has_wagered():
    game = club(resources={"gold": {"seen_by": "owner"}})
    game.send("red", "challenge", rival="blue", wager={"gold": 8})
    with pytest.raises(Refused, match="2 gold short of what it has offered or wagered"):
        game.send("red", "hire", kind="spears")


def test_a_player_keeps_no_books_of_the_umpires_secrets():
    unseen = {"seen_by": "umpire"}
    game = club(options={"books": "open"}, fields={"xp": unseen}, resources={"glory": unseen})
    for type, given in (
        ("change-warrior", {"piece": "foot", "add": {"xp": 1}}),
        ("change-resources", {"resources": {"glory": -9}}),
        ("give", {"to": "blue", "goods": {"glory": 9}}),
    ):
        reason = {} if type == "give" else {"reason": "a guess"}
        with pytest.raises(Refused, match=r"no (number|resource or thing) '(xp|glory)'"):
            game.send("red", type, **given, **reason)


@pytest.mark.rule("campaign.hands")
def test_a_held_card_stays_out_of_the_reshuffle_and_is_shown_when_it_is_played():
    game = club(
        real_dice=["umpire"],
        decks={"tricks": {"cards": CARDS, "seen_by": "owner"}},
        actions={
            "keep": action({"draw": "tricks", "keep": True}),
            "turn": action({"draw": "tricks"}),
            "count": action({"say": "{len(me.hand)} {'boon' in me.hand}", "seen_by": "owner"}),
        },
    )

    def draw(seat, action, card):
        game.send(seat, "do", action=action)
        left = [option.value for option in game.state.paused.question.options]
        game.send("umpire", "card", card=card)
        return left

    def hands(seat):
        return [(row["side"], row["name"]) for row in game.sheet("hands", seat)]

    assert draw("red", "keep", "boon") == ["boon-1", "feint-1", "ruse-1"]
    assert draw("blue", "turn", "feint") == ["feint-1", "ruse-1"]
    assert draw("blue", "turn", "ruse") == ["ruse-1"]
    assert draw("blue", "keep", "ruse") == ["feint-1", "ruse-1"]
    assert hands("red") == [("red", "Boon"), ("blue", "A card from the tricks deck")]
    game.send("red", "do", action="count")
    assert (told(game, "red")[-1], game["red.glory"]) == ("1 yes.", 2)
    with pytest.raises(Refused, match="no card in your hand called 'boon'"):
        game.send("blue", "play-card", card="boon")
    with pytest.raises(Refused, match="Somebody holds one"):
        game.power("house-rule", set={"decks.tricks.cards.boon": None})

    game.send("red", "play-card", card="boon")
    assert told(game, "spectator")[-3:] == [
        "A card from the tricks deck is played by Red, and is Boon.",
        "Red is lucky.",
        "Red: glory +5 (Boon), now 7.",
    ]
    assert hands("umpire") == [("blue", "Ruse")]
    assert draw("green", "keep", "feint") == ["feint-1"]
    assert draw("green", "keep", "boon") == ["boon-1"]
    game.send("red", "do", action="keep")
    assert told(game, "red")[-1] == "Every card of the tricks deck is in somebody's hand."
    assert game.verifies()


HIDDEN = {
    "resources": {"gold": {"seen_by": "owner"}, "doom": {"name": "doom", "seen_by": "umpire"}},
    "fields": {"xp": {"seen_by": "team"}},
}


def computed(formula, seen_by="all", of="seats"):
    return {"fields": {"sum": {"name": "Sum", "of": of, "formula": formula, "seen_by": seen_by}}}


def picking(among, where, **keys):
    return {"actions": {"try": action(pick={"who": {"from": among, "where": where}}, **keys)}}


def priced(amount):
    return {"kinds": {"spears": {"cost": {"gold": amount}}}}


@pytest.mark.parametrize(
    "keys",
    [
        computed("it.gold + sum(u.xp for u in it.units)", "owner"),
        computed("sum(u.xp for a in me.allies for u in a.units if u.xp)", "team"),
        computed("sum(s.gold + s.doom for s in seats)", "umpire"),
        computed("it.xp + len(me.units)", "team", "all") | {"options": {"rosters": "owner"}},
        picking("me.fit", "it.xp", cost={"gold": "who.xp"}),
        {"barred": {"equip": [{"if": "bearer.xp < me.gold", "why": "He has {bearer.xp}."}]}},
        {"triggers": {"doom": {"when": "me.doom > 3", "effects": [{"say": "Doom."}]}}},
        priced("me.gold // 2 + [u for u in me.fit if u.xp][0].xp"),
    ],
)
def test_a_formula_may_read_what_all_its_readers_see(keys):
    assert club(HIDDEN, keys).state.round == 1


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        (computed("it.gold"), "sum.formula: it reads `gold`, .* its owner, .* shown to everybody"),
        (computed("it.gold", "team"), "seen only by its owner, and it is shown to its team"),
        (computed("it.doom", "owner"), "seen only by the umpire"),
        (computed("sum(s.gold for s in seats)", "owner"), "a seat that may not own it"),
        (computed("sum(a.gold for a in me.allies)", "owner"), "it reads `gold`"),
        (computed("sum(me.gold for me in seats)", "owner"), "it reads `gold`"),
        (computed("len(it.units)") | {"options": {"rosters": "team"}}, "it reads `units`"),
        (computed("it.cost.gold", of="all") | priced("me.gold"), "sum.formula: it reads `gold`"),
        (priced("seats[0].gold"), "kinds.spears.cost.gold: it reads `gold`"),
        ({"kinds": {"spears": {"cost": {"doom": 1}}}}, "cost.doom: only the umpire sees it"),
        ({"standings": {"order": ["a"], "columns": {"a": "me.gold"}}}, "columns.a: it reads"),
        ({"battles": {"raid": {"briefing": "{rival.gold}"}}}, "raid.briefing: it reads `gold`"),
        ({"resources": {"gold": {"upkeep": "me.doom"}}}, "gold.upkeep: it reads `doom`"),
        (picking("seats", "it.gold"), "try.pick.who.where: it reads `gold`"),
        (picking("seats[0].fit", "True", cost={"gold": "who.xp"}), "try.cost.gold: it reads `xp`"),
        ({"barred": {"give": [{"if": "rival.gold", "why": "No."}]}}, r"give\[0\].if: it reads"),
        ({"barred": {"buy": [{"if": "True", "why": "{me.doom}"}]}}, r"buy\[0\].why: it reads"),
        ({"awards": {"rich": {"name": "Rich", "most": "me.gold"}}}, "rich.most: it reads `gold`"),
        ({"options": {"ends": "seats[0].doom > 3"}}, "options.ends: it reads `doom`"),
        ({"statuses": {"rich": {"name": "Rich", "fields": {"xp": "me.gold"}}}}, "to its team"),
        ({"options": {"victory": "gold"}}, "options.victory: 'gold' is a secret"),
        ({"resources": {"doom": {"weight": 1}}}, "doom.seen_by: a seat must see what it buys"),
        (computed("1", "owner", "campaign"), "sum.seen_by: no seat owns it"),
        (
            {"battles": {"raid": {"troops": {"spears": {"fields": {"drill": "xp"}}}}}},
            "fields.drill: 'xp' is a secret, and the table would show it",
        ),
        (
            {
                "decks": {"tricks": {"cards": CARDS, "seen_by": "umpire"}},
                "each_turn": [{"draw": "tricks", "keep": True}],
            },
            "keep: a seat must see a card that it keeps",
        ),
    ],
)
def test_a_file_that_would_give_a_secret_away_is_refused(keys, problem):
    with pytest.raises(Malformed, match=problem):
        club(HIDDEN, keys)
