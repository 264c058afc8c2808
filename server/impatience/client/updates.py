"""Keeps a room and a board up to date between snapshots."""

from collections.abc import Sequence

from impatience.client.messages import Message
from impatience.engine import Sight


def updated(room: Message, message: Message) -> Message:
    """The room after a message about its race. What was handed out earlier stays as it was."""
    match message["type"]:
        case "roster":
            return room | message | {"type": "room"}
        case "progress":
            counts = {
                key: message[key] for key in ("seq", "home", "best", "stock", "status") if key in message
            }
            players = [
                racer | counts if racer["player"] == message["player"] else racer for racer in room["players"]
            ]
            return room | {"players": players}
        case "ranks":
            players = [racer | {"rank": message["ranks"].get(racer["player"])} for racer in room["players"]]
            return room | {"players": players}
        case "board" if "boards" in room:
            return room | {"boards": room["boards"] | {message["player"]: message["board"]}}
        case "board":
            return room | {"board": message["board"]}
    return room


class OwnBoard:
    """The last board that the server sent, and the actions that it has acknowledged since.

    They are played only when the board is read, so a client that never looks pays nothing.
    """

    def __init__(self, variant: str, board: Message) -> None:
        self.seq: int = board["seq"]
        self._variant, self._sent = variant, board
        self._sight: Sight | None = None
        self._unplayed: list[tuple[Sequence[str], str | list[str] | None]] = []

    def acknowledge(self, moves: Sequence[str], ack: Message) -> None:
        if ack["seq"] == self.seq + 1:
            self.seq += 1
            self._unplayed.append((moves, ack.get("cards") or ack.get("card")))

    def sight(self) -> Sight:
        sight = self._sight or Sight.from_board(self._variant, self._sent)
        for moves, card in self._unplayed:
            sight = sight.after(*moves, card=card)
        self._sight, self._unplayed = sight, []
        return sight
