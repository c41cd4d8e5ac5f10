"""Checks on what seats are shown."""

from msgspec.json import encode
from msgspec.structs import fields

from battles.engine.log.events import Revealed
from battles.engine.log.history import MemoryLog
from battles.engine.log.secrecy import seen
from battles.engine.log.state import State
from battles.engine.play.scenario import declared_screen
from battles.engine.schema.types import SPECTATOR
from battles.engine.story.values import Path, values
from battles.engine.umpire.offers import own_prompts
from battles.engine.umpire.parsing import input_type
from campaign.conformance.played import Played, expect
from campaign.reading.recap.summary import battle_summary
from campaign.reading.sheets import sheet, sheet_names
from campaign.reading.sight import Sight
from campaign.reading.story import story
from campaign.reading.views import view


def _is_secret(state: State, seat: str, path: Path) -> bool:
    audiences = state.hidden.get(path.owner), state.hidden.get(str(path))
    return any(seen_by is not None and seat not in seen_by for seen_by in audiences)


def _is_its_own_part(state: State, seat: str, shown: object, whole: object) -> bool:
    """Of a secret list of hidden pieces, a seat may be shown those that it sees anyway."""
    if not (isinstance(shown, list | dict) and isinstance(whole, list | dict)):
        return False
    return all(id in whole and seat in state.hidden.get(str(id), ()) for id in shown)


def a_seat_knows_all_but_the_secrets(played: Played) -> None:
    """A seat goes on knowing what it was once shown, but does not learn what that becomes.

    It may be told the id of a piece that it has heard of, such as a sighted army, but no value.
    """
    log, whole = MemoryLog(played.game.seed), State()
    known: dict[str, dict[Path, object]] = {}
    once_shown: set[str] = set()
    for record in played.records:
        log.append(record)
        before, whole = whole, log.state()
        truth, screen = values(whole), declared_screen(played.ruleset.scenario_of(whole))
        just_shown = {e.piece.id for e in record.events if isinstance(e, Revealed) and e.piece}
        once_shown |= just_shown
        for seat in (*whole.seats, SPECTATOR):
            knew, known[seat] = known.get(seat, {}), values(log.state(seat=seat))
            for path, value in known[seat].items():
                if whole.hidden and _is_secret(whole, seat, path):
                    if _is_its_own_part(whole, seat, value, truth.get(path)):
                        continue
                    is_old = value == knew.get(path) or not _is_secret(before, seat, path)
                    if value and path.owner not in (once_shown if is_old else just_shown):
                        expect(False, f"the secret {path} for {seat} shows at record {record.seq}")
                elif value != truth.get(path) and path.name != "points":
                    expect(False, f"{path} for {seat} at record {record.seq} is not as it stands")
            # The scenario in the first record may list a piece that then starts hidden.
            shown = encode(seen(record, seat)).decode() if record.seq else ""
            for id in whole.pieces.keys() & whole.hidden.keys():
                hidden = seat not in whole.hidden[id] and not screen.has_heard_of(whole, seat, id)
                expect(
                    not (hidden and f'"{id}"' in shown), f"record {record.seq} names {id} to {seat}"
                )


def offers_depend_on_no_secret(played: Played) -> None:
    """A seat's forms come from its own view, and must be those that the whole game would give."""
    for record in played.some_inputs(12, 11):
        whole = played.log.state(record.seq)
        for seat in whole.seats:
            view = played.log.state(record.seq, seat)
            shown = own_prompts(played.ruleset, view, seat, whole.copy)
            due = own_prompts(played.ruleset, whole, seat)
            expect(shown == due, f"{seat}'s offers after record {record.seq} depend on a secret")


def every_seat_has_a_view_a_story_and_sheets(played: Played) -> None:
    for seat in played.game.state().all_seats:
        for record in played.some_inputs(4, 4):
            sight = Sight(played.game, seat, at=record.seq, side=seat)
            expect(view(sight).seq == record.seq, f"{seat}'s view is of another record")
            encode([sheet(sight, name) for name in sheet_names(sight)])
        told = story(Sight(played.game, seat, side=seat))
        expect(len(told) == len(played.records), f"{seat} does not get every record")
        if played.ruleset.kind == "battle":
            encode(battle_summary(Sight(played.game, seat, side=seat)))


def limits_name_real_fields(played: Played) -> None:
    for offer in (o for prompts in played.offered for prompt in prompts for o in prompt.offers):
        real = {field.encode_name for field in fields(input_type(played.ruleset, offer.type))}
        # A limit may be on one entry of a table, as `picks.hero` is.
        named = {name.partition(".")[0] for name in offer.fields}
        expect(named <= real, f"{offer.type} has no {named - real}")


CHECKS = (
    a_seat_knows_all_but_the_secrets,
    offers_depend_on_no_secret,
    every_seat_has_a_view_a_story_and_sheets,
    limits_name_real_fields,
)
