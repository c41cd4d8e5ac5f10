"""Which selections are figures.

Catalogues use the types `unit`, `model` and `upgrade` loosely, so profiles and names decide too.
"""

import re

from msgspec.structs import replace

from battles.engine.enlisting import stems
from battles.engine.rosters import Model
from campaign.rosters.selections import Profile, Selection

_BODIES = {"unit", "model", "hero", "warrior", "fighter", "operative", "character", "vehicle"}
_NOT_BODIES = {"ability", "weapon", "wargear", "spell", "manifestation", "track", "damage", "rule"}
_CHARACTERISTICS = re.compile(
    "m|mv|move(ment)?|sp(eed)?|ws|bs|t|toughness|w|wounds?|health|hp|front|ld|leadership|bravery"
    "|courage|morale|nerve|ne|sv|save|def?|defen[cs]e|quality|ag|res|init|co"
)
_COUNTED = re.compile(r"(\d{1,3}) ?x? +(\D.*)")
_ARMED = re.compile(r" (?:w/|with\b|\(|- ).*", re.IGNORECASE)


def bodies(selection: Selection) -> list[Profile]:
    """Its profiles that are a figure's, and not a weapon's or a spell's."""
    return [profile for profile in selection.profiles if _is_body(profile)]


def _is_body(profile: Profile) -> bool:
    words = set(stems(profile.type))
    if words & _NOT_BODIES or any("remaining" in name for name in profile.values):
        return False
    known = sum(bool(_CHARACTERISTICS.fullmatch(name)) for name in profile.values)
    return known >= 3 or (bool(words) and words <= _BODIES)


def _called(name: str) -> list[str]:
    return stems(_ARMED.sub("", name))


def _alike(one: str, other: str) -> bool:
    a, b = set(_called(one)), set(_called(other))
    return bool(a and b) and (a <= b or b <= a)


def models_in(selection: Selection, notes: list[str]) -> list[Model]:
    """The figures of one entry in a force. Whatever is a guess goes into `notes`."""
    return _Census(selection, notes).models(selection, None, [])


class _Census:
    def __init__(self, entry: Selection, notes: list[str]) -> None:
        self.entry, self.notes = entry, notes

    def note(self, text: str) -> None:
        self.notes.append(f"{self.entry.name or self.entry.kind}: {text}")

    def models(self, it: Selection, parent: Selection | None, above: list[Profile]) -> list[Model]:
        if not it.number:
            return []
        own = bodies(it)
        found = [(part, self.models(part, it, own or above)) for part in it.parts]
        members = [(part, models) for part, models in found if models]
        gear = [part for part, models in found if not models]
        if members and not _leads(it, [part for part, _ in members]):
            models = [model for _, some in members for model in some]
            return [_sharing(model, it, gear, models) for model in models]
        if not (figures := self.figures(it, parent, above)):
            return []
        followers = []
        for part, models in members:
            if any(each.type != "upgrade" for each in part.all()):
                self.note(f"{part.kind} is counted as well as {it.kind}.")
                followers += models
            else:
                self.note(f"{part.kind} has a profile, but is taken as a mount or gear.")
                gear.append(part)
        profiles = own or [p for part in gear for p in bodies(part) if _alike(p.name, it.kind)]
        fitting = [p for p in profiles or above if _called(p.name) == _called(it.kind)]
        profile = next(iter(fitting or profiles or above), None)
        model = Model(
            name=it.name or it.kind,
            kind=it.kind,
            figures=figures,
            profile=profile.values if profile else {},
            gear=_carried(gear, it.number),
            rules=it.rules,
        )
        return [model, *followers]

    def figures(self, it: Selection, parent: Selection | None, above: list[Profile]) -> int:
        """How many figures a selection is in itself."""
        in_unit = parent is not None and parent.type != "model"
        counted = _COUNTED.fullmatch(it.kind)
        if (
            parent
            and in_unit
            and counted
            and (it.type != "upgrade" or _alike(counted[2], parent.kind))
        ):
            self.note(f"the number of figures is read from the name {it.kind!r}.")
            return int(counted[1]) * it.number
        if it.type == "model" or bodies(it):
            return it.number
        if it.type != "unit":
            named = in_unit and any(_called(it.kind) == _called(p.name) for p in above)
            return it.number if named else 0
        if parent and not any(cost for each in it.all() for cost in each.costs.values()):
            self.note(f"{it.kind} is free and has no figure's profile, so it is not counted.")
            return 0
        self.note(f"{it.kind} lists no models, so its count of {it.number} is a guess.")
        return it.number


def _leads(it: Selection, members: list[Selection]) -> bool:
    """Whether it is a figure with a mount or followers, and not just a heading for its members."""
    own = bodies(it)
    names = [it.kind, *(profile.name for profile in own)]
    if not own or any(_alike(part.kind, name) for part in members for name in names):
        return False
    if any(_COUNTED.fullmatch(part.kind) for part in members):
        return False
    return all(bodies(part) for part in members) and (
        it.type == "model" or all(p.type == "upgrade" and p.number <= it.number for p in members)
    )


def _carried(gear: list[Selection], bearers: int) -> list[str]:
    """What each bearer has. A selection that only heads a choice gives way to what was chosen."""
    items = []
    for item in gear:
        if item.number and (not item.parts or item.profiles or any(item.costs.values())):
            each, over = divmod(item.number, bearers)
            items += [f"{item.number} x {item.kind}"] if over or each > 4 else [item.kind] * each
        items += _carried(item.parts, bearers)
    return items


def _sharing(model: Model, unit: Selection, gear: list[Selection], all: list[Model]) -> Model:
    """What is chosen for a whole unit belongs to each of its figures."""
    figures = sum(each.figures for each in all)
    shared = [x for item in gear for x in _carried([item], figures if item.number > 1 else 1)]
    name = unit.name if len(all) == 1 and unit.name != unit.kind else model.name
    rules = list(dict.fromkeys([*model.rules, *unit.rules]))
    return replace(model, name=name or model.name, gear=[*model.gear, *shared], rules=rules)
