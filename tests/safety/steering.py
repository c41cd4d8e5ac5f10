"""Schemathesis's hooks, which steer its requests at real things, and count the answers.

Each operation's aim is in `aims.json`. Without one, nearly every request would stop at a 404.
One that `is_slow` gets only a single sound request.
"""

import json
from collections import Counter
from pathlib import Path

import schemathesis

AIMS = json.loads(Path("aims.json").read_text())
_sent = Counter()


@schemathesis.hook
def before_call(context, case, kwargs):
    """Of its valid requests, the first is sound, and every third one after that is partly so."""
    aim = AIMS[name := case.operation.definition.raw["operationId"]]
    case.path_parameters = {key: aim["path"][key] for key in case.path_parameters}
    if case.meta is None or case.meta.generation.mode.is_negative:
        return
    nth, _sent[name] = _sent[name], _sent[name] + 1
    if nth % 3 or (nth and aim.get("is_slow")):
        return
    case.query = (dict(case.query) if nth else {}) | aim["query"]
    if not nth:
        case.headers.pop("Idempotency-Key", None)
    if "file" in aim:
        case.body = bytes.fromhex(aim["file"])
    elif "body" in aim:
        case.body = (case.body if nth and isinstance(case.body, dict) else {}) | aim["body"]


@schemathesis.hook
def after_call(context, case, response):
    """The page is given a refusal with a 200."""
    status = 422 if response.content.startswith(b'{"problem"') else response.status_code
    why = response.content[:300] if status >= 400 else ""
    with Path("answers.txt").open("a") as answers:
        print(case.operation.definition.raw["operationId"], status, why, file=answers)
