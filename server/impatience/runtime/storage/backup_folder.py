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

    def prune(self, keep: int, newest: Path) -> list[Path]:
        """Leave `newest`, and the latest of those before it. Files with other names are never touched.

        Returns those that were spared for being over twice its size: the data may have been lost since.
        """
        earlier = sorted((file for file in self._dated().values() if file.name < newest.name), reverse=True)
        spared = [file for file in earlier[keep - 1 :] if file.stat().st_size > 2 * newest.stat().st_size]
        for file in set(earlier[keep - 1 :]).difference(spared):
            file.unlink(missing_ok=True)
        return spared

    @property
    def _pattern(self) -> str:
        return f"{self.key_prefix}-%Y-%m-%dT%H%M%SZ.jsonl.gz"

    def _dated(self) -> dict[datetime, Path]:
        files = {}
        for file in self.path.glob("*.jsonl.gz"):
            with contextlib.suppress(ValueError):
                moment = datetime.strptime(file.name, self._pattern).replace(tzinfo=UTC)
                if self.file_for(moment) == file:  # Parsing overlooks the case of the prefix.
                    files[moment] = file
        return files
