"""What a league says, and what it leaves unsaid."""

from campaign.reading.sight import Sight
from campaign.reading.views import view
from tests.campaign.club.league import League


def test_a_league_has_rounds_and_tells_of_a_battle_once(service):
    league = League.of(service, 2, turns=2)
    league.umpire("close-round")
    league.umpire("pair")
    seen = [view(Sight(league.game, seat)) for seat in ("umpire", "ants")]
    shown = [text for each in seen for text in (*each.alerts, *(p.text for p in each.prompts))]
    assert "This is the last round." in shown
    assert all(prompt.offers for prompt in seen[0].prompts)
    league.umpire("close-round")
    told = [line.text for entry in league.story() for line in entry.story]
    assert [text for text in told if text.startswith("Round")] == ["Round 1.", "Round 2."]
    assert [text for text in told if "Ants v Bees" in text] == ["Ants v Bees is arranged."]
    assert [text for text in (*told, *shown) if "turn" in text.lower()] == []


def test_the_pairing_system_cannot_be_left_blank(service):
    prompts = view(Sight(League.of(service, 2).game, "umpire")).prompts
    [form] = (form for prompt in prompts for form in prompt.offers if form.type == "pair")
    assert [(f.name, f.default) for f in form.fields if f.required] == [("system", "swiss")]
