"""The players who are connected to this node, and the name that each of their sessions was last told."""

from impatience.gateway.session import Gateway, Session


class OnlinePlayers:
    def __init__(self, gateway: Gateway) -> None:
        self._names: dict[str, dict[Session, str]] = {}
        gateway.on_session_end.append(self.discard)

    def note(self, session: Session, name: str) -> None:
        self._names.setdefault(session.player, {})[session] = name

    def discard(self, session: Session) -> None:
        sessions = self._names.get(session.player, {})
        if sessions.pop(session, None) is not None and not sessions:
            del self._names[session.player]

    def players(self) -> list[str]:
        return list(self._names)

    def sessions_of(self, player: str) -> dict[Session, str]:
        return dict(self._names.get(player, {}))
