"""Asking for a hint or a review."""

from impatience.analysis.hints import Hints
from impatience.analysis.reviews import Reviews
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.gateway.waits import Waits
from impatience.protocol import requests
from impatience.rooms.visits import Visits


class AnalysisHandlers:
    def __init__(self, hints: Hints, reviews: Reviews, visits: Visits, waits: Waits) -> None:
        self._hints, self._reviews, self._visits, self._waits = hints, reviews, visits, waits

    @handles(requests.AskHint)
    async def hint(self, session: Session, request: requests.AskHint) -> None:
        room, _ = self._visits.in_room(session, seated=True)
        self._waits.begin(
            session, request, lambda: self._hints.for_player(room.state, session.player, request.race)
        )

    @handles(requests.AskReview)
    async def review(self, session: Session, request: requests.AskReview) -> None:
        self._waits.begin(
            session, request, lambda: self._reviews.of(request.race, request.player or session.player)
        )
