"""A database for games that nobody keeps, such as a simulation's."""

from eventsourcing.popo import POPOAggregateRecorder, POPOApplicationRecorder

from campaign.store.database import STAMP, Database


class Memory(Database):
    def __init__(self) -> None:
        self.logs = POPOApplicationRecorder()
        self.snapshots = POPOAggregateRecorder()
        self.insert([STAMP])
