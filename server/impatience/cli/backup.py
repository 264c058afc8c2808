import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from impatience.cli.common import fail, say
from impatience.cli.hosting import DataDir, RedisUrl, load_config, require_data, with_database


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it, such as impatience.jsonl.gz.")],
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Save all the data to a file. The server may keep running."""
    from impatience.runtime.storage.backup import write_backup

    config = load_config(redis_url=redis_url, data_dir=data_dir)
    require_data(config)
    try:
        # Only a whole backup replaces an earlier one. It holds secret seeds, so it is private.
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            draft = Path(scratch, "backup")
            draft.touch(0o600)
            with draft.open("wb") as output:
                count = with_database(config, lambda database: write_backup(database, output))
                output.flush()
                os.fsync(output.fileno())
            draft.replace(file)
    except OSError as error:
        fail(f"cannot write {file}: {error.strerror}.")
    say(f"Saved {count} keys to {file}.")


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
