"""Ladders as anyone may see them."""

from impatience.players.model import FORMER_PLAYER
from impatience.players.store import PlayerStore
from impatience.protocol.documents import Ladder, LadderEntry
from impatience.ratings.ladder_store import LadderStore, Rung

_MOST_READS = 3


class Ladders:
    def __init__(self, store: LadderStore, players: PlayerStore) -> None:
        self._store, self._players = store, players

    async def read(self, variant: str, offset: int, limit: int, player: str) -> Ladder:
        await self._store.drop_inactive(variant)
        # Nobody announces that a guest has expired, so they are taken off when a page comes across them.
        for _ in range(_MOST_READS):
            page = await self._store.page(variant, offset, limit, player)
            names = await self._players.stored_names(rung.player for rung in (*page.rungs, page.own) if rung)
            gone = [who for who, name in names.items() if name is None]
            if not gone:
                break
            await self._store.erase(variant, gone)

        def entry(rung: Rung) -> LadderEntry:
            return LadderEntry(
                place=None if rung.skill.provisional else rung.place,
                player=rung.player,
                name=names[rung.player] or FORMER_PLAYER,
                rating=rung.skill.rating,
                races=rung.skill.races,
                provisional=rung.skill.provisional,
            )

        return Ladder(
            variant=variant,
            total=page.total,
            offset=offset,
            entries=list(map(entry, page.rungs)),
            standing=entry(page.own) if page.own else None,
        )
