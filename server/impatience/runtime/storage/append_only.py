"""The append-only files of the server's own Redis, after a power cut."""

import logging
import os
import shlex
import shutil
import time
from pathlib import Path
from typing import BinaryIO

log = logging.getLogger(__name__)

_MANIFEST = Path("appendonlydir", "appendonly.aof.manifest")
_BLOCK = 1 << 16


def cut_unwritten_tail(folder: Path) -> None:
    """A file's new length can reach the disk before its data, which leaves zeros that Redis will not load.

    They stand for a write that was never synced. Redis itself drops a command that is left cut short.
    """
    path = _latest_file(folder)
    if path is None:
        return
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        written = _end_of_data(file, size)
        if written == size:
            return
        copy = folder / f"{path.name}.{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}.damaged"
        shutil.copy(path, copy)
        with copy.open("rb") as kept:
            os.fsync(kept.fileno())
        file.truncate(written)
        os.fsync(file.fileno())
    log.warning(
        "The data file ended in zeros, as after a power cut. They were cut off, and a copy was kept.",
        extra={"bytes": size - written, "copy": str(copy)},
    )


def repair_advice(program: str, folder: Path) -> str:
    """For damage that could hide acknowledged moves, so that the host must decide."""
    server = Path(program)
    tool = server.with_name(server.name.replace("-server", "-check-aof"))
    command = shlex.join([str(tool), "--fix", str(folder / _MANIFEST)])
    return f"Restore a backup, or copy the folder and then drop all that follows the damage with: {command}"


def _latest_file(folder: Path) -> Path | None:
    manifest = folder / _MANIFEST
    lines = manifest.read_text(errors="replace").splitlines() if manifest.exists() else []
    # Each line is like "file appendonly.aof.1.incr.aof seq 1 type i".
    names = [words[1] for words in map(str.split, lines) if words[4:6] == ["type", "i"]]
    return path if names and (path := manifest.with_name(names[-1])).exists() else None


def _end_of_data(file: BinaryIO, end: int) -> int:
    while end:
        start = file.seek(max(end - _BLOCK, 0))
        if data := file.read(end - start).rstrip(b"\0"):
            return start + len(data)
        end = start
    return 0
