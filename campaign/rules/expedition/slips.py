"""What a sound scenario may still say in vain: an effect that does nothing, or a misspelt trait."""

from collections.abc import Iterator

from battles.effects import Effect
from battles.engine import Malformed, mistake
from battles.leaders import trait_slips
from campaign.kit.effects.checking import Checked, Start
from campaign.kit.effects.places import lists_in
from campaign.kit.effects.slips import effect_slips, idle_rows
from campaign.kit.formulas.kinds import FOR_A_SEAT
from campaign.rules.expedition.marking import mark_mistakes
from campaign.rules.expedition.scenario import Expedition, Leader
from campaign.rules.expedition.vocabulary import vocabulary_of


def lists_of_effects(scenario: Expedition) -> Iterator[tuple[str, list[Effect], bool]]:
    """Each with its key, and whether a battle is waiting when it runs."""
    for id, table in scenario.tables.items():
        for i, row in enumerate(table.rows):
            yield f"tables.{id}.rows[{i}].effects", row.effects, False
    for deck in ("campaign_deck", "event_deck"):
        for id, card in getattr(scenario, deck).items():
            yield f"{deck}.{id}.effects", card.effects, card.kept in ("battle", "next-battle")
    for id, battle in scenario.battles.items():
        yield f"battles.{id}.rewards", battle.rewards, False
        yield f"battles.{id}.before", battle.before, True
        for name, tally in battle.tallies.items():
            yield f"battles.{id}.tallies.{name}.effects", tally.effects, False


def checked(scenario: Expedition) -> Checked:
    lists = (each for each in lists_of_effects(scenario) if not each[0].startswith("tables."))
    return Checked(vocabulary_of(scenario), (Start(key, effects) for key, effects, _ in lists))


def idle_effects(scenario: Expedition) -> Iterator[Malformed]:
    found = checked(scenario)
    yield from idle_rows(found)
    yield from found.warnings
    for deck in ("campaign_deck", "event_deck"):
        for id, card in getattr(scenario, deck).items():
            yield from found.language.text_warnings(f"{deck}.{id}.text", card.text, FOR_A_SEAT)
    every = lists_of_effects(scenario)
    nested = ((*inner, waits) for key, effects, waits in every for inner in lists_in(effects, key))
    for key, effects, in_battle in nested:
        for i, effect in enumerate(effects):
            yield from effect_slips(f"{key}[{i}]", effect)
            yield from mark_mistakes(f"{key}[{i}]", effect)
            if effect.fight and (in_battle or any(map(_always_fights, effects[:i]))):
                problem = "a battle is waiting by then. To follow a win, put this in its `rewards`"
                yield mistake(f"{key}[{i}].fight", problem)


def _always_fights(effect: Effect) -> bool:
    return bool(effect.fight and not (effect.unless or effect.if_))


def slips(scenario: Expedition) -> Iterator[Malformed]:
    for key, leader in _leaders(scenario):
        yield from trait_slips(f"{key}.trait", leader.trait, scenario.traits)


def _leaders(scenario: Expedition) -> Iterator[tuple[str, Leader]]:
    for name in ("leaders", "slaver_leaders"):
        yield from ((f"{name}[{i}]", each) for i, each in enumerate(getattr(scenario, name)))
    for id, battle in scenario.battles.items():
        if battle.joins:
            yield f"battles.{id}.joins", battle.joins
