"""Clubs in the middle of things, and with all that is kept beside a game, to be recorded."""

from contextlib import contextmanager
from unittest.mock import patch

from campaign import invitations
from campaign.between.notices import channels, destinations
from campaign.between.tick import tick
from campaign.between.timetables import set_deadline
from campaign.bots.autoplay import autoplay
from campaign.picturing import store_map_picture
from campaign.posting import add_post, remove_post, reword_post
from campaign.reading.sight import Sight
from tests.campaign.club.league import FILE, League
from tests.clock import Clock
from tests.driving import Driver
from tests.pictures import flag, saved
from tests.sink import Sink

# No name under .invalid is ever a real host.
CHANNEL, WEBHOOK = "json://club.invalid/channel", "https://club.invalid/hook"


@contextmanager
def redirected():
    """A sink on this machine gets what is sent to either URL, and nothing else is sent."""
    send = channels.start_sending
    with Sink() as sink:
        urls = {CHANNEL: sink.url, WEBHOOK: sink.webhook}
        with patch.object(channels, "start_sending", lambda url, *rest: send(urls[url], *rest)):
            yield sink


def _foraging(resource):
    effects = [{"gain": resource, "amount": "d6"}]
    return {"actions": {"forage": {"name": "Forage", "effects": effects}}}


def _owe_a_die(game, *seats):
    for seat in seats:
        game.send("umpire", "set-dice", seat=seat, real=True)
        game.send(seat, "do", action="forage")
    return game


def busy_map(service):
    """On the fourth day one order is sealed, and two commanders owe a die."""
    war = Driver.start(service, {"extends": "open/map"} | _foraging("drafts"))
    next(game for game in autoplay(service, war.id) if war.state.round == 4)
    war.send("varro", "march", army="first", to="tessen")
    return _owe_a_die(war, "ilke", "oswin")


def busy_league(service):
    """A result, a challenge and a trade each wait for a rival, and two seats owe a die."""
    league = League.of(service, 6, FILE | _foraging("gold"))
    league.umpire("set-holding", holding="mill", owner="ants")
    league.umpire("played", sides=["ants", "bees"], points={"ants": 12, "bees": 7})
    league.send("cats", "played", sides=["cats", "dogs"], winner="cats")
    league.send("bees", "challenge", rival="ants", stake="mill", wager={"gold": 2})
    league.send("dogs", "trade", to="ants", goods={"gold": 5}, for_holdings=["mill"])
    return _owe_a_die(league, "eels", "foxes")


def between_meetings(service):
    """Gives the games, and the facts that no seed fixes. It ends at noon on Friday 5 March 2027."""
    clock, league = Clock(service), League.of(service)
    invitation = invitations.invite(service, league.id, cap=8).token
    league.tokens["otters"] = invitations.join(service, invitation, "Otters").token
    set_deadline(service, league.id, "2027-03-04 20:00", "Europe/London", "1 week")
    with redirected() as sink:
        destinations.add(service, league.id, CHANNEL)
        gone = destinations.add(service, league.id, WEBHOOK, "bees")
        destinations.remove(service, league.id, gone.id)
        league.umpire("played", sides=["ants", "bees"], points={"ants": 12, "bees": 7})
        service.store.mark_read(league.id, "ants", league.game.seq)
        _fill_the_album(service, league)
        clock.tick("2027-03-05T11:00:00Z")
        # The webhook's first notice is refused, and so is kept.
        secret = destinations.add(service, league.id, WEBHOOK, "cats").secret
        league.send("dogs", "trade", to="cats", goods={"gold": 1}, for_goods={"gold": 2})
        sink.status, clock.now = 503, clock.now.replace(hour=12)
        assert tick(service).failed
        [refused] = [each.json["data"] for each in sink.received if "data" in each.json]
    picture = store_map_picture(service.store, saved(flag((300, 220)))).hash
    war = Driver.start(service, {"extends": "open/map", "map": {"picture": picture}})
    war.send("umpire", "set-bot", seat="maud", on=True)
    facts = {"league": league.id, "war": war.id, "invitation": invitation, "secret": secret}
    return [league, war], facts | {"refused": refused}


def _fill_the_album(service, league):
    def post(seat, text, **more):
        return add_post(service, Sight(league.game, seat), "battle-1", text, **more).id

    post("ants", "The last charge", file=saved(flag()))
    reword_post(service, Sight(league.game, "bees"), post("bees", "We lost."), "We *nearly* won.")
    post("bees", "Next time, the left.", shown_to="sender")
    remove_post(service, Sight(league.game, "umpire"), post("cats", "Unkind words"))
