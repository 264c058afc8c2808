"""Asking for a race, and following how many others are about."""

from impatience.gateway.follows import Feed, Follows
from impatience.gateway.handlers import handles
from impatience.gateway.limits import Limits
from impatience.gateway.session import Session
from impatience.matching import crowd
from impatience.matching.queue import Queue
from impatience.players.store import PlayerStore
from impatience.protocol import replies, requests
from impatience.protocol.documents import Crowd, Rating
from impatience.protocol.refusals import Refusal, require
from impatience.ratings.store import RatingStore
from impatience.rooms.model import commands
from impatience.rooms.visits import Visits


class QueueHandlers:
    def __init__(
        self, queue: Queue, visits: Visits, players: PlayerStore, ratings: RatingStore, limits: Limits
    ) -> None:
        self._queue, self._visits, self._players, self._ratings = queue, visits, players, ratings
        self._limits = limits

    @handles(requests.Queue)
    async def queue(self, session: Session, request: requests.Queue) -> replies.Queued:
        self._limits.requests.spend(session.address)
        self._limits.rooms.check(session.address)
        require(not (await self._players.visit(session.player)).program, Refusal.PROGRAMS_ARE_NOT_MATCHED)
        skill = await self._ratings.skill(session.player, request.variant)
        ticket = await self._queue.enter(session, request.variant, skill.rating)
        rating = Rating.model_validate(skill, from_attributes=True)
        return replies.Queued(variant=ticket.variant, queued_at=ticket.since, rating=rating)

    @handles(requests.Unqueue)
    async def unqueue(self, session: Session, request: requests.Unqueue) -> replies.Unqueued:
        await self._queue.leave(session)
        if visit := self._visits.current(session):  # The `room` and this request may have crossed.
            await visit.room.replica.command(lambda room: commands.drop_out(room, session.player))
        return replies.Unqueued()


class CrowdHandlers:
    def __init__(self, count: crowd.CrowdCount, follows: Follows) -> None:
        self._count, self._follows = count, follows

    @handles(requests.FollowCrowd)
    async def follow_crowd(self, session: Session, request: requests.FollowCrowd) -> None:
        async def reply(counted: Crowd) -> replies.CrowdUpdate:
            return replies.CrowdUpdate(follows=request.id, **dict(counted))

        await self._follows.begin(session, request, Feed(crowd.TOPIC, {crowd.TOPIC}, self._count.read, reply))
