"""The steps of which sequences are made. Each may find nothing to do, or be refused."""

from battles.engine.schema.errors import RulesFault
from battles.engine.story.values import values
from campaign.logfiles.importing import import_log
from campaign.logfiles.jsonl import export
from campaign.service import Service
from tests.campaign.umpiring import amending, players
from tests.campaign.umpiring.amending import WEIGHTY, WHY, a_winner, send_settled
from tests.campaign.umpiring.promises import REFUSALS, Promise

# Ordinary play


def _one_input(club, random, game):
    state = game.state()
    if state.over:
        return False
    try:
        seat, input = players.answer(random, game, random.choice(state.prompts))
    except RulesFault:
        # The check of a way forward says whether a person could go on.
        return False
    if seat != "umpire" and random.random() < 0.05:
        seat, input = "umpire", {"type": "act-for", "seat": seat, "input": input}
    return club.send(game, seat, input)


def play(club, random, inputs=6):
    """Bots play the campaign until a battle goes to the engine's table."""
    for _ in range(inputs):
        game = club.campaign
        if not game.state().pauses and club.open_battles and random.random() < 0.9:
            return
        if random.random() < 0.15:
            fill_in_a_form(club, random)
        elif not _one_input(club, random, game):
            return


def fill_in_a_form(club, random):
    game = club.campaign
    forms = [form for form in players.forms(game.state()) if form[1].type != "close"]
    if forms:
        weighty = [form for form in forms if form[1].type in (*WEIGHTY, "play")]
        seat, offer = random.choice(weighty if weighty and random.random() < 0.8 else forms)
        input = players.filled(random, game.state(), offer)
        if not club.send(game, seat, input):
            _power(club, game, "overrule", input=input, seat=seat)


def play_on(club, random):
    """Play until one more battle has its result, or for long enough."""
    reported = len(club.model.results(club.campaign.state()))
    for _ in range(8):
        play(club, random)
        if not club.campaign.state().pauses:
            finish_a_battle(club, random)
        if len(club.model.results(club.campaign.state())) > reported:
            return


def play_in_a_battle(club, random, game=None):
    if game := game or random.choice(club.open_battles or [None]):
        for _ in range(random.randint(0, 2)):
            _one_input(club, random, club.service.game(game.id))
        state = club.service.game(game.id).state()
        troops = [piece for piece in state.pieces.values() if piece.side in state.seats]
        if troops and not state.over:
            piece = random.choice(troops)
            if state.scenario["ruleset"] == "open-table" and random.random() < 0.6:
                club.reached["a piece is hidden"] += club.send(
                    game, piece.side, {"type": "hide", "piece": piece.id}
                )
            elif random.random() < 0.6:
                _power(club, game, "remove-piece", piece=piece.id)


def finish_a_battle(club, random):
    if game := random.choice(club.open_battles or [None]):
        play_in_a_battle(club, random, game)
        _end_and_close(club, random, game)


def _end_and_close(club, random, game):
    if not club.service.game(game.id).state().over:
        _power(club, game, "end-game", winners=a_winner(random, game))
    send_settled(club, random, game, {"type": "close"})


def close_any_battle(club, random):
    """Its campaign may have lost it, or had its result typed in, or never have stopped waiting."""
    if battles := club.battles:
        _end_and_close(club, random, random.choice(battles))


def _play_until(club, random, is_there):
    for _ in range(12):
        if is_there():
            return
        _one_input(club, random, club.campaign)


def _result_forms(club):
    return [offer for _, offer in players.forms(club.campaign.state()) if offer.type == "report"]


def report_at_a_table(club, random):
    _play_until(club, random, lambda: _result_forms(club))
    game = club.campaign
    state = game.state()
    if not (forms := _result_forms(club)):
        return
    offer = random.choice(forms)
    if random.random() < 0.3:
        club.send(game, "umpire", players.filled(random, state, offer))
        return
    for seat in random.sample(list(state.seats), min(2, len(state.seats))):
        club.send(game, seat, {"type": "submit", "input": players.filled(random, state, offer)})
    sent = [
        piece.id for piece in club.campaign.state().pieces.values() if piece.group == "submission"
    ]
    for id in sent:
        way = random.choice(["approve", "mend", "decline", "leave"])
        if way == "decline":
            _power(club, game, "decline", submission=id)
        elif way != "leave":
            mended = {"input": players.filled(random, state, offer)} if way == "mend" else {}
            club.send(game, "umpire", {"type": "approve", "submission": id, **mended})


# The umpire's powers


def _power(club, game, type, **fields):
    return club.send(game, "umpire", {"type": type, "reason": WHY, **fields})


def _any_game(club, random):
    return random.choice([club.campaign] * 3 + club.battles[-2:])


def rewind(club, random):
    game = _any_game(club, random)
    to = max(0, game.seq - random.choice([1, 2, 3, 5, 10, 20]))
    send_settled(club, random, game, {"type": "rewind", "to": to, "reason": WHY})


def undo_a_rewind(club, random):
    """An amendment is undone in the same way."""
    game = _any_game(club, random)
    if voids := [record.seq for record in game.records() if record.void]:
        order = {"type": "rewind", "to": random.choice(voids[-2:]) - 1, "reason": WHY}
        club.reached["a rewind is undone"] += send_settled(club, random, game, order)


def take_back(club, random):
    fill_in_a_form(club, random)
    game = club.campaign
    club.send(game, game.record(game.seq).seat, {"type": "take-back"})


