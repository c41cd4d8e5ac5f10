"""A seat's opening position."""

from campaign.kit.formulas.world import SEAT_CARD
from campaign.rules.open_campaign import forces
from campaign.rules.open_campaign.file.scenario import CampaignTable, Position, Seat
from campaign.rules.open_campaign.forces import FORCES
from campaign.rules.open_campaign.marching.forming import set_out
from campaign.rules.open_campaign.rounds.stores import STORES


def take_position(t: CampaignTable, seat: str, position: Position | Seat) -> None:
    for group, listed in (("unit", position.units), ("leader", position.leaders)):
        for member in listed:
            t.place(forces.new_piece(t, seat, member, group))
    for id, value in (forces.starts(t.scenario, SEAT_CARD) | position.fields).items():
        forces.write(t, forces.seat_card(t, seat), id, value)
    for id, thing in t.scenario.goods.items():
        if (n := position.start.get(id, thing.start)) or id in t.scenario.resources:
            STORES.enter(t, seat, id, n, "at the start")
    FORCES.count(t, seat, "at the start")
    set_out(t, seat, position.armies)
