"""The games in which a campaign's battles are played: opening them, and finding them."""

import secrets
from contextlib import suppress

from battles.engine.kit.musters import BATTLE, REPORTED, game_number
from battles.engine.log.events import Mustered
from battles.engine.log.pieces import Piece
from battles.engine.log.seeds import battle_seed, canonical
from battles.engine.log.state import State
from battles.engine.play.chance import Seeded
from battles.engine.schema.errors import Damaged, HongoError, NotFound, Refused
from battles.engine.schema.types import Json
from battles.engine.umpire.accepting import Accepted
from battles.engine.umpire.botting import marked
from battles.engine.umpire.referee import start
from campaign import registry
from campaign.store.batch import Batch
from campaign.store.games import Game
from campaign.store.kept_beside import WITH_BOTS, HasHadABot
from campaign.store.metadata import Joined, Metadata, battle_id

_TELLS_APART = ("ruleset", "id", "muster")


def fresh_seed() -> str:
    return secrets.token_hex(32)


def write_with_battles(batch: Batch, game: Game, accepted: Accepted) -> None:
    """Append records, and open each battle that they send to a table."""
    batch.append(game, accepted.records, accepted.state)
    note_any_bot(batch, game.id, accepted.state)
    before = game.state()
    for record in accepted.records:
        for event in record.events:
            if isinstance(event, Mustered) and event.number > before.battles_opened:
                open_battle(batch, game.metadata, event, seed_shown=before.seed_shown)


def note_any_bot(batch: Batch, id: str, state: State) -> None:
    if marked(state) and not WITH_BOTS.read(batch.store.database, id):
        batch.keep(WITH_BOTS.row(id, 0, HasHadABot()))


def open_battle(batch: Batch, campaign: Metadata, mustered: Mustered, *, seed_shown: bool) -> None:
    """Its seed derives from the campaign's, unless players may have read that."""
    try:
        if registry.ruleset_for(mustered.scenario).kind != "battle":
            raise Refused(f"{mustered.scenario.get('extends')} is a campaign, and not a battle.")
        ruleset, scenario = registry.scenario(mustered.scenario)
    except HongoError as error:
        error.message = f"The battle cannot be laid out. {error.message}"
        raise
    id, joined = battle_id(campaign.id, mustered.number), Joined(campaign.id, mustered.number)
    derived = battle_seed(campaign.seed, mustered.number)
    # Its own log may have been imported before its campaign's was.
    if (found := batch.store.find(id)) and found.metadata.campaign is None:
        if (found.seed == derived) == seed_shown or not _began_as(found, scenario):
            raise Refused(
                f"{scenario['name']} would be game {id}, but another battle was imported with that "
                "id. Import the campaign's log from where that one was played. Or, to keep both, "
                "export this campaign, import it as new, and play on in the copy."
            )
        batch.note(found.metadata, joined)
        return
    metadata = batch.open(id, fresh_seed() if seed_shown else derived)
    batch.note(metadata, joined)
    step = start(ruleset, scenario, Seeded(metadata.seed))
    batch.append(metadata, [step.record], step.state)


def _began_as(game: Game, scenario: Json) -> bool:
    """Whether it is the same scenario with the same forces. Other keys may have gained defaults."""
    first = game.record(0).input["scenario"]
    return all(canonical(first.get(key)) == canonical(scenario.get(key)) for key in _TELLS_APART)


def battles_of(campaign: Game) -> list[Game]:
    """Every battle that it has opened, void ones too, but for any that cannot be read."""
    found = []
    for number in range(1, campaign.state().battles_opened + 1):
        with suppress(Damaged, NotFound):
            found.append(campaign.store.game(battle_id(campaign.id, number)))
    return found


def battles_in_play(campaign: Game) -> list[Game]:
    """The engine's battles whose reports a campaign is waiting for.

    One that cannot be read is passed over, so that it does not stop the rest of the club.
    """
    found = []
    for id in awaited_games(campaign):
        with suppress(Damaged, NotFound):
            (battle := campaign.store.game(id)).state()
            found.append(battle)
    return found


def awaited_games(campaign: Game) -> list[str]:
    state = campaign.state()
    if state.over or not state.battles_opened:
        return []
    numbers = [game_number(piece) for piece in _battles(state) if not piece[REPORTED]]
    return [battle_id(campaign.id, n) for n in numbers if n]


def _battles(state: State) -> list[Piece]:
    return [piece for piece in state.pieces.values() if piece.group == BATTLE]


def campaign_of(battle: Game) -> Game | None:
    return battle.store.find(battle.metadata.campaign) if battle.metadata.campaign else None


def is_archived(game: Game) -> bool:
    return game.metadata.archived or _campaign_is_archived(game)


def refuse_if_archived(game: Game, *, itself: bool = True) -> None:
    """An archived game takes nothing, and nor do its battles."""
    if _campaign_is_archived(game):
        campaign = game.metadata.campaign
        raise Refused(f"Its campaign, {campaign}, is archived. The umpire can bring that back.")
    if itself and game.metadata.archived:
        raise Refused(f"Game {game.id} is archived. The umpire can bring it back.")


def _campaign_is_archived(battle: Game) -> bool:
    # A battle can be played on though its campaign is damaged.
    with suppress(Damaged):
        return (campaign := campaign_of(battle)) is not None and campaign.metadata.archived
    return False


def piece_for(campaign: Game, battle: Game) -> Piece | None:
    """None if the campaign has been rewound or amended so that it never had this battle."""
    pieces = _battles(campaign.state())
    return next((piece for piece in pieces if game_number(piece) == battle.metadata.number), None)
