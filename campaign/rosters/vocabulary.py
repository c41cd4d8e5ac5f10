"""The words that tell a warrior from his gear, his mount, and what is no part of a force."""

import re

from battles.engine.kit.enlisting import stems


def _words(text: str) -> frozenset[str]:
    return frozenset(stems(text))


_WARRIORS = _words(
    "army warband gang roster regiment squad platoon troop unit mob crew infantry cavalry hero "
    "henchman leader lord captain champion chief boss sergeant officer general commander king "
    "warrior fighter soldier guard knight archer spearman swordsman pikeman rifleman marksman "
    "scout ranger rider veteran wizard mage priest shaman thug ganger marine orc ork goblin dwarf "
    "elf ogre troll skeleton zombie"
)
_FORCES = _words(
    "army warband gang roster list force patrol host company battlegroup expedition legion"
)
_WARGEAR = _words(
    "sword sabre axe dagger knife club mace hammer flail spear lance halberd pike staff blade bow "
    "longbow crossbow sling pistol handgun rifle musket shotgun lasgun autogun grenade weapon "
    "shield buckler helmet armour rope lantern torch potion charm net arrow ration"
)
_MOUNTS = _words(
    "mount horse warhorse steed pony charger destrier camel pegasus griffon hippogriff unicorn "
    "warg boar"
)
_CREW = _words("gunner crew crewman loader spotter")
_EXTRAS = re.compile(
    r"(?i)\b(?:re-?rolls?|(?:dedicated )?fans|fan factor|cheerleaders?|assistant coach(?:es)?"
    r"|bribes?)$|^(?:spell|prayer|manifestation) lore\b"
)
_CODE = re.compile(r"[_{}]| = |>>>|[a-z]\.[a-z]|\w[(\[][^\d]")
_ASIDE = re.compile(r"(?i) (?:w/|with\b|on\b|of\b|\(|\[|- ).*")
_VERBS = re.compile(
    r" (?:is|are|was|were|be|has|have|you|your|may|must|can|if|when|worth|costs?|gets?|gains?"
    r"|earns?|scores?|scored|wins?|won)(?: |$)"
)


def _head(name: str) -> str:
    """The word that says what a thing is: `Lord` in `Elf Lord on a horse`."""
    return "".join(stems(_ASIDE.sub("", name))[-1:])


def speaks_of_warriors(text: str) -> bool:
    return not _WARRIORS.isdisjoint(stems(text))


def names_a_force(name: str) -> bool:
    return _head(name) in _FORCES


def is_wargear(name: str) -> bool:
    return _head(name) in _WARGEAR


def are_wares(names: list[str]) -> bool:
    """A unit may be called Pikes or Rifles, but a thing for sale is in the singular."""
    wares = sum(is_wargear(name) and not name.lower().endswith("s") for name in names)
    return 2 * wares > len(names) > 1


def is_mount(name: str) -> bool:
    return _head(name) in _MOUNTS


def is_crew(name: str) -> bool:
    return _head(name) in _CREW


def is_extra(name: str) -> bool:
    """Something that is paid for, and never stands on the table."""
    return bool(_EXTRAS.search(name))


def is_code(name: str) -> bool:
    return bool(_CODE.search(name))


def is_sentence(text: str) -> bool:
    return text.count(" ") > 11 or bool(_VERBS.search(text))
