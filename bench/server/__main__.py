"""The command: `python -m bench.server --help`."""

import asyncio
import shlex
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

import typer
import uvloop
from pydantic import ValidationError
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from bench.server import machine, tables
from bench.server.contenders import Contender, Server, require_installed
from bench.server.errors import BenchError
from bench.server.games import SEATS
from bench.server.plan import MOST_PLAYERS, Plan
from bench.server.processes import ROOT
from bench.server.results import Part, Results
from impatience.runtime.errors import StartupError

_Choice = TypeVar("_Choice", bound=StrEnum)

_USUAL = f"{Contender.IMPATIENCE},{Contender.RELEASED},{Contender.COLYSEUS_REDIS}"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
messages = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


@app.command()
def main(
    only: Annotated[str, typer.Option(help=f"Some of {', '.join(Part)}.", show_default="all")] = "",
    contenders: Annotated[
        str, typer.Option(help=f"Some of {', '.join(Contender)}.", show_default=_USUAL)
    ] = "",
    rounds: Annotated[int, typer.Option(min=1, max=99)] = 3,
    players: Annotated[
        int | None, typer.Option(min=SEATS, max=MOST_PLAYERS, help="In place of each part's own number.")
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(min=0.1, max=600, help="How long each trial is measured.")
    ] = None,
    out: Annotated[Path, typer.Option(file_okay=False, show_default="bench/out")] = ROOT / "bench" / "out",
    show: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Report this saved run, and measure nothing."),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the tables as Markdown.")] = False,
    plot: Annotated[bool, typer.Option(help="Draw the results beside their JSON file.")] = True,
) -> None:
    """Measure Impatience against its release and Colyseus. Lists are parted by commas."""
    if players and players % SEATS:
        raise typer.BadParameter(f"rooms seat {SEATS}, so give a multiple of that.", param_hint="--players")
    if show:
        _report(_load(show), show, markdown=markdown, plot=plot)
        return
    parts, out = _choose(Part, only, "--only"), out.resolve()
    plan = Plan(
        parts, _choose(Contender, contenders or _USUAL, "--contenders"), rounds, out, players, seconds
    )
    # A trial run must not replace the figures of a whole one.
    whole = rounds > 1 and not (only or contenders or players or seconds)
    results, status = _measure(plan)
    if results.samples:
        path = out / ("server.json" if whole and not status else "server-partial.json")
        path.write_text(results.model_dump_json(indent=1) + "\n")
        messages.print(f"Wrote {path}")
        _report(results, path, markdown=markdown, plot=plot)
    raise typer.Exit(status)


def _choose(kind: type[_Choice], text: str, option: str) -> list[_Choice]:
    names = text.lower().replace(",", " ").split()
    if unknown := set(names).difference(kind):
        raise typer.BadParameter(f"{min(unknown)} is not one of {', '.join(kind)}.", param_hint=option)
    return [choice for choice in kind if choice in names or not names]


def _load(path: Path) -> Results:
    try:
        return Results.model_validate_json(path.read_bytes())
    except ValidationError:
        raise typer.BadParameter(f"{path} is not a run of this benchmark.", param_hint="--show") from None


def _measure(plan: Plan) -> tuple[Results, int]:
    """Whatever was measured, and the exit status."""
    results = Results(command=shlex.join(["scripts/bench", *sys.argv[1:]]), machine="")
    try:
        if {Part.FLAT, Part.PACED}.intersection(plan.parts):
            require_installed(plan.contenders)
        plan.out.mkdir(parents=True, exist_ok=True)
        machine.allow_many_sockets()
        results.machine = machine.describe()
        uvloop.run(_run(plan, results))
    except (BenchError, StartupError, OSError) as error:
        messages.print(f"The benchmark stopped: {error}", style="red")
        return results, 1
    except asyncio.CancelledError:
        messages.print("Interrupted.")
        return results, 130
    return results, 0


async def _run(plan: Plan, results: Results) -> None:
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}")
    # Redrawn only between trials: a thread that drew it would disturb the timings.
    with Progress(*columns, console=messages, auto_refresh=False, transient=True) as progress:
        bar = progress.add_task("starting", total=plan.steps)

        def on_step(name: str, server: Server) -> None:
            step = f"{name} (pid {server.pid})"
            progress.update(bar, advance=1, description=step, refresh=True)
            if not messages.is_terminal:
                messages.print(f"{progress.tasks[0].completed:.0f}/{plan.steps} {step}")

        await plan.run(results, on_step)


def _report(results: Results, path: Path, *, markdown: bool, plot: bool) -> None:
    if markdown:
        print(tables.markdown(results))
    else:
        tables.show(results, Console(width=None if sys.stdout.isatty() else 130))
    if plot:
        from bench.server.plot import draw  # Only this needs matplotlib.

        if draw(results, picture := path.with_suffix(".png")):
            messages.print(f"Wrote {picture}")


if __name__ == "__main__":
    app(prog_name="scripts/bench")
