"""The amend command: preview, settle what no longer fits, and commit."""

import re
import sys
from contextlib import suppress
from typing import Annotated, TypeVar

import typer
from msgspec.structs import replace

from battles.engine.schema.errors import Malformed, NotFound, NotYours, Refused
from battles.engine.schema.types import UMPIRE, Json
from battles.engine.umpire.inputs import Amend, Settlement
from battles.engine.umpire.previews import Preview
from campaign.battle_games import campaign_of
from campaign.battle_reports import Mending
from campaign.reading.amended import Moment, first_amended, moment, moment_in_campaign
from campaign.reading.sight import Sight
from campaign.service import Service
from campaign.store.games import Game
from cli.common import As, AsJson, Db, GameId, Previewing, Reason, opened
from cli.display import print_moment, print_preview, print_view
from cli.output import print_json, say
from cli.playing import tell, typed

app = typer.Typer()

S = TypeVar("S", Amend, Settlement)
_SETTLES = re.compile(r"\d+=").match

Settles = Annotated[
    list[str] | None,
    typer.Option(
        metavar="SEQ=HOW",
        help="Settle a later record: drop, overrule, an INPUT in its place, or before INPUT. "
        "An INPUT may start with `overrule`, and then with `SEAT:`.",
    ),
]
Showing = Annotated[
    int | None,
    typer.Option(
        metavar="SEQ",
        help="Show the amended game and its forms just before this record, and write nothing.",
    ),
]
NewDice = Annotated[
    list[str] | None,
    typer.Option(
        metavar="RESULT",
        help="Each new result in turn: faces as 4,5, a card, or `roll` for a logged roll.",
    ),
]


class Draft:
    """An amendment as it is being settled, with its campaign's if the battle is closed."""

    def __init__(self, service: Service, game: Game, seat: str, order: Amend) -> None:
        self.service, self.game, self.seat, self.order = service, game, seat, order
        self.mending = Mending()

    def preview(self) -> Preview:
        return self.service.preview(self.game.id, self.seat, self.order, self.mending)

    def moment(self, seq: int, *, in_campaign: bool = False) -> Moment:
        if self.seat != UMPIRE:
            raise NotYours("Only the umpire may send 'amend'.", rule="game.seats")
        game = self.service.game(self.game.id)
        if in_campaign:
            return moment_in_campaign(game, self.order, self.mending, seq)
        return moment(game, self.order, seq)

    def settle(self, text: str, *, in_campaign: bool = False) -> None:
        found = re.fullmatch(r"(\d{1,9})[=\s]\s*(.+)", text.strip(), re.S)
        if not found:
            raise Malformed(f"Write {text!r} as 14=drop, 14=overrule, 14=INPUT or 14=before INPUT.")
        seq, how, order = int(found[1]), found[2], self.order
        if not in_campaign and seq in (order.seq, first_amended(self.game, order.seq).seq):
            self.order = self._settled(self.game, order, how)
            return
        game = self.service.game(self.game.metadata.campaign or "") if in_campaign else self.game
        settled = {s.seq: s for s in (self.mending if in_campaign else order).settle}
        settled[seq] = self._settled(game, settled.get(seq, Settlement(seq)), how)
        if in_campaign:
            self.mending = replace(self.mending, settle=list(settled.values()))
        else:
            self.order = replace(order, settle=list(settled.values()))

    def _settled(self, game: Game, old: S, how: str) -> S:
        if how == "drop":
            return replace(old, drop=True, input=None, overrule=False)
        if how == "overrule":
            return replace(old, drop=False, overrule=True)
        if how.startswith("before "):
            step = sent_for(game, how.removeprefix("before "), self.order.reason)
            return replace(old, before=[*old.before, step])
        base = old.input or game.record(old.seq).meant
        return replace(old, drop=False, input=sent_for(game, how, self.order.reason, base))

    def give(self, text: str, *, may_roll: bool = True) -> None:
        result: list[int] | str = text
        in_campaign = self.preview().campaign is not None
        if text == "roll":
            if not may_roll:
                raise Malformed("A preview never rolls. Type the faces, or leave out --preview.")
            result = self.service.roll_for_amendment(self.game.id, self.order, self.mending)
            say(f"Rolled, and logged: {result}", stderr=True)
        elif re.fullmatch(r"\d{1,6}([, ]+\d{1,6})*", text, re.A):
            result = [int(face) for face in re.findall(r"\d+", text)]
        if in_campaign:
            self.mending = replace(self.mending, dice=[*self.mending.dice, result])
        else:
            self.order = replace(self.order, dice=[*self.order.dice, result])

    def report(self) -> Preview:
        """Print the preview, and what could be sent where the first misfit stands."""
        print_preview(seen := self.preview())
        if misfits := (seen.campaign or seen).misfits:
            # The misfit can be dropped or overruled, though there are no forms to be had for it.
            with suppress(Refused, NotFound):
                print_moment(self.moment(misfits[0].seq, in_campaign=seen.campaign is not None))
        return seen

    def talk_through(self) -> Preview:
        drafts: list[tuple[Amend, Mending]] = []
        while True:
            seen = self.report()
            misfits = (seen.campaign or seen).misfits
            if seen.ready:
                asked = "Commit this amendment? yes, no"
            elif misfits:
                asked = f"Record {misfits[0].seq}: drop, overrule, another INPUT, before INPUT"
            else:
                asked = "Type the faces or the card, `roll`"
            answer = typer.prompt(f"{asked}, or undo").strip()
            if answer == "undo":
                self.order, self.mending = drafts.pop() if drafts else (self.order, self.mending)
            elif seen.ready and not _SETTLES(answer):
                if answer.lower() in ("y", "yes"):
                    return seen
                raise typer.Abort
            else:
                drafts.append((self.order, self.mending))
                try:
                    self._answer(seen, answer)
                except (Malformed, NotFound, Refused) as error:
                    say((error.message, "bold red"))
                    self.order, self.mending = drafts.pop()

    def _answer(self, seen: Preview, answer: str) -> None:
        """An answer that starts with `SEQ=` is about that record, whatever was asked."""
        misfits, in_campaign = (seen.campaign or seen).misfits, seen.campaign is not None
        if _SETTLES(answer):
            self.settle(answer, in_campaign=in_campaign)
        elif misfits:
            self.settle(f"{misfits[0].seq}={answer}", in_campaign=in_campaign)
        else:
            self.give(answer)
        self.preview()


