"""A game as one seat sees it, and the list of games."""

from typing import Any, Literal

from msgspec import Struct

from battles.engine.geometry.points import Point
from battles.engine.kit.musters import BATTLE, REPORTED, game_number
from battles.engine.log.pieces import GAME, Piece
from battles.engine.log.prompts import Offer, Prompt
from battles.engine.log.seeds import commitment
from battles.engine.log.state import State
from battles.engine.play.forms import Form, form_of
from battles.engine.play.ruleset import AnyRuleset
from battles.engine.schema.decoding import read
from battles.engine.schema.errors import HongoError, RulesFault
from battles.engine.schema.lengths import Unit
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.schema.wording import capital, spoken
from battles.engine.story.labels import in_order
from battles.engine.umpire.parsing import COMMON
from battles.engine.umpire.submissions import Submission, submissions
from battles.engine.umpire.voiding import can_take_back
from campaign import blindfold
from campaign.battle_games import is_archived
from campaign.kit import tasks
from campaign.reading import ties
from campaign.reading.bot_seats import Bots, bots_in, stuck_alerts
from campaign.reading.deadlines import Deadline, deadline_in
from campaign.reading.forces import holders
from campaign.reading.precedence import as_told, is_urgent, usual_inputs
from campaign.reading.sight import Sight
from campaign.store.games import Store
from campaign.store.metadata import battle_id


class Seat(Struct, frozen=True):
    id: str
    name: str
    real_dice: bool


class Asked(Struct, frozen=True):
    """`offers` is empty unless the reader may answer. Nobody waits for one that is not `owed`.

    `question` tells a roll, a draw or a choice from an earlier one that had the same words.
    One is `urgent` if somebody is waiting for its answer, as a challenger is.
    """

    seat: str
    text: str
    rule: str
    offers: list[Form]
    owed: bool = True
    question: str = ""
    urgent: bool = True


class Battle(Struct, frozen=True):
    """One of a campaign's battles that the engine plays."""

    id: str
    piece: str
    name: str
    reported: bool


class Task(Struct, frozen=True):
    """Something that befell a `side` in a `turn`, and that is `left_to` a seat to settle."""

    id: str
    text: str
    side: str
    about: str
    left_to: str
    turn: int


class View(Struct, frozen=True, kw_only=True):
    """Lengths and places are in tenths of a millimetre. `last` is the game's latest record.

    `results` are the forms for battles' results that a player can send in. `went_back` is the
    latest record that made others void. A history that is only supposed has no `head`.
    `submissions` are the results that have been sent in, which only the umpire is given.
    At a free pace, `usual` has the types of input to keep at hand, and the rest can be put away.
    `labels` has what people call a resource, a mark or a sheet's column, by id, in the order in
    which they are shown. `turns` are those whose start can be asked for. `tasks` are the open ones.
    `holders` has the ids under which `counts` keeps each seat's stores.
    `deadline` is the campaign's next, and is given only with the present moment.
    """

    id: str
    seq: int
    head: str
    last: int
    went_back: int | None
    name: str
    about: str
    scenario: str
    kind: str
    seat: str
    seats: list[Seat]
    turn: int
    phase: str
    active: str
    over: bool
    closed: bool
    archived: bool
    winners: list[str]
    ending: str
    prompts: list[Asked]
    results: list[Form]
    submissions: list[Submission]
    can_take_back: bool
    alerts: list[str]
    unit: Unit
    table: Point | None
    options: Json
    marks: dict[str, Any]
    pieces: list[Piece]
    removed: list[Piece]
    counts: dict[str, dict[str, int]]
    scores: dict[str, int]
    campaign: str | None
    battles: list[Battle]
    commitment: str
    seed: str | None
    stage: str = ""
    usual: list[str] = []
    labels: dict[str, str] = {}
    turns: list[int] = []
    holders: dict[str, list[str]] = {}
    tasks: list[Task] = []
    deadline: Deadline | None = None
    bots: Bots = Bots()


