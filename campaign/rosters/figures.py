"""Which selections are figures.

Catalogues use the types `unit`, `model` and `upgrade` loosely, so profiles and names decide too.
"""

import re
from functools import lru_cache

from msgspec.structs import replace

from battles.engine.kit.enlisting import stems
from battles.engine.play.rosters import Model
from campaign.rosters.limits import LONGEST_NAME, MOST_ALIKE
from campaign.rosters.selections import Profile, Selection
from campaign.rosters.vocabulary import is_crew, is_extra, is_mount

_BODIES = {"unit", "model", "hero", "warrior", "fighter", "operative", "character", "vehicle"}
_NOT_BODIES = {"ability", "weapon", "wargear", "spell", "manifestation", "track", "damage", "rule"}
_CHARACTERISTICS = re.compile(
    "m|mv|move(ment)?|sp(eed)?|ws|bs|t|toughness|w|wounds?|health|hp|front|ld|leadership|bravery"
    "|courage|morale|nerve|ne|sv|save|def?|defen[cs]e|quality|ag|res|init|co"
)
_COUNTED = re.compile(r"([1-9][0-9]{0,2}) ?x? +(\D.*)")
_ARMED = re.compile(r" (?:w/|with\b|\(|\[|- ).*", re.IGNORECASE)
_AND = re.compile(r"(?:s|men) (?:&|and|\+) (?:([1-9][0-9]?) .+|.*[^s])$")


def _bodies(selection: Selection) -> list[Profile]:
    """Its profiles that are a figure's, and not a weapon's or a spell's."""
    return [profile for profile in selection.profiles if _is_body(profile)]


def _is_body(profile: Profile) -> bool:
    words = set(stems(profile.type))
    if words & _NOT_BODIES or any("remaining" in name for name in profile.values):
        return False
    known = sum(bool(_CHARACTERISTICS.fullmatch(name)) for name in profile.values)
    return known >= 3 or (bool(words) and words <= _BODIES)


@lru_cache(maxsize=4096)
def _called(name: str) -> frozenset[str]:
    return frozenset(stems(_ARMED.sub("", name)))


def _alike(one: str, other: str) -> bool:
    a, b = _called(one), _called(other)
    return bool(a and b) and (a <= b or b <= a)


def models_in(entry: Selection, notes: list[str]) -> list[Model]:
    """The figures of one entry in a force. Whatever is a guess goes into `notes`."""
    return _Census(entry, notes).models(entry, None, [])


class _Census:
    def __init__(self, entry: Selection, notes: list[str]) -> None:
        self.entry, self.notes = entry, notes

    def note(self, text: str) -> None:
        self.notes.append(f"{self.entry.name or self.entry.kind}: {text}")

    def models(self, it: Selection, parent: Selection | None, above: list[Profile]) -> list[Model]:
        """`above` has the nearest profiles further up the tree, which members may go by."""
        if not it.number:
            return []
        own = _bodies(it)
        found = [(part, self.models(part, it, own or above)) for part in it.parts]
        mounts = _mounts(it, [(part, models) for part, models in found if models])
        for mount in mounts:
            self.note(f"{mount.kind} has a profile, but is taken as a mount or gear.")
        members = [(part, models) for part, models in found if models and part not in mounts]
        gear = [part for part, models in found if not models] + mounts
        if members and not _leads(it, [part for part, _ in members]):
            self.doubt(it, [part for part, _ in members])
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
        fitting = [p for p in own or above if _called(p.name) == _called(it.kind)]
        profile = next(iter(fitting or own or above), None)
        model = Model(
            name=it.name or it.kind,
            kind=it.kind,
            figures=figures,
            counted=it.type != "unit" or figures > 1,
            profile=profile.values if profile else {},
            gear=_carried(gear, it.number),
            rules=it.rules,
        )
        return [model, *(followers or self.crew(it, profile))]

    def crew(self, gun: Selection, own: Profile | None) -> list[Model]:
        """A gun's crew may be no more than a second profile beside its own."""
        if not own or is_crew(own.name):
            return []
        crew = {p.name: p.values for p in _bodies(gun) if is_crew(p.name)}
        for name in crew:
            self.note(f"{name} has only a profile, and is counted as one figure for each gun.")
        return [Model(name=n, kind=n, figures=gun.number, profile=crew[n]) for n in crew]

    def figures(self, it: Selection, parent: Selection | None, above: list[Profile]) -> int:
        """How many figures a selection is in itself."""
        if parent and (number := _number_in_name(it, parent)):
            self.note(f"the number of figures is read from the name {it.kind!r}.")
            return number * it.number
        in_model = parent is not None and parent.type == "model"
        if parent and it.type == "mount":
            self.note(f"{it.kind} is a mount, and is not counted apart from its rider.")
            return 0
        if parent and _is_weapon(it) and (it.type == "upgrade" or (in_model and _bodies(parent))):
            return 0
        if is_extra(it.kind) and not _bodies(it):
            return 0
        if it.type == "model" or _bodies(it):
            return it.number
        if it.type != "unit":
            named = not in_model and any(_called(it.kind) == _called(p.name) for p in above)
            return it.number if named else 0
        if parent and not any(cost for each in it.all() for cost in each.costs.values()):
            self.note(f"{it.kind} is free and has no figure's profile, so it is not counted.")
            return 0
        is_bare = not (above or it.profiles or it.parts or it.rules)
        if parent and parent.type == "upgrade" and is_bare:
            return 0
        self.note(f"{it.kind} lists no models, so its count of {it.number} is a guess.")
        return it.number

    def doubt(self, heading: Selection, members: list[Selection]) -> None:
        """Where a unit could have more figures than its members, or fewer."""
        own = _bodies(heading)
        if own and heading.type == "model":
            self.note(f"{heading.kind} is taken as a heading for its models, and not as one more.")
        names = [each.kind for part in members for each in part.all()]
        for profile in own if len(own) > 1 else ():
            if not any(_alike(profile.name, name) for name in names):
                self.note(f"there is a profile for {profile.name}, but no figure of that name.")
        if any(part.type == "model" for part in members):
            for part in members:
                if all(each.type == "upgrade" for each in part.all()) and _bodies(part):
                    self.note(f"{part.kind} is an upgrade with a profile, and is counted.")


