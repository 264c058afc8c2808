import os
import signal
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from impatience.cli.common import fail, say
from impatience.cli.hosting import DataDir, RedisUrl, load_config, private_draft, require_data, with_database

if TYPE_CHECKING:
    from impatience.runtime.config import Config


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it, such as impatience.jsonl.gz.")],
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
    keep: Annotated[
        int | None, typer.Option(min=1, help="Take FILE as a folder of dated backups, and keep this many.")
    ] = None,
) -> None:
    """Save all the data to a file. The server may keep running."""
    config = load_config(redis_url=redis_url, data_dir=data_dir)
    require_data(config)
    if keep is None:
        _save(config, file)
    else:
        _save_among_others(config, file, keep)


def _save(config: "Config", file: Path) -> None:
    from impatience.runtime.storage.backup import write_backup

    if hasattr(os, "nice"):
        os.nice(10)  # The server may be on the same machine.
    with private_draft(file) as output:  # It holds secret seeds.
        count = with_database(config, lambda database: write_backup(database, output))
    say(f"Saved {count} keys to {file}.")


def _save_among_others(config: "Config", path: Path, keep: int) -> None:
    from impatience.runtime.storage.backup_folder import BackupFolder

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Unwind, so that no draft is left behind.
    folder = BackupFolder(path, config.key_prefix)
    try:
        path.mkdir(parents=True, exist_ok=True, mode=0o700)
        _save(config, file := folder.file_for(datetime.now(UTC)))
        if spared := folder.prune(keep, file):
            say(
                f"{spared[0]} is kept, as it is over twice the size of this backup. Has data been lost?",
                err=True,
            )
    except OSError as error:
        fail(f"cannot keep backups in {path}: {error.strerror}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file written by `impatience backup`.")],
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Load a backup into a new data folder or an empty Redis."""
    from impatience.runtime.storage.backup import BackupError, check_backup, restore_backup

    config = load_config(redis_url=redis_url, data_dir=data_dir)
    try:
        count = check_backup(file)
        with_database(config, lambda database: restore_backup(database, file))
    except BackupError as error:
        fail(str(error))
    say(f"Restored {count} keys.")