def view(sight: Sight) -> View:
    game, state, ruleset = sight.game, sight.state, sight.ruleset
    scenario = state.scenario
    real = scenario.get("real_dice", ())
    prompts, faults = _prompts(sight)
    labels = sight.labels
    is_umpire = sight.seat == sight.lens == UMPIRE
    return View(
        id=game.id,
        seq=state.seq,
        head=game.entry(state.seq).hash if state.seq <= game.seq else "",
        last=game.seq,
        went_back=state.voids[-1][1] if state.voids else None,
        name=str(scenario.get("name")),
        about=str(scenario.get("about", "")),
        scenario=str(scenario.get("id")),
        kind=kind_of(state, ruleset),
        seat=sight.seat,
        seats=[Seat(id, capital(state.name(id)), id in real) for id in (UMPIRE, *state.seats)],
        turn=state.round,
        phase=state.phase,
        active=state.active,
        over=state.over,
        closed=state.closed,
        archived=is_archived(game),
        winners=state.winners or [],
        ending=state.ending,
        prompts=[_asked(prompt, sight) for prompt in prompts if _concerns(prompt, sight.seat)],
        results=result_forms(ruleset, state, sight.seat) if sight.seat in state.seats else [],
        submissions=submissions(ruleset, state) if ruleset and is_umpire else [],
        can_take_back=state.seq == game.seq and can_take_back(game, sight.seat),
        alerts=[*faults, *alerts(sight)],
        unit=state.unit,
        table=table_of(state),
        options=scenario.get("options", {}),
        marks=state.pieces[GAME].marks,
        pieces=[piece for piece in state.pieces.values() if piece.id != GAME],
        removed=list(state.removed.values()),
        counts={holder: in_order(held, labels) for holder, held in state.counts.items()},
        scores=state.scores,
        campaign=game.metadata.campaign,
        battles=[
            Battle(battle_id(game.id, number), piece.id, piece.name, piece[REPORTED])
            for piece in state.pieces.values()
            if piece.group == BATTLE and (number := game_number(piece))
        ],
        commitment=commitment(game.seed),
        seed=game.seed if sight.public else None,
        stage=ruleset.extras.stage(ruleset.board(state)) if ruleset else "",
        usual=usual_inputs(state, sight.seat),
        labels={id: capital(name) for id, name in labels.items()},
        turns=sight.turns,
        holders=holders(state),
        tasks=[
            Task(p.id, p[tasks.TEXT], p.side, p[tasks.SUBJECT], p[tasks.LEFT_TO], p[tasks.LEFT_IN])
            for p in state.pieces.values()
            if p.group == tasks.TASK
        ],
        deadline=deadline_in(sight),
        bots=bots_in(game, state),
    )


def _prompts(sight: Sight) -> tuple[list[Prompt], list[str]]:
    """With any fault of the rules, which must not keep the umpire from the game to mend it."""
    if sight.state.seq == sight.game.seq and ties.is_awaited_again(sight.game):
        text = "Its campaign has gone back, and is waiting for this battle's result."
        return [Prompt(UMPIRE, text, "umpire.close", [Offer("close", "Close it again")])], []
    try:
        return sight.prompts(), []
    except RulesFault as fault:
        return sight.state.prompts, [
            f"{fault.message} The forms have no choices until it is mended."
        ]


def _concerns(prompt: Prompt, seat: str) -> bool:
    return prompt.owed or seat in (UMPIRE, prompt.seat)


def alerts(sight: Sight, *, only_own: bool = False) -> list[str]:
    ruleset, state = sight.ruleset, sight.state
    own: list[str] = []
    if ruleset and not state.over:
        board = ruleset.board(state, sight.lens)
        narrowed = ruleset.own_alerts(board, sight.seat) if only_own else None
        own = ruleset.alerts(board) if narrowed is None else narrowed
    if ruleset and sight.seat == UMPIRE:
        own = [*own, *ruleset.extras.umpires_alerts(ruleset.board(state))]
    if sight.seat == UMPIRE and state.seq == sight.game.seq:
        own = [*own, *stuck_alerts(sight.game), *blindfold.alerts(sight.game)]
    return [*own, *(ties.warnings(sight.game) if state.seq == sight.game.seq else ())]


