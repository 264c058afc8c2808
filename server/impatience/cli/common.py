"""What the commands share: their options, their input and how they fail."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from impatience.engine import RecordError, read_records
from impatience.runtime.unpacking import DamagedFileError, unpacked

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
RecordsFile = Annotated[
    str, typer.Argument(help="One JSON record, an array of them or JSON Lines. Use - for standard input.")
]


def say(text: str, *, err: bool = False) -> None:
    """Print a line, even on a terminal whose encoding lacks some of its characters."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)


def say_json(value: object) -> None:
    say(json.dumps(value))


def fail(message: str, code: int = 1) -> NoReturn:
    say(f"impatience: {message}", err=True)
    raise typer.Exit(code)


def progress_bar(steps: int) -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        # Results that share the terminal must go above the bar. Piped ones must stay in their pipe.
        redirect_stdout=sys.stdout.isatty(),
        disable=steps < 2 or not sys.stderr.isatty(),
    )


def load_records(file: str) -> list[tuple[str, Any]]:
    """The titled records in a file. Exits with 2 if it cannot be read."""
    name = "standard input" if file == "-" else file
    try:
        return read_records(unpacked(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()))
    except OSError as error:
        fail(f"cannot read {name}: {error.strerror}.", 2)
    except DamagedFileError:
        fail(f"cannot read {name}: it is compressed, and damaged or cut short.", 2)
    except RecordError as error:
        fail(f"cannot read {name}: {error}", 2)
