"""The protocol as a JSON Schema."""

from typing import Any

from pydantic import TypeAdapter

from impatience.protocol import documents
from impatience.protocol.parsing import REQUESTS
from impatience.protocol.refusals import catalogue
from impatience.protocol.replies import AnyReply


def json_schema() -> dict[str, Any]:
    adapters: dict[str, TypeAdapter[Any]] = {
        "ClientMessage": REQUESTS,
        "ServerMessage": TypeAdapter(AnyReply),
        "RaceDocument": TypeAdapter(documents.RaceRecord),
        "RoomsDocument": TypeAdapter(documents.Listings),
        "VariantsDocument": TypeAdapter(documents.Variants),
        "PlayerDocument": TypeAdapter(documents.PublicPlayer),
        "RatingHistoryDocument": TypeAdapter(documents.RatingHistory),
        "RaceRatingsDocument": TypeAdapter(documents.RaceRatings),
        "LadderDocument": TypeAdapter(documents.Ladder),
        "FailureDocument": TypeAdapter(documents.Failure),
    }
    roots, shared = TypeAdapter.json_schemas(
        (name, "validation", adapter) for name, adapter in adapters.items()
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Impatience protocol, version 1",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in adapters],
        "$defs": {name: root for (name, _), root in roots.items()} | shared["$defs"],
        # Not an enum of `key`, since a later server may have more.
        "x-refusals": catalogue(),
    }
