"""Tournaments in Redis. Each is one document, which is replaced only if nobody has replaced it since."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from impatience.leagues import store as leagues
from impatience.protocol.codes import new_id
from impatience.protocol.competitions import TournamentSummary
from impatience.protocol.refusals import Refusal, RefusedError
from impatience.runtime.errors import StoreError
from impatience.runtime.steps import Steps, in_steps, map_in_steps
from impatience.runtime.storage.buckets import CLAIM_DUE
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.script import Script
from impatience.tournaments.model.state import Round, Tournament

CLAIM_MS = 2000
"""How long a node has to attend to a tournament, before any other may."""
_CLAIMED_AT_ONCE = 32
_KEPT_IN_MEMORY = 128
_MOST_ATTEMPTS = 256

_READ, _REPLACE = (Script.beside(__file__, name) for name in ("read", "replace"))
_TOURNAMENT, _ROUND = TypeAdapter(Tournament), TypeAdapter(Round)
_ROUND_START = '{"number":'
"""No name can hold this, since its quotes would be escaped."""


def topic_of(code: str) -> str:
    return f"tournament:{code}"


def summary_of(tournament: Tournament) -> TournamentSummary:
    return TournamentSummary(
        code=tournament.code,
        name=tournament.name,
        variant=tournament.options.variant,
        phase=tournament.phase,
        ending=tournament.ending,
        starts_at=tournament.started_at or tournament.starts_at,
        entrants=len(tournament.entrants) - len(tournament.with_status("removed")),
        weekly=tournament.weekly is not None,
    )


def _decode(text: str) -> Steps[Tournament]:
    """The rounds are nearly all of it, so where `_encode` has put them last, they are read one by one."""
    if not text.endswith("}]}"):
        return _TOURNAMENT.validate_json(text)
    head, _, tail = text.partition(',"rounds":[' + _ROUND_START)
    rounds = []
    for round_ in tail.removesuffix("]}").split("," + _ROUND_START):
        yield
        rounds.append(_ROUND.validate_json(_ROUND_START + round_))
    return replace(_TOURNAMENT.validate_json(head + "}"), rounds=tuple(rounds))


def _encode(tournament: Tournament) -> Steps[bytes]:
    rounds = []
    for round_ in tournament.rounds:
        rounds.append(_ROUND.dump_json(round_))
        yield
    return b'%b,"rounds":[%b]}' % (
        _TOURNAMENT.dump_json(tournament, exclude={"rounds"})[:-1],
        b",".join(rounds),
    )


class TournamentStore:
    def __init__(self, database: Database, ttl: int) -> None:
        self._database, self._clock, self._ttl = database, database.clock, ttl
        self._due = database.keys.name("tournaments", "due")
        self._known: OrderedDict[str, tuple[str, Tournament]] = OrderedDict()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def read(self, code: str) -> Tournament | None:
        """The very same object as last time, if it has not changed."""
        found = await self._read(code)
        return found[1] if found else None

    async def create(self, tournament: Tournament) -> None:
        """Does nothing if there is one with its code."""
        await self.mark_due(tournament.code)
        await self._replace("", tournament)

    async def change(self, code: str, command: Callable[[Tournament], Tournament]) -> Tournament:
        # Changes on this node take turns, so that only nodes contend.
        async with self._turns.setdefault(code, asyncio.Lock()):
            for _ in range(_MOST_ATTEMPTS):
                if (found := await self._read(code)) is None:
                    raise RefusedError(Refusal.NO_SUCH_TOURNAMENT)
                version, before = found
                if (after := command(before)) == before:
                    return before
                if await self._replace(version, after):
                    return after
        raise StoreError("the tournament is too busy")

    async def summaries(self, codes: Sequence[str]) -> list[TournamentSummary]:
        """Of those that are there to be shown."""
        texts = await self._database.pipeline(
            lambda steps: [steps.hget(self._key(code), "summary") for code in codes]
        )
        return await map_in_steps(TournamentSummary.model_validate_json, filter(None, texts))

    async def mark_due(self, code: str) -> None:
        """Call this before a change that leaves work to do, in case this node dies before doing it.

        The mark is an entry of its own, so a node that looks before the change cannot put it off.
        """
        second = self._clock.now() // 1000 + 1
        await self._database.command("ZADD", self._due, "NX", 1000 * second + CLAIM_MS, f"{code} {second}")

    async def schedule(self, code: str, at: int | None) -> None:
        await self._database.command(
            *(("ZREM", self._due, code) if at is None else ("ZADD", self._due, at, code))
        )

    async def claim_due(self) -> list[str]:
        now = self._clock.now()
        claimed = await self._database.script(CLAIM_DUE, [self._due], now, now + CLAIM_MS, _CLAIMED_AT_ONCE)
        for mark in (entry for entry in claimed if " " in entry):
            await self._database.command("ZADD", self._due, "LT", now + CLAIM_MS, mark.split()[0])
            await self._database.command("ZREM", self._due, mark)
        return list({entry.split()[0] for entry in claimed})

    async def _read(self, code: str) -> tuple[str, Tournament] | None:
        known = self._known.get(code)
        answer = await self._database.script(_READ, [self._key(code)], known[0] if known else "")
        if answer is None:
            return None
        version, text = answer
        return known if known and not text else self._keep(version, await in_steps(_decode(text)))

    async def _replace(self, known: str, tournament: Tournament) -> bool:
        version, summary = new_id(), "" if tournament.is_closed else summary_of(tournament).model_dump_json()
        ttl_ms = 1000 * self._ttl + max((tournament.starts_at or 0) - self._clock.now(), 0)
        args = known, version, await in_steps(_encode(tournament)), summary, ttl_ms
        if not await self._database.script(_REPLACE, [self._key(tournament.code)], *args):
            return False
        self._keep(version, tournament)
        await self._database.announce(topic_of(tournament.code))
        if tournament.club:
            await self._database.announce(leagues.topic_of(tournament.club))
        return True

    def _keep(self, version: str, tournament: Tournament) -> tuple[str, Tournament]:
        self._known[tournament.code] = version, tournament
        self._known.move_to_end(tournament.code)
        if len(self._known) > _KEPT_IN_MEMORY:
            self._known.popitem(last=False)
        return version, tournament

    def _key(self, code: str) -> str:
        return self._database.keys.name(f"tournament:{code}")