def sent_for(game: Game, text: str, reason: str, base: Json | None = None) -> Json:
    """An input, which may start with `overrule`, and then with `SEAT:` to say whose it is."""
    if found := re.fullmatch(r"overrule\s+(?![\w.-]+=)(.+)", text, re.S):
        return {"type": "overrule", "input": sent_for(game, found[1], reason), "reason": reason}
    if found := re.fullmatch(r"([\w-]+):\s+(.+)", text, re.S):
        game.state().check_seat(found[1])
        return {"type": "act-for", "seat": found[1], "input": typed(game, [found[2]], base)}
    return typed(game, [text], base)


@app.command()
def amend(
    id: GameId,
    seq: Annotated[int, typer.Argument(help="The record to amend.")],
    reason: Reason,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[INPUT]", help="A whole input, or only the fields that change."),
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="It never happened.")] = False,
    overrule: Annotated[bool, typer.Option("--overrule", help="Even against the rules.")] = False,
    before: Annotated[
        list[str] | None, typer.Option(metavar="INPUT", help="One that was left out before it.")
    ] = None,
    settle: Settles = None,
    settle_campaign: Settles = None,
    dice: NewDice = None,
    show: Showing = None,
    show_campaign: Showing = None,
    seat: As = UMPIRE,
    preview: Previewing = False,
    json: AsJson = False,
    db: Db = None,
) -> None:
    """Change an old input, and keep all that came after, with its dice as they fell.

    At a terminal it shows what changes, asks about whatever no longer fits, and asks to commit.
    """
    with opened(db, id) as (service, game):
        old = game.record(seq)
        base = old.input.get("input") if old.type == "amend" else old.meant
        order = Amend(
            seq,
            reason,
            typed(game, words, base) if words and seq else None,
            drop,
            overrule or (old.type == "overrule" and not drop),
            [sent_for(game, text, reason) for text in before or ()],
        )
        draft = Draft(service, game, seat, order)
        shown = show_campaign if show is None else show
        for text in settle or ():
            draft.settle(text)
        for text in settle_campaign or ():
            draft.settle(text, in_campaign=True)
        for text in dice or ():
            draft.give(text, may_roll=not preview and shown is None)
        if shown is not None:
            then = draft.moment(shown, in_campaign=show is None).view
            if json:
                print_json(then)
            else:
                print_view(then, Sight(service.game(then.id), then.seat), [])
            return
        if json:
            seen = draft.preview()
        else:
            seen = draft.talk_through() if sys.stdin.isatty() and not preview else draft.report()
        if preview:
            if json:
                print_json(seen)
            return
        # Only its own logged rolls may have come since the umpire looked.
        game = service.game(game.id)
        own = all(record.type == "free-roll" for record in game.records(draft.game.seq))
        after = game.seq if own else draft.game.seq
        campaign = campaign_of(game)
        last = service.act(game.id, seat, draft.order, after=after, mending=draft.mending)
        tell(service, game, campaign, seat, last, json=json, seen=seen)
