"""One connection in one room, as a player or as a spectator."""

from dataclasses import dataclass

from impatience.gateway.session import Session
from impatience.protocol.parsing import Subject
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.protocol.terms import RequestId
from impatience.rooms.model.events import ConnectionId
from impatience.rooms.model.visibility import Viewer


@dataclass(eq=False, slots=True)
class Member:
    session: Session
    player: str
    code: str
    """The room's code or its watch code: the one that they came in by."""
    connection: ConnectionId | None = None
    """Its name in the room's log, if it holds a seat."""
    connected_at: int = 0
    watching: bool = False
    """True of a spectator, and of a seated player who watches once their own run has ended."""
    present: bool = True
    awaits_ack: bool = False
    snapshot_bytes: int = 0
    """The size of the latest one that was made for this member alone."""
    leave_request: RequestId | None = None
    """The id of a `leave` that is being stored, for the `left` that will answer it."""

    @property
    def viewer(self) -> Viewer:
        return Viewer(None if self.watching else self.player, self.code)

    def call_off(self, request: RequestId | None) -> None:
        """Answer a request for a snapshot that will not come, since the member has gone from the room."""
        if request is not None:
            self.session.refuse(RefusedError(Refusal.CANCELLED), Subject(id=request))
