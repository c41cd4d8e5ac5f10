"""Which of the lines under a listed unit are its figures, and which are their gear."""

import re

from battles.engine.kit.enlisting import stems
from battles.engine.play.rosters import Model
from campaign.rosters.entries import Entry, counted
from campaign.rosters.limits import MOST_ALIKE, MOST_ITEMS
from campaign.rosters.tally import tidy
from campaign.rosters.vocabulary import is_mount, is_wargear

_ITEM = re.compile(r"(?:[^,;|(\[]|[(\[](?:[^()\[\]]|\([^()]{0,80}\)){0,200}[)\]]|[(\[])+")
_LABEL = re.compile(
    r"(?i)(?:.* )?(?:enhancements?|enchantment|relics?|traits?|artefacts?(?: of power)?|spells?"
    r"|prayers?|options?|mount|upgrades?|selections|weapons?|wargear"
    r"|equipment|gear|items?|armou?r|skills?|rules)"
)
_REMARK = re.compile(r"(?i)categories|abilities|profiles|unit|notes?|\[.*")


def is_label(name: str) -> bool:
    """Such as `Enhancement`, before a colon."""
    return bool(_LABEL.fullmatch(name))


def models_of(unit: Entry, gives_counts: bool = False) -> list[Model]:
    members = _members(unit, unit.parts)
    if members and unit.count in (None, sum(each.count or 1 for each in members)):
        shared = _items(unit.rest, 1)
        for part in unit.parts:
            if not _holds(part, members):
                shared += _gear(part, 1)
        return [
            _model(each.name, each.count or 1, [*_carried(each, each.count or 1), *shared])
            for each in members
        ]
    inline = (counted(item.strip()) for item in _ITEM.findall(unit.rest))
    own = {name: count for name, count in inline if count and _is_same(name, unit.name)}
    figures = unit.count if unit.count is not None else sum(own.values()) or None
    gear = [item for item in _carried(unit, figures or 1) if counted(item)[0] not in own]
    # Where other units have a number, one with none and a singular name is one figure.
    sure = figures is not None or (gives_counts and not unit.name.lower().endswith(("s", "men")))
    return [_model(unit.name, 1 if figures is None else figures, gear, sure)]


def _model(name: str, figures: int, gear: list[str], sure: bool = True) -> Model:
    name = tidy(name)
    return Model(name=name, kind=name, figures=figures, counted=sure, gear=gear[:MOST_ITEMS])


def _holds(part: Entry, members: list[Entry]) -> bool:
    return any(part is each for each in members) or any(_holds(p, members) for p in part.parts)


def _is_same(name: str, unit: str) -> bool:
    one, other = set(stems(re.split(r" w/| with | \(", name)[0])), set(stems(unit))
    return bool(one and other) and (one <= other or (other <= one and not is_wargear(name)))


def _members(unit: Entry, parts: list[Entry]) -> list[Entry]:
    """A figure has gear of its own, or the unit's name. Others are known by standing beside it."""
    able = [part for part in parts if _may_be_figure(part, unit)]
    within = {id(part): _members(unit, [p for p in part.parts if p.rest]) for part in able}
    kin = set(stems(unit.name))

    def is_sure(part: Entry) -> bool:
        if part.rest or part.parts:
            return bool(part.count) or not kin.isdisjoint(stems(part.name))
        return (part.count or 0) > 1 and _is_same(part.name, unit.name)

    if not any(within[id(part)] or is_sure(part) for part in able):
        return []
    found = []
    for part in able:
        is_armed = part.rest or part.parts or " w/" in part.name
        is_kin = not kin.isdisjoint(stems(part.name)) and not is_wargear(part.name)
        if within[id(part)] and not part.count:
            found += within[id(part)]
        elif is_armed or is_kin or is_sure(part) or (part.count or 0) > 1:
            found.append(part)
    return found


def _may_be_figure(part: Entry, unit: Entry) -> bool:
    if not part.bulleted or _REMARK.fullmatch(part.name) or part.name.lower() == "warlord":
        return False
    if _is_same(part.name, unit.name) and part.count:
        return True
    name = re.split(r" w/| with ", part.name)[0]
    return not (is_label(name) or is_mount(name) or is_wargear(name))


def _carried(bearer: Entry, bearers: int) -> list[str]:
    below = [item for part in bearer.parts for item in _gear(part, bearers)]
    return [*_items(bearer.rest, bearers), *below]


def _gear(part: Entry, bearers: int) -> list[str]:
    if _REMARK.fullmatch(part.name):
        return []
    label, _, name = part.name.rpartition(": ") if part.cost is not None else ("", "", part.name)
    own = name if label or part.count is None else f"{part.count}x {name}"
    is_heading = is_label(part.name) and bool(part.rest or part.parts)
    return [*([] if is_heading else _items(own, bearers)), *_carried(part, bearers)]


def _items(text: str, bearers: int) -> list[str]:
    """`8x Sword` among four figures is two swords each."""
    found = []
    for item in filter(None, map(str.strip, _ITEM.findall(text)[:MOST_ITEMS])):
        name, count = counted(item)
        each, over = divmod(count, bearers) if count and bearers else (1, 0)
        if name.startswith("with "):
            found.append(tidy(name.removeprefix("with ")))
        else:
            found += [tidy(item)] if over or each > MOST_ALIKE else [tidy(name)] * each
    return found
