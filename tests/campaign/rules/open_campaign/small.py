"""A small campaign with no dice of its own, for a test to lay its changes over."""

from battles.engine.play.catalogue import merged
from campaign import registry
from campaign.store.metadata import battle_id
from tests.driving import Driver

FILE = {
    "ruleset": "open-campaign",
    "name": "Small",
    "options": {"turns": 3},
    "seats": [
        {
            "id": "red",
            "name": "Red",
            "units": [
                {"id": "foot", "name": "Foot", "kind": "spears"},
                {"id": "mob", "name": "Mob", "figures": 4},
            ],
            "leaders": [{"id": "ash", "name": "Ash"}],
        },
        {
            "id": "blue",
            "name": "Blue",
            "start": {"gold": 3},
            "units": [{"id": "guard", "name": "Guard", "kind": "spears", "figures": 6}],
        },
    ],
    "resources": {"gold": {"name": "gold", "start": 10}},
    "fields": {"xp": {"name": "XP", "limit": 3, "aftermath": True}},
    "kinds": {
        "spears": {"name": "Spears", "figures": 10, "cost": {"gold": 4}, "replace": {"gold": 1}}
    },
    "actions": {"raid": {"name": "Raid", "times": 9, "effects": [{"fight": "raid"}]}},
    "battles": {"raid": {"name": "The Raid"}},
}
GREEN = {"id": "green", "name": "Green", "units": [{"id": "levy", "name": "Levy"}]}


class Campaign(Driver):
    @classmethod
    def of(cls, service, **changes):
        return cls.start(service, merged(FILE, changes))

    def __getitem__(self, name):
        return self.values.get(name)

    @property
    def ruleset(self):
        return registry.find(FILE["ruleset"])

    def end_orders(self):
        for prompt in self.state.prompts:
            self.send(prompt.seat, "done")

    def raid(self):
        self.send("red", "do", action="raid")
        self.end_orders()
        return self

    def report(self, **result):
        self.send("umpire", "report", **result)

    def table(self, **order):
        self.send("umpire", "play", **order)
        return Driver(self.service, battle_id(self.id, self.state.battles_opened))

    def ledger(self, holder, resource):
        rows = [
            r for r in self.sheet("ledger") if (r["holder"], r["resource"]) == (holder, resource)
        ]
        return [(row["change"], row["why"]) for row in rows]

    def row(self, sheet, id):
        return next(row for row in self.sheet(sheet) if row["id"] == id)

    @property
    def told(self):
        return [line.text for entry in self.story() for line in entry.story]
