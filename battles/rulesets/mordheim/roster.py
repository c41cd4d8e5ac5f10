"""A roster as a warband's sheet. Any warrior with the nine characteristics fits."""

import re
from collections.abc import Collection

from battles.engine import Json, listed, plural
from battles.engine.decoding import write
from battles.engine.enlisting import Ids, kind_of, misfit, slug, sort_out, stat, stems, unknown
from battles.engine.errors import Malformed
from battles.engine.rosters import Enlisted, Model, Roster
from battles.rulesets.mordheim.scenario import (
    CHARACTERISTICS,
    MOST_WARRIORS,
    Characteristic,
    Sandstorm,
    Warrior,
)
from battles.rulesets.mordheim.warriors import Desert

_SPELT_OUT = {
    "m": "movement", "ws": "weapon skill", "bs": "ballistic skill", "s": "strength",
    "t": "toughness", "w": "wounds", "i": "initiative", "a": "attacks", "ld": "leadership",
}  # fmt: skip
_TRAITS = {
    "hero": "Hero", "leader": "Leader", "animal": "Animal", "no-experience": "No experience",
    "large": "Large target", "one-armed": "One armed", "never-runs": "May not run",
}  # fmt: skip
_PLAIN_KINDS = {"captain": "Leader", "champion": "Hero", "warrior": "Henchman"}
_OTHER_NAMES = {
    "(double|two|2) hand(ed)? .+|great ?(weapon|sword|axe)": "two-handed",
    "(club|mace|hammer|staff)( (or|club|mace|hammer|staff))+|staff|cudgel": "club",
    "free dagger|dagger free|knife": "dagger",
}
# What BattleScribe lists under a warrior whether or not anything is chosen there.
_HEADINGS = re.compile(r"(?i)equipment|serious injuries|characteristic (in|de)creases|skills")
_YES = re.compile(r"(?i)x|y|yes|true|1|hero(es)?")
_NOT_KINDS = ("", "phantom", "counter", "mirage", "oasis")
_MOST_WORDS = 50


def enlist(board: Desert, seat: str, roster: Roster) -> Enlisted:
    """It goes into the seat's private part, since everybody can read a muster."""
    whole = write(board.scenario, "in")
    warriors, notes = warriors_of(board.scenario, seat, roster)
    keys: Json = {
        "private": {**whole["private"], seat: {"warriors": [write(w, "in") for w in warriors]}}
    }
    if muster := whole["muster"]:
        forces = [{**f, "troops": []} if f["seat"] == seat else f for f in muster["forces"]]
        keys["muster"] = {**muster, "forces": forces}
    return Enlisted(keys, notes)


def warriors_of(scenario: Sandstorm, seat: str, roster: Roster) -> tuple[list[Warrior], list[str]]:
    if roster.figures > MOST_WARRIORS:
        problem = f"it has {roster.figures} warriors, and a warband has {MOST_WARRIORS} at most"
        raise Malformed(f"{roster.name} does not fit: {problem}.")
    ids, models = Ids(seat), [model for unit in roster.units for model in unit.models]
    taken = [_warrior(scenario, ids, model) for model in models]
    warriors, notes = [warrior for warrior, _ in taken], [note for _, note in taken]
    if not any("leader" in warrior.traits for warrior in warriors):
        notes.append("Nobody is the leader. Put Leader in a `rules` column to name one.")
    return warriors, notes


def _warrior(scenario: Sandstorm, ids: Ids, model: Model) -> tuple[Warrior, str]:
    kinds = {id: kind.name for id, kind in scenario.kinds.items()}
    profile, doubts = _profile(model)
    lacking = [name.upper() for name in CHARACTERISTICS if name not in profile]
    plain = {id: word for id, word in _PLAIN_KINDS.items() if id in kinds}
    kind = kind_of(model, kinds) or (kind_of(model, plain) if lacking else None)
    if kind is None and lacking:
        raise misfit(model, kinds, f" Or give its whole profile, which lacks {listed(lacking)}.")
    arms = {id: item.name for id, item in (scenario.weapons | scenario.armour).items()}
    carried = [_our_name(item, arms) for item in model.gear if not _HEADINGS.fullmatch(item)]
    gear, strange = sort_out(carried, arms)
    flags = [name for name in _TRAITS if _YES.fullmatch(model.profile.get(name, ""))]
    traits, others = sort_out([*model.rules, *flags, *strange], _TRAITS)
    traits += scenario.kinds[kind].traits if kind else []
    traits += ["hero"] * ("leader" in traits)
    if len(others) > _MOST_WORDS or len(gear) > _MOST_WORDS:
        raise Malformed(f"{model.name} does not fit: it has over {_MOST_WORDS} items or rules.")
    warrior = Warrior(
        id=ids.new(model.name),
        name=model.name[:115],
        kind=kind or (own if (own := slug(model.kind)) not in _NOT_KINDS else "fighter"),
        number=model.figures,
        gear=gear,
        profile=profile,
        traits=list(dict.fromkeys([*traits, *others])),
    )
    as_what = f"as {kinds[kind]}" if kind and lacking else "on the roster's profile"
    armed = f", with {listed([arms[item].lower() for item in gear])}" if gear else ""
    note = f"{model.name}: {plural(model.figures, 'warrior')}, {as_what}{armed}.{doubts}"
    return warrior, note + unknown(others, "kept as text")


def _our_name(item: str, known: Collection[str]) -> str:
    words = " ".join(stems(item))
    others = (id for name, id in _OTHER_NAMES.items() if id in known and re.fullmatch(name, words))
    return next(others, item)


def _profile(model: Model) -> tuple[dict[Characteristic, int], str]:
    profile, doubts = {}, ""
    for name in CHARACTERISTICS:
        text = model.profile.get(name) or model.profile.get(_SPELT_OUT[name], "")
        if (value := stat({name: text}, name)) is None:
            doubts += f" {name.upper()} {text} is not a number, so its kind's is used." * bool(text)
        elif not 0 <= value <= 20:
            raise Malformed(f"{model.name} does not fit: {name.upper()} is {text}, not 0 to 20.")
        else:
            profile[name] = value
            if not re.fullmatch(r'-|\d+([.,]0+)?"?', text):
                doubts += f" {name.upper()} {text} is taken as {value}."
    return profile, doubts
