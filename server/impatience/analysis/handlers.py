"""Asking for a hint or a review."""

from impatience.analysis.hints import Hints
from impatience.analysis.reviews import Reviews
from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits, tokens_for_answer
from impatience.gateway.session import Session
from impatience.gateway.waits import Waits
from impatience.protocol import frames, requests
from impatience.rooms.visits import Visits


class AnalysisHandlers:
    def __init__(self, hints: Hints, reviews: Reviews, visits: Visits, waits: Waits, limits: Limits) -> None:
        self._hints, self._reviews, self._visits, self._waits = hints, reviews, visits, waits
        self._requests = limits.requests

    @handles(requests.AskHint)
    async def hint(self, session: Session, request: requests.AskHint) -> None:
        room, _ = self._visits.in_room(session, seated=True)
        self._waits.begin(session, request, lambda: self._hints.for_player(room.state, session, request.race))

    @handles(requests.AskReview)
    async def review(self, session: Session, request: requests.AskReview) -> None:
        async def answer() -> None:
            review = await self._reviews.of(request.race, request.player or session.player, session)
            frame = frames.frame(review, request.id)
            self._requests.charge(session.address, tokens_for_answer(len(frame)))
            session.socket.send(frame)

        self._requests.spend(session.address)
        self._waits.begin(session, request, answer)
