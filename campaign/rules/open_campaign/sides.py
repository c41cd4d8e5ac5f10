"""Who is in a battle, and what the file says of its kind."""

from msgspec.structs import replace

from battles.engine import Piece
from campaign.kit import Battles
from campaign.kit.battles import Side
from campaign.kit.marks import BYE
from campaign.rules.open_campaign.marks import SCENARIO
from campaign.rules.open_campaign.scenario import ENEMY, Battle, CampaignBoard, OpenCampaign


def card_of(board: CampaignBoard, battle: Piece) -> Battle:
    """A house rule may have taken it out of the file since."""
    card = board.scenario.battles.get(battle.kind) or Battle(name=battle.name)
    return replace(card, scenario=battle[SCENARIO], setup={}) if SCENARIO in battle else card


class CampaignBattles(Battles[OpenCampaign]):
    def sides(self, board: CampaignBoard, battle: Piece) -> dict[str, str]:
        card, sides = card_of(board, battle), super().sides(board, battle)
        has_enemy = (card.enemies or len(sides) == 1) and not battle[BYE]
        return sides | ({ENEMY: card.enemy} if has_enemy else {})

    def enemy(self, board: CampaignBoard, battle: Piece) -> Side:
        return Side(ENEMY, card_of(board, battle).enemy)

    def most_points_win(self, board: CampaignBoard) -> bool:
        return board.scenario.options.most_points_win


BATTLES = CampaignBattles()
