import math
from typing import Annotated, Any

import typer

from impatience import solver
from impatience.cli.common import JsonFlag, RecordsFile, fail, load_records, progress_bar, say, say_json
from impatience.engine import Replay, replay


def solve(
    file: RecordsFile,
    seconds: Annotated[float, typer.Option(help="The time allowed for each record.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Look for a win from each record's last position.

    Exits with 1 if any record is invalid, and 2 if the file cannot be read.
    """
    if not 0 < seconds < math.inf:
        fail(f"--seconds must be a number above 0, not {seconds:g}.", 2)
    records = load_records(file)
    all_valid = True
    with progress_bar(len(records)) as bar:
        task = bar.add_task("Solving", total=len(records))
        for title, record in records:
            result = replay(record, title, check_result=False)
            all_valid &= result.valid
            solution = solver.solve(result.game, seconds) if result.game and result.valid else None
            if as_json:
                say_json(_for_programs(result, solution))
            else:
                say(_for_people(result, solution, seconds))
            bar.advance(task)
    raise typer.Exit(0 if all_valid else 1)


def _for_programs(result: Replay, solution: solver.Solution | None) -> dict[str, Any]:
    if solution is None:
        return {"verdict": "unknown", "moves": None, "error": f"{result.title}: {result.error}"}
    moves = solution.moves
    return {"verdict": solution.verdict, "moves": None if moves is None else list(map(str, moves))}


def _for_people(result: Replay, solution: solver.Solution | None, seconds: float) -> str:
    if solution is None:
        return f"{result.title}: invalid. {result.error}"
    if solution.verdict == "lost":
        return f"{result.title}: cannot be won."
    if solution.moves is None:
        return f"{result.title}: unknown. No win was found in {seconds:g} s; more --seconds may find one."
    if not solution.moves:
        return f"{result.title}: already won."
    count = f"{len(solution.moves)} move{'s' if len(solution.moves) > 1 else ''}"
    return f"{result.title}: can be won in {count}: {' '.join(map(str, solution.moves))}"
