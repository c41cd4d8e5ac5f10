"""What campaigns share. A plug-in writes a campaign with the names in `__all__`.

| File | Holds |
|---|---|
| `club/` | Joining, challenges, pairings, confirmed results, holdings and trades |
| `marks` | The marks that the kit keeps on units, leaders, battles and the game |
| `seats` | Who a seat's rivals are, and whom the campaign is still waiting for |
| `forces` | Units and leaders: their figures, losses, gains, fates and gear |
| `ledger` | Booking, paying and correcting what a holder has |
| `battles` | A battle's life, from its opening to its result |
| `corrections` | What the umpire may set on a battle |
| `audiences` | Who sees what a file says is secret |
| `coverage` | What came up while bots played a file |
| `doubts` | Objections that depend on how an input came |
| `opening` | Typing in a campaign that is already under way |
| `aftermath` | The steps that follow a result, taken one at a time |
| `tasks` | What a rule leaves for the umpire or a seat to settle in words |
| `standings` | Each seat's battles; columns, tie-breaks and shared ranks, by seat and by team |
| `formulas/` | Formulas, and the standings that a file writes in them |
| `effects/` | Carrying effects out, and checking them |
| `maps/` | The ground of a map campaign: places, grids, ways and distances |
| `sheets` | The rows of rosters and of the sheet of battles |

A campaign makes one `Forces`, `Ledger`, `Battles` and `Standings`. None of them holds any state.
Where its own rules differ, it subclasses one and overrides a method that says it may be.
"""

from campaign.kit.aftermath import take_step
from campaign.kit.battles import Battles, ClubReport, Side
from campaign.kit.club.base import Club
from campaign.kit.club.inputs import CloseRound
from campaign.kit.club.options import ClubOptions
from campaign.kit.club.wiring import ClubRules
from campaign.kit.forces import Forces, figures, members
from campaign.kit.ledger import Ledger
from campaign.kit.marks import FATE, FIGURES, MARKS
from campaign.kit.seats import not_done, playing, rivals, say_done
from campaign.kit.sheets import battle_row, piece_row
from campaign.kit.standings import Standings
from campaign.kit.tasks import leave_task

__all__ = [
    "FATE",
    "FIGURES",
    "MARKS",
    "Battles",
    "CloseRound",
    "Club",
    "ClubOptions",
    "ClubReport",
    "ClubRules",
    "Forces",
    "Ledger",
    "Side",
    "Standings",
    "battle_row",
    "figures",
    "leave_task",
    "members",
    "not_done",
    "piece_row",
    "playing",
    "rivals",
    "say_done",
    "take_step",
]
