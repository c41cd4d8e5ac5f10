"""A ruleset's `set-up.toml`: how its scenarios are offered, and how their keys are asked for."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.errors import RulesFault

FILE = "set-up.toml"


class Billing(Struct, frozen=True, forbid_unknown_fields=True):
    """One scenario in the gallery. Those with a `rank` come first, the lowest first of all."""

    purpose: str = ""
    players: str = ""
    length: str = ""
    rank: int | None = None
    asks: list[str] | None = None


class Wording(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How one key is asked for.

    It names an entry of the tables or lists that it is `among`, or else one of its own `choices`.
    `blank` says what choosing nothing means.
    A list with `commas` is typed in one box, and a `hidden` key is shown only if it has a value.
    """

    label: str = ""
    help: str = ""
    blank: str = ""
    among: list[str] = []
    choices: dict[str, str] = {}
    commas: bool = False
    hidden: bool | None = None


class Way(Struct, frozen=True, forbid_unknown_fields=True):
    """One thing that an effect can do. Each key that it `needs` is worded as `effect.ROLE`."""

    label: str
    needs: dict[str, str]
    may: list[str] = []


class SetUpNotes(Struct, frozen=True, forbid_unknown_fields=True):
    """`asks` are the keys of the first questions, and `forces` those that hold the forces.

    The editor has `grids` for some tables, each with the columns that it shows from the first. A
    ruleset that has any makes its house rules there.
    """

    asks: list[str] = []
    forces: list[str] = []
    grids: dict[str, list[str]] = {}
    scenarios: dict[str, Billing] = {}
    keys: dict[str, Wording] = {}
    ways: dict[str, Way] = {}

    def billing(self, scenario_id: str) -> Billing:
        return self.scenarios.get(scenario_id.partition("/")[2], Billing())


@cache
def _read(package: str) -> SetUpNotes:
    file = files(package) / FILE
    try:
        return msgspec.toml.decode(file.read_bytes() if file.is_file() else b"", type=SetUpNotes)
    except msgspec.DecodeError as error:
        raise RulesFault(f"The {FILE} of {package} cannot be read: {error}.") from None


def notes_of(ruleset: AnyRuleset) -> SetUpNotes:
    return _read(ruleset.package)


def common_notes() -> SetUpNotes:
    return _read("campaign.setting_up")


def names_for(key: Sequence[str]) -> list[str]:
    """What a note may call a key, the vaguest first: any end of it, or a dot and all of it."""
    return [*(".".join(key[i:]) for i in reversed(range(len(key)))), "." + ".".join(key)]


def wording_of(notes: SetUpNotes, key: Sequence[str]) -> Wording:
    said: dict[str, Any] = {}
    for each in (common_notes(), notes):
        for name in names_for(key):
            if name in each.keys:
                said |= msgspec.to_builtins(each.keys[name])
    return Wording(**said)