def result_forms(ruleset: AnyRuleset | None, state: State, seat: str | None = None) -> list[Form]:
    """The forms for results that a seat may send in, or that anybody may."""
    if ruleset is None or state.over:
        return []
    board = ruleset.board(state)
    own = ruleset.own_results(board, seat) if seat else None
    offers = ruleset.results(board) if own is None else own
    return [as_told(form_of(ruleset.input_types[offer.type], offer)) for offer in offers]


def table_of(state: State) -> Point | None:
    size = state.scenario.get("table")
    return read(Point, size, state.unit) if size else None


def status_of(state: State) -> Literal["open", "over", "closed"]:
    return "closed" if state.closed else "over" if state.over else "open"


def kind_of(state: State, ruleset: AnyRuleset | None) -> str:
    if ruleset:
        return ruleset.kind
    return "battle" if state.scenario.get("table") else "campaign"


def _asked(prompt: Prompt, sight: Sight) -> Asked:
    seat, ruleset = sight.seat, sight.ruleset
    kinds = {**COMMON, **(ruleset.input_types if ruleset else {})}
    forms = [
        as_told(form_of(kinds[offer.type], offer))
        if offer.type in kinds
        else Form(type=offer.type, label=capital(spoken(offer.type)), barred="Not installed.")
        for offer in (prompt.offers if seat in (UMPIRE, prompt.seat) else ())
    ]
    question = _question(prompt, sight) if prompt.lane and forms else ""
    urgent = is_urgent(prompt, sight.state, seat)
    waits_to_close = prompt.rule == "umpire.close" and not forms
    text = "The game is over, and has yet to be closed." if waits_to_close else prompt.text
    return Asked(prompt.seat, text, prompt.rule, forms, prompt.owed, question, urgent)


def _question(prompt: Prompt, sight: Sight) -> str:
    # A seat's own state has no pauses.
    whole = sight.state if sight.lens == UMPIRE else sight.game.state(sight.state.seq)
    for asked in (paused.question for paused in whole.pauses if paused.lane == prompt.lane):
        if asked.seen_by is None or sight.lens in (UMPIRE, *asked.seen_by):
            return f"{asked.by} {asked.nth}"
    return ""


class Listed(Struct, frozen=True, kw_only=True):
    """A battle is `void` once its campaign has gone back to before it."""

    id: str
    scenario: str = ""
    name: str = ""
    seq: int = 0
    turn: int = 0
    status: Literal["open", "over", "closed", "damaged"]
    waiting_for: list[str] = []
    campaign: str | None = None
    void: bool = False
    archived: bool = False


def list_games(store: Store, *, archived: bool = False) -> list[Listed]:
    """A damaged game is listed as such, and does not hide the others."""
    rows = [_listed(store, id) for id in store.ids()]
    put_away = {row.id for row in rows if row.archived}
    return [row for row in rows if archived or not put_away & {row.id, row.campaign}]


def _listed(store: Store, id: str) -> Listed:
    try:
        game = store.game(id)
        state, void = game.state(), ties.is_void(game)
    except HongoError as error:
        return Listed(id=id, name=error.message, status="damaged")
    return Listed(
        id=id,
        scenario=str(state.scenario.get("id")),
        name=str(state.scenario.get("name")),
        seq=state.seq,
        turn=state.round,
        status=status_of(state),
        waiting_for=list(dict.fromkeys(prompt.seat for prompt in state.prompts)),
        void=void,
        campaign=game.metadata.campaign,
        archived=game.metadata.archived,
    )