def _mounts(it: Selection, members: list[tuple[Selection, list[Model]]]) -> list[Selection]:
    """The members that others ride, however they are typed. Each needs a rider."""
    ridden = set(stems(it.kind.partition(" on ")[2]))

    def is_ridden(part: Selection) -> bool:
        kinds = [*part.categories, *(profile.type for profile in part.profiles)]
        is_named = bool(ridden) and set(stems(part.kind)) <= ridden
        return is_named or is_mount(part.kind) or ["mount"] in map(stems, kinds)

    mounts = [part for part, _ in members if is_ridden(part)]
    riders = sum(m.figures for part, models in members if not is_ridden(part) for m in models)
    if not riders and (it.type == "model" or _bodies(it)) and not is_mount(it.kind):
        riders = it.number
    return mounts if sum(part.number for part in mounts) <= riders else []


def _is_weapon(it: Selection) -> bool:
    return not _bodies(it) and any(_alike(p.name, it.kind) for p in it.profiles)


def _number_in_name(it: Selection, parent: Selection) -> int:
    """`10 Spearmen` is ten figures, and `2 Heavy Guns` is none."""
    if not (found := _COUNTED.fullmatch(it.kind)):
        return 0
    paid_for = any(it.costs.values()) and not any(parent.costs.values()) and not it.profiles
    alone = all(part.type == "upgrade" for part in parent.parts)
    is_size = parent.type != "model" and (it.type != "upgrade" or (paid_for and alone))
    if not (is_size or _alike(found[2], parent.kind)):
        return 0
    # `5 Hounds & Handler` is six, and `5 Swords and Shields` is five.
    others = _AND.findall(_ARMED.sub("", found[2]))
    return int(found[1]) + sum(int(number or 1) for number in others)


def _leads(it: Selection, members: list[Selection]) -> bool:
    """Whether it is a figure with a mount or followers, and not just a heading for its members."""
    own = _bodies(it)
    names = [it.kind, *(profile.name for profile in own)]
    if not own or any(_alike(part.kind, name) for part in members for name in names):
        return False
    return all(any(map(_bodies, part.all())) for part in members) and (
        it.type == "model" or all(p.type == "upgrade" and p.number <= it.number for p in members)
    )


def _carried(gear: list[Selection], bearers: int) -> list[str]:
    """What each bearer has. A selection that only heads a choice gives way to what was chosen."""
    items = []
    for item in gear:
        if item.number and (not item.parts or item.profiles or any(item.costs.values())):
            each, over = divmod(item.number, bearers) if item.number > 1 else (1, 0)
            odd = over or each > MOST_ALIKE
            items += [f"{item.number} x {item.kind}"[:LONGEST_NAME]] if odd else [item.kind] * each
        items += _carried(item.parts, bearers)
    return items


def _sharing(model: Model, unit: Selection, gear: list[Selection], members: list[Model]) -> Model:
    """What is chosen for a whole unit belongs to each of its figures."""
    shared = _carried(gear, sum(each.figures for each in members))
    name = unit.name if len(members) == 1 and unit.name != unit.kind else model.name
    rules = list(dict.fromkeys([*model.rules, *unit.rules]))
    return replace(model, name=name or model.name, gear=[*model.gear, *shared], rules=rules)
