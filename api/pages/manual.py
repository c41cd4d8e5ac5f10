"""The rules, and the API's reference. Both are open to all, and need no internet."""

from litestar import Response, get
from litestar.params import FromPath

from api.callers import AnyRequest
from api.openapi import document
from api.pages.rendering import page
from battles.engine.schema.types import Json
from campaign import registry


@get("/rules", sync_to_thread=True)
def rulebooks() -> Response[str]:
    return page("rulebooks", books=registry.rulebooks())


@get("/rules/{id:str}", sync_to_thread=True)
def rulebook(id: FromPath[str]) -> Response[str]:
    """The book of that name, or the one that has that rule."""
    books, rules = registry.rulebooks(), registry.rules(id)
    book = books.get(id) or next(book for book in books.values() if rules[0] in book.rules)
    return page("rulebook", book=book)


def _type(schema: Json) -> list[tuple[str, bool]]:
    """A schema in words. Each part says whether it names another schema."""
    if "$ref" in schema:
        return [(schema["$ref"].rpartition("/")[2], True)]
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return [part for each in members for part in ((" or ", False), *_type(each))][1:]
    if "enum" in schema:
        return [(" or ".join(f'"{value}"' for value in schema["enum"]), False)]
    if isinstance(items := schema.get("items"), dict):
        return [("list of ", False), *_type(items)]
    if isinstance(values := schema.get("additionalProperties"), dict) and values:
        return [("table of ", False), *_type(values)]
    kind = schema.get("type", "anything")
    return [(kind if isinstance(kind, str) else " or ".join(kind), False)]


@get("/reference", sync_to_thread=True)
def reference(request: AnyRequest) -> Response[str]:
    return page("reference", api=document(request.app), type_of=_type)


PAGES = [rulebooks, rulebook, reference]
