"""A quick run takes a sample of what is repeated over many cases. A thorough run has the rest."""

import pytest

# For `on`, where a slow test does the same on either database.
POSTGRES_IF_THOROUGH = pytest.param("postgres", marks=pytest.mark.thorough)

# The shortest game of each ruleset, and a league.
SHORT_GAMES = {
    *("antares/gulper", "kings/jungle-ambush", "mordheim/sandstorm", "open/table", "passage/chase"),
    *("shells/game", "tusk/the-hunt"),
    *("expedition/bakambo", "open/campaign", "open/league", "warband/desert"),
}


def sampled(cases, quick):
    """Parameters for every case, of which a quick run has only those in `quick`."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.thorough,
        )
        for case in cases
    ]
