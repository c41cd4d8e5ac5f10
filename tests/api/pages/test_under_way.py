"""Typing in a campaign that is already under way, on the desk."""

import pytest
from playwright.sync_api import expect

from tests.api.pages.test_desk import choose, fail_to_start, opened, unfold


def under_way(visit, scenario):
    umpire = choose(visit(phone=True), scenario)
    unfold(umpire, "A campaign under way")
    return umpire


def fold(umpire, name):
    umpire.page.locator("summary", has_text=name).filter(visible=True).first.click()


def box(umpire, label):
    section = umpire.page.locator("details[name][open]")
    return section.get_by_label(label).and_(umpire.page.locator("input")).first


def add(umpire, label, number, option):
    part = umpire.page.locator("details", has=umpire.page.locator(f"> summary:text-is('{label}')"))
    part.get_by_role("button", name="Add one").filter(visible=True).click()
    umpire.field(f"{label} {number}").select_option(label=option)


@pytest.mark.thorough
def test_an_expedition_is_typed_in_by_its_names(visit, service):
    umpire = under_way(visit, "expedition/wilkinson")
    fold(umpire, "Where it stands")
    umpire.press("Add where it stands")
    box(umpire, "Turn").fill("6")
    fold(umpire, "Played")
    add(umpire, "Played", 1, "Jungle Ambush")
    add(umpire, "Played", 2, "The Wasimba Village")
    umpire.page.locator("summary:text-is('Force')").filter(visible=True).click()
    fold(umpire, "Sikh Company")
    box(umpire, "Figures").fill("70")
    expect(umpire.field("Aboard")).to_have_count(0)
    umpire.check_access()
    fail_to_start(umpire)
    expect(box(umpire, "Figures")).to_have_accessible_description("A full unit of this kind is 12.")
    box(umpire, "Figures").fill("7")
    umpire.press("Start the game")
    state = opened(service, umpire).state
    assert (state.round, state.pieces["sikhs"].marks["figures"]) == (6, 7)
    assert state.scenario["opening"]["played"] == ["jungle-ambush", "the-wasimba-village"]


@pytest.mark.thorough
def test_an_open_campaign_asks_for_each_seats_wins(visit, service):
    umpire = under_way(visit, "open/campaign")
    fold(umpire, "Where it stands")
    umpire.press("Add where it stands")
    box(umpire, "Turn").fill("3")
    fold(umpire, "Wins")
    box(umpire, "The Tithe crew").fill("2")
    umpire.press("Start the game")
    state = opened(service, umpire).state
    assert (state.round, state.counts["tithe"]["wins"]) == (3, 2)


def test_a_warband_is_taken_as_it_stands(visit, service):
    umpire = under_way(visit, "warband/desert")
    umpire.field("First round").fill("3")
    fold(umpire, "Each warband's sheet")
    fold(umpire, "The Red Company")
    box(umpire, "Gold").fill("35")
    umpire.press("Start the game")
    state = opened(service, umpire).state
    assert (state.round, state.counts["red"]["gold"]) == (3, 35)
