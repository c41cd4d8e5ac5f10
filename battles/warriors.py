"""Mordheim's profiles, and a roster's models in its words, for battles and campaign alike."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from battles.engine import Malformed, listed, mistake, plural
from battles.engine.kit.enlisting import kind_of, misfit, sort_out, stat, stems, unknown
from battles.engine.play.rosters import Model

Characteristic = Literal["m", "ws", "bs", "s", "t", "w", "i", "a", "ld"]
CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
CHARACTERISTIC_NAMES = {
    "m": "Movement",
    "ws": "Weapon Skill",
    "bs": "Ballistic Skill",
    "s": "Strength",
    "t": "Toughness",
    "w": "Wounds",
    "i": "Initiative",
    "a": "Attacks",
    "ld": "Leadership",
}
STAT_LINE = {name: name.upper() for name in CHARACTERISTIC_NAMES} | {"ld": "Ld"}
Stat = Annotated[int, Meta(ge=0, le=20)]
Profile = dict[Characteristic, Stat]

_TRAITS = {
    "hero": "Hero", "leader": "Leader", "animal": "Animal", "no-experience": "No experience",
    "large": "Large target", "one-armed": "One armed", "never-runs": "May not run",
    "old-wound": "Old battle wound",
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
_MOST_ITEMS = 19
_MOST_RULES = 30


def check_profile(key: str, profile: Profile) -> None:
    if missing := [name for name in CHARACTERISTICS if name not in profile]:
        raise mistake(key, f"it lacks {', '.join(missing)}")


class Taken(NamedTuple):
    """One with no `kind` has a whole profile. `traits` has any rule or item that is only text."""

    kind: str | None
    profile: Profile
    gear: list[str]
    traits: list[str]
    note: str


def take_warrior(model: Model, kinds: Mapping[str, str], arms: Mapping[str, str]) -> Taken:
    """`kinds` and `arms` are the scenario's names, by id."""
    profile, doubts = _profile(model)
    lacking = [name.upper() for name in CHARACTERISTICS if name not in profile]
    plain = {id: word for id, word in _PLAIN_KINDS.items() if id in kinds}
    kind = kind_of(model, kinds) or (kind_of(model, plain) if lacking else None)
    if kind is None and lacking:
        raise misfit(model, kinds, f" Or give its whole profile, which lacks {listed(lacking)}.")
    carried = [_our_name(item, arms) for item in model.gear if not _HEADINGS.fullmatch(item)]
    gear, strange = sort_out(carried, arms)
    flags = [name for name in _TRAITS if _YES.fullmatch(model.profile.get(name, ""))]
    traits, others = sort_out([*model.rules, *flags, *strange], _TRAITS)
    if "leader" in traits:
        traits.append("hero")
    if len(gear) > _MOST_ITEMS or len(others) > _MOST_RULES:
        most = f"{_MOST_ITEMS} weapons and pieces of armour, and {_MOST_RULES} other things"
        raise Malformed(f"{model.name} does not fit: a warrior has at most {most}.")
    as_what = f"as {kinds[kind]}" if kind and lacking else "on the roster's profile"
    armed = f", with {listed([arms[item].lower() for item in gear])}" if gear else ""
    note = f"{model.name}: {plural(model.figures, 'warrior')}, {as_what}{armed}.{doubts}"
    words = list(dict.fromkeys([*traits, *others]))
    return Taken(kind, profile, gear, words, note + unknown(others, "kept as text"))


def _our_name(item: str, known: Collection[str]) -> str:
    words = " ".join(stems(item))
    others = (id for name, id in _OTHER_NAMES.items() if id in known and re.fullmatch(name, words))
    return next(others, item)


def _profile(model: Model) -> tuple[Profile, str]:
    profile, doubts = {}, ""
    for name in CHARACTERISTICS:
        text = model.profile.get(name) or model.profile.get(CHARACTERISTIC_NAMES[name].lower(), "")
        if (value := stat({name: text}, name)) is None:
            if text:
                doubts += f" {name.upper()} {text} is not a number, so its kind's is used."
        elif not 0 <= value <= 20:
            raise Malformed(f"{model.name} does not fit: {name.upper()} is {text}, not 0 to 20.")
        else:
            profile[name] = value
            if not re.fullmatch(r'-|\d+([.,]0+)?"?', text):
                doubts += f" {name.upper()} {text} is taken as {value}."
    return profile, doubts
