"""What every ruleset must hold to, a plug-in's too. Each check takes a game that bots played."""

from campaign.conformance import playing, powers, seeing
from campaign.conformance.played import Played, play

CHECKS = (*playing.CHECKS, *seeing.CHECKS, *powers.CHECKS)

__all__ = ["CHECKS", "Played", "play"]
