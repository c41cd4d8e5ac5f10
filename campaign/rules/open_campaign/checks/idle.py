"""Effects and rows that are well formed, and that could never do anything where they stand."""

from collections.abc import Iterator

from battles.effects import Effect
from battles.engine import Malformed, mistake
from campaign.kit import FATE, FIGURES
from campaign.kit.effects.slips import effect_slips, idle_rows
from campaign.kit.formulas.kinds import IN_A_BATTLE
from campaign.rules.open_campaign.checks.entry_mistakes import checked
from campaign.rules.open_campaign.file.scenario import OpenCampaign
from campaign.rules.open_campaign.formulas.vocabulary import vocabulary_of

_WHOM = {"units": "units", "leaders": "leaders", "leader": "leaders", "captives": "leaders"}


def idle_effects(file: OpenCampaign) -> Iterator[Malformed]:
    vocabulary, found = vocabulary_of(file), checked(file)
    yield from idle_rows(found)
    yield from found.warnings
    for id, battle in file.battles.items():
        key = f"battles.{id}.briefing"
        yield from vocabulary.language.text_warnings(key, battle.briefing, IN_A_BATTLE)
    for key, effect in {each.key: each.effect for each in found.seen}.items():
        yield from effect_slips(key, effect)
        if effect.on not in found.named:
            yield from _wrong_target(file, key, effect)


def _wrong_target(file: OpenCampaign, key: str, effect: Effect) -> Iterator[Malformed]:
    """Such as an effect on units, of something that only leaders have."""
    name, modifies, _ = (effect.gain or effect.lose or effect.mark or "").partition(".")
    kind, column = file.kinds.get(effect.on or ""), file.fields.get(name)
    whom = ("leaders" if kind.leader else "units") if kind else _WHOM.get(effect.on or "")
    owners = "leaders" if effect.mark == FATE.name else column.of if column else "all"
    if modifies and column and not effect.on:
        yield mistake(f"{key}.mark", f'say whose {name} it modifies, as in on = "units"')
    elif effect.gain == FIGURES.name and whom == "leaders":
        problem = 'a leader is one figure. To bring one back, mark = "fate", value = "survived"'
        yield mistake(f"{key}.on", problem)
    elif whom and owners not in ("all", whom):
        yield mistake(f"{key}.on", f'only {owners} have {name!r}, so give on = "{owners}"')
