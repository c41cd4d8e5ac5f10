"""The groups of pieces that a club adds, and the marks that it keeps."""

from battles.engine import Id, Json, Mark, Text
from campaign.kit.club.options import Goods

HOLDING = "holding"
PROPOSAL = "proposal"

# On a battle
DAY = Mark("_day", str, default="")
STAKE = Mark("_stake", Id, default="")
WAGER = Mark("_wager", Goods, default={})
SYSTEM = Mark("_system", str, default="")
# The seats whose own side was not in a result that was taken on the first word.
UNTOLD = Mark("_untold", list[Id], default=[])
# The seats that have added their earnings and loot to a table's result.
BOOKED = Mark("_booked", list[Id], default=[])

# On a proposal, whose side is the seat that made it
ORDER = Mark("_order", Json, default={})
ASKED = Mark("_asked", list[Id], default=[])
AGREED = Mark("_agreed", list[Id], default=[])
TERMS = Mark("_terms", str, default="", wording=True)
# The battle that a request is about.
CONCERNS = Mark("_concerns", Id, default="")
# Who held a challenge's stake when it was made.
STAKED_BY = Mark("_staked_by", str, default="")
# A challenge's kind of battle, if that is barred and the umpire has overruled the bar.
ALLOWED_KIND = Mark("_allowed_kind", Id, default="")

# On a result that was sent in
OUTCOME = Mark("_outcome", Json, default={})
OBJECTION = Mark("_objection", str, default="", wording=True)
# If its objection is that it broke a rule, the results that it was joined with.
UNSOUND = Mark("_unsound", list[Id], default=[])

# On a holding
ABOUT = Mark("_about", Text, default="")

# On a leader who is captured
CAPTOR = Mark("_captor", Id, default="")
