"""The players who are connected to this node, and the name that each of their sessions was last told."""

import contextlib
from collections.abc import Callable, Iterator

from impatience.gateway.session import Gateway, Session


class OnlinePlayers:
    def __init__(self, gateway: Gateway) -> None:
        self._names: dict[str, dict[Session, str]] = {}
        self.on_return: list[Callable[[str], None]] = []
        """Each is told the id of a known player who has just been listed here."""
        gateway.on_session_end.append(self.discard)

    def note(self, session: Session, name: str) -> None:
        self._names.setdefault(session.player, {})[session] = name

    def discard(self, session: Session) -> None:
        sessions = self._names.get(session.player, {})
        if sessions.pop(session, None) is not None and not sessions:
            del self._names[session.player]

    @contextlib.contextmanager
    def unlisted(self, session: Session) -> Iterator[None]:
        """For a change that ends the session which asks for it. If it fails, the session is listed again."""
        name = self.sessions_of(session.player).get(session, "")
        self.discard(session)
        try:
            yield
        except Exception:
            self.note(session, name)
            raise

    def players(self) -> list[str]:
        return list(self._names)

    def sessions_of(self, player: str) -> dict[Session, str]:
        return dict(self._names.get(player, {}))
