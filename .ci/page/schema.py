"""Prints the JSON Schema of what the server sends, from which the page's types are made."""

import json
from typing import Any

import msgspec

from api.pages.live import Pulse
from api.pages.notices import Destinations, Subscriptions
from api.pages.things import Career, Standings
from api.problems import Problem
from battles.engine.play.atlas import GroundPlan, Way
from battles.engine.play.forms import Form
from battles.engine.umpire.previews import Preview
from campaign.editing.drafts import Proof
from campaign.editing.trial import Trial
from campaign.logfiles.verify import Verdict
from campaign.reading.album import AlbumPage, SeenPost
from campaign.reading.amended import Moment
from campaign.reading.deadlines import Deadlines
from campaign.reading.forces import Fixtures, Force
from campaign.reading.fortunes import Fortunes
from campaign.reading.gazette.issues import Gazette
from campaign.reading.home import Home
from campaign.reading.luck import Luck
from campaign.reading.maps import MapMoment, MapView
from campaign.reading.news import News
from campaign.reading.paging import ChroniclePage, LedgerPage, Paging
from campaign.reading.recap.brief import Brief
from campaign.reading.recap.summary import Summary
from campaign.reading.replay import Replay
from campaign.reading.story import Told
from campaign.reading.views import Asked, View
from campaign.reading.why import Why
from campaign.setting_up.scenario_forms import Review

SENT = (Asked, Form, Luck, Moment, News, Preview, Problem, Replay, Told, Verdict, View, Why)
SENT += (Gazette, GroundPlan, Home, MapMoment, MapView, Way)
SENT += (Deadlines,)
SENT += (Career, ChroniclePage, Fixtures, Force, LedgerPage, Paging, Pulse, Review, Standings)
SENT += (Brief, Fortunes, Summary)
SENT += (AlbumPage, SeenPost, Proof, Trial)
SENT += (Destinations, Subscriptions)


def for_json2ts(node: dict[str, Any]) -> dict[str, Any]:
    """json2ts reads an older draft's tuples, and must be told where any key or value will do."""
    if "prefixItems" in node:
        node["items"] = node.pop("prefixItems")
    if node.get("type") == "object":
        node.setdefault("additionalProperties", "properties" not in node)
    return {} if node == {"default": None} else node


references, definitions = msgspec.json.schema_components(SENT)
# A field with a default is sent all the same, unless its struct omits defaults.
for struct in SENT:
    if not struct.__struct_config__.omit_defaults:
        definitions[struct.__name__]["required"] = struct.__struct_encode_fields__
schema = msgspec.json.encode({"title": "Sent", "anyOf": references, "$defs": definitions})
print(json.dumps(json.loads(schema, object_hook=for_json2ts)))
