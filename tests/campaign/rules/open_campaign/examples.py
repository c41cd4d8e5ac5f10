"""The shipped examples, played by their players with real dice."""

from contextlib import contextmanager

import pytest

from battles.engine.schema.errors import Refused
from campaign.service import Service
from tests.campaign.rules.open_campaign.small import Campaign


class Example(Campaign):
    def roll(self, seat, *rolls):
        """Each roll is written as its faces, so 34 is a 3 and a 4. A d66 is one face: [34]."""
        for faces in rolls:
            given = faces if isinstance(faces, list) else [int(face) for face in str(faces)]
            self.send(seat, "roll", faces=given)

    def close_rounds(self, count=1):
        for _ in range(count):
            self.send("umpire", "close-round")

    def enter(self, seat, rival, **result):
        self.send(seat, "played", rival=rival, **result)
        self.send(rival, "confirm")

    def refuses(self, why, seat, type, /, **fields):
        with pytest.raises(Refused, match=why):
            self.send(seat, type, **fields)

    def cells(self, sheet, id, *columns):
        row = next(row for row in self.sheet(sheet) if id in (row.get("id"), row.get("side")))
        return tuple(row[column] for column in columns)


@contextmanager
def uncorrected(scenario, *seats):
    """The umpire may only seat players and close rounds."""
    with Service(None) as service:
        game = Example.start(service, {"extends": scenario, "real_dice": list(seats)})
        yield game
        umpires = {record.type for record in game.game.records(0) if record.seat == "umpire"}
        assert umpires <= {"add-seat", "close-round"}
