"""The one way to a race's record: replays, ghosts and reviews all start here.

A node takes a record apart once, and all who ask share the parts. Each of them still has Redis confirm that
the record is there, and is given the players' names as they are at that moment.
"""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from pydantic import TypeAdapter

from impatience.gateway.streaming import Piece, as_pieces
from impatience.players.store import PlayerStore
from impatience.protocol.codes import is_id
from impatience.protocol.documents import RaceRecord, RunRecord
from impatience.protocol.refusals import Refusal, RefusedError, require
from impatience.protocol.text import numbered
from impatience.races.archive import RaceArchive, Stored, Version, cut_at_play, play_json
from impatience.races.model import DailyDeal, Play, run_of, seed_is_public
from impatience.races.packed import as_plain
from impatience.runtime.chores import Chores
from impatience.runtime.runtime import Runtime

KEPT_BYTES = 32 * 2**20
"""Of their play, as JSON. The latest is kept whatever its size."""
KEPT_RECORDS = 256
LIGHT_BYTES = 16_384
"""A record of up to this size, unpacked, takes less to open on the spot than to send to another process."""

_PLAY = TypeAdapter(Play)


@dataclass(eq=False)
class OpenRecord:
    summary: RaceRecord
    """Its runs have no `moves` or `timeline`, and only bots have names."""
    daily: DailyDeal | None
    plays: list[Piece]
    name_order: list[str]
    _names: dict[str, str] | None = None
    _document: list[Piece] = field(default_factory=list)

    @cached_property
    def size(self) -> int:
        return sum(len(play.plain) for play in self.plays)

    def run(self, player: str) -> RunRecord:
        """One run, with its play."""
        run = run_of(self.summary, player)
        play = _PLAY.validate_json(b"{%b}" % self.plays[self.summary.players.index(run)].plain)
        return run.model_copy(update={"moves": play.moves, "timeline": play.timeline})

    def runs_begun(self) -> list[RunRecord]:
        """Those with an action, without their play."""
        nothing = play_json(Play([], []))
        return [
            run for run, play in zip(self.summary.players, self.plays, strict=True) if play.plain != nothing
        ]

    def document(self, names: dict[str, str]) -> list[Piece]:
        """The whole record as JSON, with these names for its people."""
        if names != self._names:
            first, *rest = as_pieces(cut_at_play(_with_names(self.summary, names, self.name_order)))
            self._document = [first, *chain.from_iterable(zip(self.plays, rest, strict=True))]
            self._names = names
        return self._document


class Records:
    def __init__(self, runtime: Runtime, archive: RaceArchive, players: PlayerStore, chores: Chores) -> None:
        self._runtime, self._archive, self._players, self._chores = runtime, archive, players, chores
        self._opening: dict[tuple[str, Version], asyncio.Task[OpenRecord | Refusal | None]] = {}
        self._kept: OrderedDict[tuple[str, Version], OpenRecord] = OrderedDict()

    async def open(self, race: str, address: str) -> OpenRecord:
        """Refuses a record that is still secret. Any heavy work waits for `address` to have its turn."""
        require(is_id(race), Refusal.NO_SUCH_RACE)
        record: OpenRecord | Refusal | None = None
        while record is None:
            version = await self._archive.version(race)
            require(version.size, Refusal.NO_SUCH_RACE)
            key = race, version
            if record := self._kept.get(key):
                self._kept.move_to_end(key)
                break
            if key not in self._opening:
                self._opening[key] = self._runtime.tasks.spawn(self._open(race, version, address))
            record = await asyncio.shield(self._opening[key])
        if isinstance(record, Refusal):
            raise RefusedError(record)
        require(seed_is_public(record.daily, self._runtime.clock.now()), Refusal.DAILY_STILL_SECRET)
        return record

    async def document(self, race: str, address: str) -> list[Piece]:
        record = await self.open(race, address)
        return record.document(await self._names_in(record))

    async def summary(self, race: str, address: str) -> RaceRecord:
        """With names, and without the runs' play."""
        record = await self.open(race, address)
        return _with_names(record.summary, await self._names_in(record), record.name_order)

    async def _names_in(self, record: OpenRecord) -> dict[str, str]:
        return await self._players.names(run.player for run in record.summary.players if not run.name)

    async def _open(self, race: str, version: Version, address: str) -> OpenRecord | Refusal | None:
        """None if the record was replaced meanwhile."""
        try:
            if version.unpacked_size <= LIGHT_BYTES:
                text = await self._archive.read(race, version)
                record = take_apart(text) if text else None
            else:
                # Read within the turn, so that those who wait hold nothing large.
                async with self._chores.turn(address) as worker:
                    text = await self._archive.read(race, version)
                    record = await worker.run(take_apart, text) if text else None
        finally:
            del self._opening[race, version]
        if isinstance(record, OpenRecord):
            self._keep(race, version, record)
        return record

    def _keep(self, race: str, version: Version, record: OpenRecord) -> None:
        kept = self._kept
        kept[race, version] = record
        while len(kept) > KEPT_RECORDS or (
            len(kept) > 1 and sum(each.size for each in kept.values()) > KEPT_BYTES
        ):
            kept.popitem(last=False)


def take_apart(text: bytes) -> OpenRecord | Refusal:
    stored = Stored.model_validate_json(as_plain(text))
    if stored.record is None:
        return Refusal.RACE_STILL_SECRET
    runs = stored.record.players
    plays = as_pieces(play_json(Play(run.moves, run.timeline)) for run in runs)
    for run in runs:
        run.moves, run.timeline = [], []
    return OpenRecord(stored.record, stored.daily, plays, stored.name_order)


def _with_names(summary: RaceRecord, names: dict[str, str], order: list[str]) -> RaceRecord:
    runs = [run.model_copy() for run in summary.players]
    for run in sorted(runs, key=lambda run: order.index(run.player)) if order else runs:
        run.name = run.name or numbered(names[run.player], [other.name for other in runs])
    return summary.model_copy(update={"players": runs})
