"""What bots may come to in a file, for a simulation to say which they never did."""

from collections.abc import Iterator

from campaign.rules.open_campaign.file.scenario import OpenCampaign


def entries(file: OpenCampaign) -> Iterator[str]:
    for table in ("actions", "battles", "triggers"):
        yield from (f"{table}.{id}" for id in getattr(file, table))
    for id, rolled in file.tables.items():
        yield from (f"tables.{id}.rows[{n}]" for n in range(len(rolled.rows)))
    for id, deck in file.decks.items():
        yield from (f"decks.{id}.cards.{kind}" for kind, card in deck.cards.items() if card.copies)
