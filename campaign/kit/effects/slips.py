"""What an effect with no mistake in it could still never do."""

from collections.abc import Iterator

from battles import notation
from battles.effects import MOST_DRAWS, Effect
from battles.effects.tables import unreachable_rows
from battles.engine import Malformed, mistake
from battles.notation.expression import span
from campaign.kit.effects.checking import Checked
from campaign.kit.effects.places import is_notation


def idle_rows(checked: Checked) -> Iterator[Malformed]:
    """A modifier may bring any row up."""
    modified = {each.effect.roll for each in checked.seen if each.effect.modifier}
    for id, table in checked.words.tables.items():
        if id not in modified:
            yield from unreachable_rows(f"{checked.words.tables_key}.{id}", table)


def effect_slips(key: str, effect: Effect) -> Iterator[Malformed]:
    if is_notation(effect.amount):
        least, most = span(notation.parse(str(effect.amount)).root)
        if most < 1:
            problem = "it is never above 0. Give more, or leave the effect out"
            yield mistake(f"{key}.amount", problem)
        elif effect.draw and least > MOST_DRAWS:
            yield mistake(f"{key}.amount", f"at most {MOST_DRAWS} cards are drawn at once")
    if effect.value is False and effect.lasts:
        yield mistake(f"{key}.lasts", "a mark that is cleared stays so. Leave this out")
    if effect.lose and effect.lose == effect.unless and not effect.on:
        yield mistake(f"{key}.unless", "whoever had any to lose would be spared. Leave this out")
