"""Moves ratings by places, exactly once for each race.

Players' records are on different shards, so no one step can move them all. Each step here can be repeated
instead, by any node, even while another is at it:

1. The racers' skills are read and held under the race's id. The first to hold them wins, so a second try
   does not rate the rest against opponents whom the first has already moved.
2. Each record takes its new skill together with the race's id, and refuses an id that it has. It also refuses
   a skill that is out of date because another race came first. That one is then worked out again.
3. The ladder takes the skill, unless it has a later one.
"""

import asyncio
from collections.abc import Mapping

from impatience.players.store import PlayerStore, unless_deleted
from impatience.protocol.documents import RatingChange
from impatience.races.model import RaceFinished
from impatience.ratings.ladder_store import LadderStore
from impatience.ratings.model import Skill, after_race
from impatience.ratings.store import SKILLS, RatingStore
from impatience.runtime.steps import staggered
from impatience.runtime.storage.clock import Clock

_MOVED_AT_ONCE = 8


class Ratings:
    name = "ratings"
    prompt = True
    references_part = SKILLS

    def __init__(self, store: RatingStore, ladders: LadderStore, players: PlayerStore, clock: Clock) -> None:
        self._store, self._ladders, self._players, self._clock = store, ladders, players, clock

    async def consume(self, finished: RaceFinished) -> None:
        if places := finished.rated_places:
            await self.rate(finished.race, finished.results[next(iter(places))].variant, places)

    async def rate(self, race: str, variant: str, places: Mapping[str, int]) -> None:
        """Call it until it has once returned. `race` is any id with no space in it, such as a round's.

        Only the order of the places matters. With fewer than two, nothing moves.
        """
        if len(places) < 2:
            return
        field = await self._store.hold_field(race, await self._store.skills(places, variant))
        # The work grows with the square of the field, and a round of 256 would hold the event loop.
        moved = await asyncio.to_thread(after_race, field, places)

        async def move(player: str) -> None:
            before, after = field[player], moved[player]
            with unless_deleted():
                while True:
                    change = self._change(race, places, player, before, after)
                    is_counted, current = await self._store.move(player, variant, after, change)
                    if is_counted:
                        break
                    before, after = (
                        current,
                        (await asyncio.to_thread(after_race, field | {player: current}, places))[player],
                    )
                await self._ladders.put(variant, player, current)
            # A deletion, or a program's mark, that came before that last write has missed the ladder.
            if not await self._players.exists(player) or await self._players.programs_among([player]):
                await self._ladders.erase(variant, [player])

        await staggered(move, places, _MOVED_AT_ONCE)
        await self._store.release_field(race)
        await self._ladders.drop_inactive(variant)

    async def erase(self, player: str, references: list[str]) -> None:
        for variant in references:
            await self._ladders.erase(variant, [player])

    def _change(
        self, race: str, places: Mapping[str, int], player: str, before: Skill, after: Skill
    ) -> RatingChange:
        return RatingChange(
            race=race,
            at=self._clock.now(),
            place=1 + sum(place < places[player] for place in places.values()),
            racers=len(places),
            before=before.rating,
            rating=after.rating,
            races=after.races,
            provisional=after.provisional,
        )
