"""A league in the terminal. Its guide's examples run too, in tests/test_manual.py."""

from tests.campaign.club.league import League


def test_show_gives_what_waits_then_what_is_usual_then_the_standings(service, hongo):
    league = League.of(service, seats=8)
    hongo("act", league.id, "--as", "ants", "challenge", "bees")
    league.send("cats", "played", rival="dogs", winner="cats")
    out = hongo("show", league.id, "--as", "bees").out
    parts = ["Waiting for Bees: Ants challenges Bees", "played rival=", "Also: ", "Hens", "Foot"]
    places = [out.index(part) for part in parts]
    assert places == sorted(places)
    assert "ants-foot" not in out
    assert len(out.splitlines()) < 32
    umpires = hongo("show", league.id).out
    assert "Nothing is waiting for you." in umpires
    assert "Open to" not in umpires
    assert "Open to Hens" in hongo("show", league.id, "--all").out
