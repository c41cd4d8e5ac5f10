"""Zones, on a 100 by 60 table."""

import pytest

from battles.engine import Point, Zone

TABLE = Zone.between(Point(100, 0), Point(0, 60))


@pytest.mark.parametrize(
    ("edge", "depth", "corners"),
    [
        ("north", 10, ((0, 0), (100, 10))),
        ("east", 10, ((90, 0), (100, 60))),
        ("south", 10, ((0, 50), (100, 60))),
        ("west", 10, ((0, 0), (10, 60))),
        ("south", 70, ((0, 0), (100, 60))),
    ],
)
def test_a_strip_along_an_edge_is_no_deeper_than_the_table(edge, depth, corners):
    assert TABLE.along(edge, depth) == corners


@pytest.mark.parametrize("at", [(5, 30), (95, 30), (50, 5), (50, 55)])
def test_a_base_may_touch_any_edge_but_not_cross_it(at):
    assert (TABLE.holds(Point(*at), 5), TABLE.holds(Point(*at), 6)) == (True, False)
