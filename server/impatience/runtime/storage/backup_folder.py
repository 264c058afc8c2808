"""A folder of dated backups."""

import contextlib
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path


@dataclass(frozen=True)
class BackupFolder:
    path: Path
    key_prefix: str
    """Starts each name, so that sites can share a folder."""

    def file_for(self, moment: datetime) -> Path:
        return self.path / moment.astimezone(UTC).strftime(self._pattern)

    def latest(self, now: datetime) -> datetime | None:
        """One from the future does not count: a clock that was wrong must not put off the next backup."""
        return max((moment for moment in self._dated() if moment <= now), default=None)

    def prune(self, keep: int, newest: Path) -> None:
        """Leave `newest`, and the latest of the others. Files with other names are never touched."""
        others = [file for _, file in sorted(self._dated().items(), reverse=True) if file != newest]
        for file in others[keep - 1 :]:
            file.unlink(missing_ok=True)

    @property
    def _pattern(self) -> str:
        return f"{self.key_prefix}-%Y-%m-%dT%H%M%SZ.jsonl.gz"

    def _dated(self) -> dict[datetime, Path]:
        files = {}
        for file in self.path.glob("*.jsonl.gz"):
            with contextlib.suppress(ValueError):
                files[datetime.strptime(file.name, self._pattern).replace(tzinfo=UTC)] = file
        return files
