from typing import Any

import typer

from impatience.cli.common import JsonFlag, RecordsFile, load_records, say, say_json
from impatience.engine import Replay, replay


def verify(file: RecordsFile, as_json: JsonFlag = False) -> None:
    """Replay game records, and work each race's result out again.

    Exits with 1 if any record is invalid, and 2 if the file cannot be read.
    """
    all_valid = True
    for title, record in load_records(file):
        result = replay(record, title)
        all_valid &= result.valid
        if as_json:
            say_json(_for_programs(result))
        else:
            say(_for_people(result))
    raise typer.Exit(0 if all_valid else 1)


def _for_programs(result: Replay) -> dict[str, Any]:
    game = result.game
    report = {
        "valid": result.valid,
        "error_at": result.error_at,
        "status": game.status if game else None,
        "home": game.home if game else None,
        "legal": sorted(map(str, game.legal_moves())) if game else [],
    }
    return report if result.valid else report | {"error": f"{result.title}: {result.error}"}


def _for_people(result: Replay) -> str:
    game = result.game
    if game is None or not result.valid:
        return f"{result.title}: invalid. {result.error}"
    state = "still in play" if game.status == "playing" else game.status
    return (
        f"{result.title}: valid, {state}. "
        f"Moves: {len(game.history)}. Cards home: {game.home} of {game.variant.cards}."
    )
