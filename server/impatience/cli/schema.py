import json

from impatience.cli.common import say


def schema() -> None:
    """Print the protocol's JSON Schema."""
    from impatience.protocol.schema import json_schema

    say(json.dumps(json_schema(), indent=1))
