from dataclasses import dataclass
from typing import Protocol

from impatience.protocol.frames import CloseCode
from impatience.rooms.model.events import Link
from impatience.rooms.model.visibility import Viewer


class Outbox(Protocol):
    @property
    def is_open(self) -> bool: ...

    def send(self, frames: bytes) -> None:
        """Never blocks and never fails: a receiver that falls too far behind is dropped."""

    def close(self, code: CloseCode, reason: str) -> None: ...


@dataclass(eq=False, slots=True)
class Member:
    """One connection in one room."""

    player: str
    outbox: Outbox
    code: str
    link: Link | None = None
    """Its hold on a seat, if it has one."""
    since: int = 0
    watching: bool = False
    present: bool = True

    @property
    def viewer(self) -> Viewer:
        return Viewer(None if self.watching else self.player, self.code)
