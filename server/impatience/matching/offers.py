"""What is offered to someone who has found nobody to race."""

import contextlib

from impatience.matching.ghosts import GhostRun, GhostStore
from impatience.matching.model import Ticket, bot_for
from impatience.players.store import PlayerStore
from impatience.protocol import replies
from impatience.protocol.refusals import RefusedError
from impatience.races.records import Records

LIKE_STRENGTH = 250
"""How far a ghost's rating may be from the player's."""
_MOST_TRIED = 8


class Offers:
    def __init__(self, ghosts: GhostStore, records: Records, players: PlayerStore) -> None:
        self._ghosts, self._records, self._players = ghosts, records, players

    async def make(self, ticket: Ticket, address: str) -> replies.Offer:
        ghost = await self._nearest_ghost(ticket, address)
        return replies.Offer(variant=ticket.variant, ghost=ghost, bot=bot_for(ticket.rating))

    async def _nearest_ghost(self, ticket: Ticket, address: str) -> replies.OfferedGhost | None:
        def distance(run: GhostRun) -> int:
            return abs(run.rating - ticket.rating)

        alike = [
            run for run in await self._ghosts.public_runs(ticket.variant) if distance(run) <= LIKE_STRENGTH
        ]
        met = await self._ghosts.deals_met(ticket.player, list({run.deal for run in alike}))
        for run in sorted((run for run in alike if run.deal not in met), key=distance)[:_MOST_TRIED]:
            with contextlib.suppress(RefusedError):  # Its record has gone.
                racers = [
                    each.player for each in (await self._records.open(run.race, address)).summary.players
                ]
                player = racers[run.seat]
                name = (await self._players.stored_names([player]))[player]
                if name and ticket.player not in racers and not await self._players.programs_among([player]):
                    return replies.OfferedGhost(race=run.race, player=player, name=name, rating=run.rating)
        return None
