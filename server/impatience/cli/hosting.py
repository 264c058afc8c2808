"""What the commands that reach the data share.

The server's modules are imported late, here and in those commands, so that `deal` and `verify` start quickly.
"""

import contextlib
import os
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from impatience.cli.common import fail, say

if TYPE_CHECKING:
    from impatience.runtime.config import Config
    from impatience.runtime.storage.database import Database

_Result = TypeVar("_Result")

RedisUrl = Annotated[
    str | None, typer.Option(help="A Redis to use. Without it, one is run in the data folder.")
]
DataDir = Annotated[Path | None, typer.Option(help="The data folder.", show_default="your user data folder")]
Host = Annotated[
    str | None,
    typer.Option(help="Use 0.0.0.0 to let friends on your network in.", show_default="127.0.0.1"),
]
Port = Annotated[int | None, typer.Option(help="0 takes any free port.", show_default="8040")]
Workers = Annotated[int | None, typer.Option(help="Processes on the one port.", show_default="1")]
Domain = Annotated[
    str | None, typer.Option(help="Serve HTTPS at this name, with a certificate that renews itself.")
]
HttpsPort = Annotated[int | None, typer.Option(help="The port of --domain.", show_default="443")]
HttpPort = Annotated[
    int | None, typer.Option(help="With --domain, the port that redirects to HTTPS, or 0.", show_default="80")
]
BackupHours = Annotated[float | None, typer.Option(help="Hours between backups.", show_default="no backups")]
BackupKeep = Annotated[int | None, typer.Option(help="How many backups to keep.", show_default="7")]


def load_config(**flags: Any) -> "Config":
    """The settings from these flags and the environment. Exits with 2 if one is wrong."""
    from pydantic import ValidationError

    from impatience.runtime.config import Config

    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Config(**given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        setting = f"--{name.replace('_', '-')}" if name in given else f"IMPATIENCE_{name.upper()}"
        fail(f"{setting} is wrong. {first['msg'].removeprefix('Value error, ')}.", 2)


def require_data(config: "Config") -> None:
    """For a command that only reads, and so should not make an empty folder out of a typing slip."""
    if not config.redis_url and not config.data_dir.is_dir():
        fail(f"there is no data folder at {config.data_dir}.")


@contextlib.contextmanager
def private_draft(file: Path) -> Iterator[IO[bytes]]:
    """Write a file that only its owner can read. It replaces an earlier one only once it is whole."""
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.touch(0o600)
            with draft.open("wb") as output:
                yield output
                output.flush()
                os.fsync(output.fileno())
            draft.replace(file)
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}.")


@contextlib.contextmanager
def one_line_errors() -> Iterator[None]:
    from impatience.runtime.errors import StartupError, StoreError

    try:
        yield
    except StartupError as error:
        fail(str(error))
    except StoreError as error:
        fail(f"Redis failed: {error}")


@contextlib.contextmanager
def redis_of(config: "Config", *, share: bool) -> Iterator[str]:
    """The URL of the configured Redis, or of one run in the data folder for as long as the block lasts.

    With `share`, a folder that a server is using gives that server's Redis instead of an error.
    """
    if config.redis_url:
        yield config.redis_url
        return
    from impatience.runtime.storage.redis_program import find_redis

    program = find_redis(lambda line: say(line, err=True))
    from impatience.runtime.storage.embedded import FolderInUseError, embedded_redis, url_for

    with contextlib.ExitStack() as stack:
        try:
            url = stack.enter_context(embedded_redis(program, config.data_dir, config.fsync))
        except FolderInUseError:
            if not share:
                raise
            url = url_for(config.data_dir)
        yield url


def with_database(config: "Config", work: Callable[["Database"], Awaitable[_Result]]) -> _Result:
    """Do some work on the data, whether or not a server is running on it."""
    import asyncio

    from impatience.runtime.storage.database import Database

    async def run(url: str) -> _Result:
        async with contextlib.aclosing(await Database.open(url, config.key_prefix)) as database:
            return await work(database)

    with one_line_errors(), redis_of(config, share=True) as url:
        return asyncio.run(run(url))
