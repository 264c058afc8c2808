"""A room's snapshot for each of its players. Nearly all of it is the same for everyone, and is made once."""

import asyncio
from dataclasses import replace

from pydantic_core import to_json

from impatience.rooms import render
from impatience.rooms.model import visibility
from impatience.rooms.model.visibility import RoomView, Viewer
from impatience.rooms.replica import Replica

_KEPT_SECONDS = 1
"""Players ask at about the same time. After that it would only take up memory."""


class PlayerSnapshots:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._made_for: tuple[str, RoomView] | None = None
        """The latest event, and the secrets other than boards, that `_shared` shows."""
        self._shared = b""

    def json_for(self, viewer: Viewer, now: int) -> list[bytes]:
        """In parts, so that what is shared is copied only into the frame."""
        room = self._replica.state
        view = visibility.view(room, viewer, now)
        wanted = self._replica.cursor.head, replace(view, boards={})
        if wanted != self._made_for:
            shared = render.snapshot_json(room, viewer, now, without=("now", "board"))
            if self._made_for is None:
                asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._forget)
            self._made_for, self._shared = wanted, shared[:-1]
        board = view.boards.get(viewer.player or "")
        own = to_json({"now": now, "board": board and render.board(board)})
        return [self._shared, b",", own[1:]]

    def _forget(self) -> None:
        self._made_for, self._shared = None, b""
