"""Who is in a battle, and what the file says of its kind."""

from msgspec.structs import replace

from battles.engine import Piece
from campaign.kit import Battles
from campaign.kit.battles import Side
from campaign.kit.marks import BYE
from campaign.rules.open_campaign.file.scenario import ENEMY, Battle, CampaignBoard, OpenCampaign
from campaign.rules.open_campaign.marks import SCENARIO
from campaign.rules.open_campaign.stages import is_last_turn
from campaign.rules.open_campaign.theatre.marks import WHERE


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

    def is_on_hold(self, board: CampaignBoard, battle: Piece) -> bool:
        """A battle on the map holds only its own armies, unless the file or the last turn waits."""
        keys = board.scenario.map
        is_left = keys and WHERE in battle and not (keys.wait or is_last_turn(board))
        return bool(is_left) or super().is_on_hold(board, battle)

    def due(self, board: CampaignBoard) -> list[Piece]:
        """No two battles on the map share a unit, so a seat may fight all of its own at once."""
        if not board.scenario.map:
            return super().due(board)
        first = {battle.id for battle in super().due(board)}
        return [battle for battle in self.under_way(board) if battle.id in first or WHERE in battle]

    def most_points_win(self, board: CampaignBoard) -> bool:
        return board.scenario.options.most_points_win


BATTLES = CampaignBattles()
