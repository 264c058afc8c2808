"""What a scenario is, and what it must prove."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from bench.server.errors import BenchError
from bench.stalls.client import Client
from bench.stalls.sockets import Answers
from bench.stalls.world import World

Play = Callable[[Client], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Scenario:
    title: str
    covers: list[str]
    """Types of request, and routes. Each must be served, and not merely refused."""
    play: Play
    kilobytes: float
    """Its largest answer must be at least so large, which shows that the large data was reached."""

    def check(self, answers: Answers) -> None:
        if unserved := [name for name in self.covers if not answers.served[name]]:
            raise BenchError(f"the server never served {', '.join(unserved)}.")
        if answers.largest < 1000 * self.kilobytes:
            raise BenchError(f"its largest answer had {answers.largest} bytes, not {self.kilobytes} KB.")


class Scenarios(list[Scenario]):
    def add(self, covers: str, about: str = "", *, kilobytes: float = 0) -> Callable[[Play], Play]:
        def add(play: Play) -> Play:
            title = ", ".join(covers.split()) + (f": {about}" if about else "")
            self.append(Scenario(title, covers.split(), play, kilobytes))
            return play

        return add

    def add_route(
        self,
        route: str,
        parts: Callable[[World], dict[str, Any]] = lambda _: {},
        kilobytes: float = 0,
        **options: Any,
    ) -> None:
        """One that only fetches a route again and again."""
        self.add(route, kilobytes=kilobytes)(
            lambda client: client.flood_route(route, **parts(client.world), **options)
        )
