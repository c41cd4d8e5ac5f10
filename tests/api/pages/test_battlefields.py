"""A battle's printed sheets hold all that a club needs to fight it."""

import pytest

from tests.campaign.rules.expedition.column import KNOWN, MISSION, OUTPOST
from tests.driving import Driver


def overgrown_at_nightfall(service, *cards):
    keys = {"extends": "expedition/bakambo", "real_dice": ["wilkinson", "slavers"], **KNOWN}
    game = Driver.start(service, keys)
    for drawn in (["dense-vegetation"], ["gorilla"], cards):
        game.send("wilkinson", "draw")
        for card in drawn:
            game.send("wilkinson", "card", card=card)
        if drawn == ["gorilla"]:
            game.send("slavers", "card", card="nightfall")
    game.send("wilkinson", "march")
    game.send("slavers", "play-card", card="nightfall")
    return game


def sheets_of(visit, game, seat):
    reader = visit(game.tokens[seat], phone=True)
    reader.page.goto(f"/games/{game.id}/battle-sheets?battle=battle-1")
    return reader


EFFECTS = ("add 1d6 areas of vegetation", 'Units can see 54" in the first turn')


@pytest.mark.thorough
def test_the_sheets_are_enough_to_fight_the_mission(visit, service):
    game = overgrown_at_nightfall(service, MISSION)
    wilkinson, slavers = (sheets_of(visit, game, seat) for seat in ("wilkinson", "slavers"))
    for reader in (wilkinson, slavers):
        reader.sees(
            *EFFECTS,
            'It is 48" by 36"',
            'The chapel (building) 6" by 4", at (25, 15)',
            "deploys between (0, 8) and (8, 34)",
            "2 for saving the chapel",
            "3 for burning the school; 2 for holding the mission jetty",
            "1 for each enemy leader lost",
            "Mwanga or Jenkins earns 1 victory point",
        )
        # The mission has a chapel, a school and a jetty.
        assert reader.page.locator('.plan [style*="sign-building"]').count() == 3
        reader.check_access()
    wilkinson.sees('A field gun, 36"; a machine gun, 24"')
    characters = slavers.page.get_by_role("table", name="Characters").locator("td")
    assert characters.all_inner_texts() == ["Mwanga", "Holy man", "First Free-men"]
    assert "Free-men" not in wilkinson.page.content()


def test_a_battle_with_no_layout_still_says_what_its_cards_do(visit, service):
    sheets_of(visit, overgrown_at_nightfall(service, *OUTPOST), "wilkinson").sees(*EFFECTS)
