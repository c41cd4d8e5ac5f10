"""Steps that amend, and settle what comes up as an umpire would."""

from msgspec import convert

from battles.engine.log.events import Drew, Mustered, Rolled
from battles.engine.story.values import values
from campaign.battle_reports import Mending
from tests.campaign.umpiring import players
from tests.campaign.umpiring.model import DICE
from tests.campaign.umpiring.promises import REFUSALS, Promise

WHY = "a mistake"
# These make a unit or a battle, or decide what becomes of one.
WEIGHTY = ("hire", "draft-porters", "hire-porters", "hire-levies", "open-battle", "do", "report")
WEIGHTY += ("add-seat", "challenge", "arrange", "accept", "played", "confirm", "trade")
_MOST_PREVIEWS = 400


def an_old_input(random, game):
    records = [record for record in game.standing()[1:] if not record.void]
    weighty = [record for record in records if record.meant["type"] in (*WEIGHTY, "play")]
    pool = weighty if weighty and random.random() < 0.5 else records
    return random.choice(pool) if pool else None


def amend_to_itself(club, random):
    game = random.choice([club.campaign] * 3 + club.battles[-1:])
    if record := an_old_input(random, game):
        check_amending_to_itself(club, game, record)


def check_amending_to_itself(club, game, record):
    order = {"type": "amend", "seq": record.seq, "input": record.input, "reason": WHY}
    before, preview = _all_that_stands(club), club.preview(game, "umpire", order)
    what = f"amending record {record.seq} of {club.name(game)}, {record.input},"
    Promise.SAME.needs(not isinstance(preview, Exception), f"{what} is refused. {preview}")
    said = [preview.misfits, preview.needs, preview.changes, preview.battles, preview.unused]
    Promise.SAME.needs(preview.ready and not any(said), f"{what} previews {said}.")
    club.send(game, "umpire", order, preview=preview)
    after = _all_that_stands(club)
    differ = {
        k: (before.get(k), after.get(k)) for k in before | after if before.get(k) != after.get(k)
    }
    Promise.SAME.needs(not differ, f"{what} changed {differ}.")
    club.reached["an input is amended to itself"] += 1
    if game.id == club.id and _musters_since(game, record.seq):
        club.reached["an input is amended to itself, over a played battle"] += 1


def _all_that_stands(club):
    found = {}
    for game in (club.campaign, *club.battles):
        state, name = game.state(), club.name(game)
        events = [event for record in game.standing() for event in record.events]
        found |= {f"{name}: {path}": value for path, value in values(state).items()}
        found[f"{name}: dice"] = sorted(
            (e.rule, e.by, e.faces) for e in events if isinstance(e, Rolled)
        )
        found[f"{name}: cards"] = sorted(e.card for e in events if isinstance(e, Drew))
        # A rewind copies old prompts, which may offer a roll from a seed that has since been shown.
        asked = [(p.seat, p.text, p.lane, p.about, p.types[0]) for p in state.prompts]
        found[f"{name}: the rest"] = asked, state.hidden, state.closed, state.seats
    return found


def _musters_since(game, seq):
    later = (record for record in game.standing() if record.seq >= seq)
    return any(isinstance(event, Mustered) for record in later for event in record.events)


def amend(club, random):
    game = club.campaign
    if record := an_old_input(random, game):
        how = random.choice([_drop, _replace, _replace, _put_before, _put_before, _overrule])
        if change := how(random, game, record):
            _finish(club, random, game, {"seq": record.seq, **change}, how.__name__[1:])


def amend_an_amendment(club, random):
    game = club.campaign
    if amendments := [record for record in game.standing() if record.type == "amend"]:
        first = record = random.choice(amendments)
        while first.type == "amend":
            first = game.record(first.input["seq"])
        how = random.choice([_drop, _drop, _replace, _put_before])
        if change := how(random, game, first):
            _finish(club, random, game, {"seq": record.seq, **change}, "an amendment")


def _drop(random, game, record):
    return {"drop": True}


def _replace(random, game, record):
    state = game.state(record.seq - 1)
    if record.meant["type"] in (*DICE, "choose"):
        asked = [prompt for prompt in state.prompts if prompt.lane and prompt.seat == record.actor]
        paused = next((p for p in state.pauses if asked and p.lane == asked[0].lane), None)
        if paused is None:
            return None
        kinds = {
            "roll": ("roll", "faces"),
            "draw": ("card", "card"),
            "choice": ("choose", "option"),
        }
        type, key = kinds[paused.question.kind]
        return {"input": {"type": type, key: players.thrown(random, paused.question)}}
    own = [offer for seat, offer in players.forms(state) if seat == record.actor]
    alike = [offer for offer in own if offer.type == record.meant["type"]]
    pool = alike if alike and random.random() < 0.7 else own
    return {"input": players.filled(random, state, random.choice(pool))} if pool else None


