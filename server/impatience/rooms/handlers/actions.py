"""Actions on a board, and advice about them."""

import time

from impatience.gateway.session import Session, handles
from impatience.protocol import requests
from impatience.protocol.parsing import parse_action


@handles(requests.Play, requests.TakeBack)
async def act(session: Session, request: requests.Play | requests.TakeBack) -> None:
    arrived, context = time.monotonic(), session.context
    action = (
        parse_action(request.moves, context.config.max_action_moves)
        if request.type == "move"
        else request.type
    )
    room, member = session.seated()
    await room.act(member, request.race, request.seq, action)
    context.metrics.time_ack(request.seq, arrived)


@handles(requests.AskHint)
async def hint(session: Session, request: requests.AskHint) -> None:
    room, member = session.seated()

    async def answer() -> None:
        session.send(await session.node.coach.hint(room.state, member.player, request.race))

    session.in_background(request, answer)


@handles(requests.AskReview)
async def review(session: Session, request: requests.AskReview) -> None:
    async def answer() -> None:
        session.send(await session.node.coach.review(request.race, request.player or session.guest.id))

    session.in_background(request, answer)