def use_a_lesser_power(club, random):
    game = _any_game(club, random)
    state = game.state()
    pieces = [piece for piece in state.pieces.values() if piece.id != "game"]
    piece = random.choice(pieces).id if pieces else "game"
    counts = [f"{holder}.{name}" for holder, held in state.counts.items() for name in held]
    counts += [f"{each.id}.figures" for each in pieces if "figures" in each.marks]
    seat = random.choice(["umpire", *state.seats])
    at = {"at": [10, 10]} if state.scenario.get("table") else {}
    orders = [
        {"type": "correct", "set": {random.choice(counts or ["turn"]): random.randint(1, 9)}},
        {"type": "house-rule", "set": _a_house_rule(random, state)},
        {"type": "place-piece", "kind": random.choice(["marker", *list(state.removed)[-1:]]), **at},
        {"type": "mark-piece", "piece": piece, "mark": "painted"},
        {"type": "remove-piece", "piece": piece},
    ]
    orders = [{**order, "reason": WHY} for order in orders] + [
        {"type": "note", "text": "It rained."},
        {"type": "free-roll", "label": "luck", "count": 2},
        {"type": "rename", "id": random.choice([piece, piece, seat]), "name": f"Name {game.seq}"},
        {"type": "set-dice", "seat": seat, "real": seat not in state.scenario["real_dice"]},
    ]
    send_settled(club, random, game, random.choice(orders))


def _a_house_rule(random, state):
    options = state.scenario.get("options", {})
    known = ("turns", "rounds", "carry", "food_a_turn", "ammunition_a_battle")
    rules = [{name: options[name] + 1} for name in known if isinstance(options.get(name), int)]
    if "open_sheets" in options:
        rules.append({"open_sheets": True})
    if "battles" in options:
        rules.append({"battles": "table" if options["battles"] == "engine" else "engine"})
    return random.choice([{"about": f"House rule {state.seq}"}, *rules])


def roll_in_secret(club, random):
    game = random.choice([club.campaign, *club.open_battles])
    if not (seats := list(game.state().seats)):
        return
    seat, word = random.choice(seats), f"omen-{random.getrandbits(32)}"
    if club.send(game, "umpire", {"type": "free-roll", "label": word, "seen_by": [seat]}):
        club.secrets.plant(game, word, [seat])


def end_the_campaign(club, random):
    """It is often taken up again, with its seed known if it was closed."""
    game = club.campaign
    _power(club, game, "end-game", winners=a_winner(random, game))
    if random.random() < 0.7 and club.send(game, "umpire", {"type": "close"}):
        club.reached["a campaign is closed"] += 1
        club.check_secrets(game.state().seats)
    if random.random() < 0.85:
        _power(club, game, "rewind", to=game.seq)


def archive(club, random):
    club.diary.append("The campaign is archived, and brought back after these.")
    club.service.archive(club.id)
    club.archived = True
    club.reached["archive"] += 1
    play(club, random, 1)
    finish_a_battle(club, random)
    club.service.archive(club.id, False)
    club.archived = False


# Other games and other stores


def fork(club, random):
    parent = club.campaign
    at = random.choice([parent.seq, random.randint(0, parent.seq)])
    club.check_verifies()
    club.diary.append(f"The campaign is forked at {at}, and the fork is played on.")
    club.take_up(club.service.fork(parent.id, at).id)
    club.reached["fork"] += 1
    now = club.campaign.state()
    for id, piece in parent.state(at).pieces.items():
        same = now.pieces.get(id) or now.removed.get(id)
        Promise.IDENTITY.needs(same and same.name == piece.name, f"the fork has no {id}.")


def move_to_another_laptop(club, random):
    club.diary.append("The campaign is exported, and imported into an empty store.")
    games, club.service = [club.campaign, *club.battles], Service(None)
    try:
        import_log(club.service, b"".join(export(games[0])))
    except REFUSALS as error:
        raise Promise.VERIFIES.broken(f"its export is refused. {error.message}") from None
    for game, copy in zip(games, [club.campaign, *club.battles], strict=True):
        same = (game.head, values(game.state())) == (copy.head, values(copy.state()))
        Promise.VERIFIES.needs(same, f"{club.name(game)} is imported as another game.")
    club.reached["import"] += 1


def play_a_battle_elsewhere(club, random):
    """A copy of the campaign plays it, and the battle's own log comes back."""
    _play_until(club, random, lambda: club.open_battles)
    campaign = club.campaign
    games = [game for game in club.open_battles if not game.state().over]
    if not games or campaign.state().pauses:
        return
    game, away = random.choice(games), club.copy()
    ending = {"type": "end-game", "reason": WHY, "winners": a_winner(random, game)}
    club.diary.append(f"{club.name(game)} is closed in another store after {ending}, and imported.")
    away.act(game.id, "umpire", ending)
    away.act(game.id, "umpire", {"type": "close"})
    import_log(club.service, b"".join(export(away.game(game.id))))
    club.follow(club.service.game(game.id), campaign.state())
    club.reached["a battle is imported"] += 1


WEIGHTS = {
    play: 8,
    play_on: 8,
    fill_in_a_form: 6,
    play_in_a_battle: 3,
    finish_a_battle: 4,
    close_any_battle: 2,
    report_at_a_table: 5,
    amending.amend: 20,
    amending.amend_to_itself: 6,
    amending.amend_an_amendment: 5,
    amending.mend_a_closed_battle: 5,
    rewind: 4,
    undo_a_rewind: 3,
    take_back: 2,
    use_a_lesser_power: 12,
    roll_in_secret: 2,
    end_the_campaign: 2,
    archive: 1,
    fork: 1,
    move_to_another_laptop: 1,
    play_a_battle_elsewhere: 2,
}