def _put_before(random, game, record):
    state = game.state(record.seq - 1)
    if record.meant["type"] in DICE or not (forms := players.forms(state)):
        return None
    seat, offer = random.choice([form for form in forms if form[1].type in WEIGHTY] or forms)
    step = players.filled(random, state, offer)
    if random.random() < 0.15:
        step = {"type": "place-piece", "kind": "marker", "reason": WHY}
    elif seat != "umpire":
        step = {"type": "act-for", "seat": seat, "input": step}
    return {"before": [step]}


def _overrule(random, game, record):
    return (_replace(random, game, record) or {}) | {"overrule": True}


def mend_a_closed_battle(club, random):
    if not (closed := [game for game in club.battles if game.state().closed]):
        return
    game = random.choice(closed)
    records = [record for record in game.standing()[1:] if not record.void]
    record = random.choice(
        [r for r in records if r.type in ("end-game", "remove-piece")] or records
    )
    change = {"drop": True}
    if record.type == "end-game":
        change = {"input": {**record.input, "winners": a_winner(random, game)}}
    elif record.type == "close":
        return
    _finish(club, random, game, {"seq": record.seq, **change}, "a closed battle")


def a_winner(random, game):
    return random.choice([[], *([seat] for seat in game.state().seats for _ in range(2))])


def _finish(club, random, game, change, how):
    order = {"type": "amend", "reason": WHY, **change}
    if send_settled(club, random, game, order):
        club.reached[f"amend: {how}"] += 1
        if game.id == club.id and _musters_since(game, change["seq"]):
            club.reached["amend: over a played battle"] += 1


def send_settled(club, random, game, order):
    """Send an input, once the amendment that it is, or that it brings its campaign, is ready."""
    own, campaigns = {"settle": [], "dice": []}, {"settle": [], "dice": []}
    for tries in range(_MOST_PREVIEWS):
        input = order | {key: value for key, value in own.items() if value}
        mending = convert(campaigns, Mending) if any(campaigns.values()) else None
        preview = club.preview(game, "umpire", input, mending)
        if isinstance(preview, Exception):
            Promise.FORWARD.needs(not tries, f"{input} cannot be settled. {preview}")
            return False
        if preview.ready:
            return club.send(game, "umpire", input, mending, preview)
        if not tries and random.random() < 0.2:
            club.send(game, "umpire", input, mending, preview)
        is_own = preview.misfits or preview.needs
        open, settled = (preview, own) if is_own else (preview.campaign, campaigns)
        Promise.FORWARD.needs(open and (open.misfits or open.needs), f"{input} is never ready.")
        if not open.misfits:
            settled["dice"].append(_new_roll(club, random, game, input, mending, open.needs))
        elif not _settle(
            club, random, open.misfits, settled, _target(game, order) if is_own else None
        ):
            return False
    raise Promise.FORWARD.broken(f"{order} is not ready after {_MOST_PREVIEWS} previews.")


def _target(game, order):
    while (record := game.record(order["seq"])).type == "amend":
        order = record.input
    return record.seq


def _settle(club, random, misfits, settled, target):
    """False if the umpire's own change is what does not fit, and is given up."""
    if misfits[0].seq == target:
        return False
    # The rest may fit once the first is settled, but a long tail is dropped in one go.
    for misfit in misfits if len(settled["settle"]) > 2 else misfits[:1]:
        earlier = [each for each in settled["settle"] if each["seq"] == misfit.seq]
        if earlier and earlier[0].get("drop"):
            raise Promise.FORWARD.broken(f"record {misfit.seq} is dropped, and still a misfit.")
        way = (
            "overrule" if misfit.can_overrule and not earlier and random.random() < 0.6 else "drop"
        )
        kept = [each for each in settled["settle"] if each["seq"] != misfit.seq]
        settled["settle"] = [*kept, {"seq": misfit.seq, way: True}]
        club.reached[f"a misfit is settled: {way}"] += 1
        # Dice that were given for what follows may now meet other questions.
        settled["dice"] = []
    return True


def _new_roll(club, random, game, input, mending, question):
    club.reached["an amendment needs a new roll"] += 1
    if random.random() < (0.7 if question.seen_by is None else 0.3):
        return players.thrown(random, question)
    games = {each.id: each for each in (club.campaign, club.service.game(game.id))}
    try:
        result = club.service.roll_for_amendment(game.id, input, mending)
    except REFUSALS:
        # A closed game's seed rolls nothing.
        return players.thrown(random, question)
    club.diary.append(f"{club.name(game)}, the amendment has this rolled: {question.text}")
    club.model.follow(club.campaign)
    for id, before in games.items():
        for record in club.service.game(id).records(before.seq):
            club.reached["an amendment's roll is made"] += 1
            if question.seen_by is not None:
                club.reached["an amendment's secret roll is made"] += 1
                club.secrets.plant(before, record.input["label"], question.seen_by)
    return result
