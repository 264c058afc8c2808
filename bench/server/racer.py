"""One simulated player, who checks and times every answer."""

from collections import deque
from dataclasses import dataclass, field
from time import monotonic

from bench.server.dialects import Dialect, Seat
from bench.server.games import Script, is_news


@dataclass(slots=True)
class Tally:
    """What one spell of play came to. Times are in seconds."""

    to_ack: list[float] = field(default_factory=list)
    to_opponent: list[float] = field(default_factory=list)
    """Only for moves that change the counts, since a server may skip the others."""
    sent_late: list[float] = field(default_factory=list)
    sent: int = 0
    began: float = field(default_factory=monotonic)
    last_ack: float = 0
    fault: str | None = None


class Racer:
    def __init__(self, dialect: Dialect, seat: Seat, script: Script, tally: Tally) -> None:
        self.seat, self.script, self.tally = seat, script, tally
        self.seq = 0
        self.hurry_until: float = 0
        """Up to this `seq`, each `ack` is answered at once by the next action."""
        self.news: list[tuple[int, float]] = []
        """The `seq` and time of each action that changed the counts."""
        self._news_heard = 0
        self._unacked: deque[float] = deque()
        self._dialect, self._actions = dialect, script.actions()

    def listen(self, opponent: "Racer") -> None:
        """Take over the link. Each racer times one opponent's progress, so that every move is timed once."""
        self._opponent = opponent
        self._progress = self._dialect.progress_mark(opponent.seat.player)
        self.seat.link.on_message = self._on_message
        self.seat.link.on_lost = lambda: self._fail("the server closed a player's connection.")

    @property
    def settled(self) -> bool:
        return not self._unacked and self._news_heard == len(self.news)

    def act(self, due: float) -> None:
        """Send the next action. Its latency counts from `due`."""
        action, dialect = next(self._actions), self._dialect
        self.seq += 1
        self.tally.sent += 1
        self._unacked.append(due)
        if is_news(action):
            self.news.append((self.seq, due))
        self.seat.link.send(dialect.frame_kind, dialect.action(self.seat.race, self.seq, action))

    def _on_message(self, message: bytes) -> None:
        if message.startswith(self._dialect.ack):
            self._on_ack(self._dialect.seq_after(message, 0))
        elif (at := message.find(self._progress)) >= 0:
            self._opponent._on_heard(self._dialect.seq_after(message, at))
        elif message.startswith(self._dialect.refusals):
            self._fail(f"an action was refused: {message.decode(errors='replace')}")

    def _on_ack(self, seq: int) -> None:
        if not self._unacked or seq != self.seq - len(self._unacked) + 1:
            self._fail(f"the ack of action {seq} came out of turn.")
            return
        now = self.tally.last_ack = monotonic()
        self.tally.to_ack.append(now - self._unacked.popleft())
        if self.seq < self.hurry_until:
            self.act(now)

    def _on_heard(self, seq: int) -> None:
        news = self.news
        while self._news_heard < len(news) and news[self._news_heard][0] <= seq:
            self.tally.to_opponent.append(monotonic() - news[self._news_heard][1])
            self._news_heard += 1

    def _fail(self, cause: str) -> None:
        self.tally.fault = self.tally.fault or cause
