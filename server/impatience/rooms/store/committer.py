"""Group commit: all the events that are waiting go to Redis in one call, while the next batch gathers."""

import logging
from functools import partial
from typing import Any, Protocol

from pydantic_core import to_json

from impatience.races import finished
from impatience.rooms.model.events import Acted, Event, Note, Unseated
from impatience.rooms.store.codec import encode_event
from impatience.rooms.store.cursor import Cursor, Entry, number_of
from impatience.rooms.store.keys import DEADLINES, with_log
from impatience.runtime.errors import StoreError
from impatience.runtime.runtime import Runtime
from impatience.runtime.storage.batcher import Batch
from impatience.runtime.storage.script import Script

log = logging.getLogger(__name__)

APPEND = Script.beside(__file__, "append")

FOLLOW_UP_MS = 2000
"""How long the writer of an event has to do what follows from it, before any node may."""

_GUARD_PREFIX = "@"
"""A player's guard, the field of the room's head that holds their latest action, is this and their id."""

Outcome = Entry | StoreError | None
"""The event as stored, an error that leaves that unknown, or None for a conflict."""


class Copy(Protocol):
    """A copy of a room, on which events are decided."""

    head_key: str
    cursor: Cursor


class Proposal(Protocol):
    finished_race: str
    """If the event is stored, this goes into the stream of finished races in the same step."""

    def propose(self) -> Event | None:
        """The event to store, if any. It is asked for as its batch leaves, when the copy is freshest."""

    def on_appended(self, outcome: Outcome) -> None: ...


_Proposed = list[tuple[Proposal, Event]]
_Sent = list[tuple[str, int, _Proposed]]
"""For each room, the id and the number of the event that its copy had last seen, and what was proposed."""


class Committer:
    """Writes for one bucket of a sharded Redis, or for all of a single Redis."""

    def __init__(self, runtime: Runtime, bucket: str) -> None:
        database = self._database = runtime.database
        self._batcher = runtime.batcher
        self._bucket_keys = [database.keys.name(bucket, part) for part in (DEADLINES, finished.STREAM)]
        self._constants = (
            runtime.node,
            database.keys.node_channel(""),
            runtime.config.room_ttl,
            FOLLOW_UP_MS,
        )
        self._waiting: dict[Copy, list[Proposal]] = {}

    def append(self, copy: Copy, proposal: Proposal) -> None:
        """Store what is proposed, unless it conflicts with an event that the copy has not seen."""
        waiting = self._waiting
        if copy in waiting:
            waiting[copy].append(proposal)
        else:
            waiting[copy] = [proposal]
            if len(waiting) == 1:
                self._batcher.request(self._bucket_keys[0], self._take)

    def _take(self) -> Batch | None:
        database, waiting, self._waiting = self._database, self._waiting, {}
        items: list[list[Any]] = []
        sent: _Sent = []
        for copy, proposals in waiting.items():
            known, number = copy.cursor.head, copy.cursor.number
            item, proposed = [copy.head_key, known, number], []
            for proposal in proposals:
                try:
                    event = proposal.propose()
                    if type(event) is Acted and not event.last:
                        item += _GUARD_PREFIX + event.player, encode_event(event)
                    elif event is not None:
                        item += _terms(event, proposal.finished_race), encode_event(event)
                    else:
                        continue
                except Exception:
                    log.exception("An event could not be written")  # The rest must still be.
                    _tell(proposal, StoreError("the event could not be written"))
                else:
                    proposed.append((proposal, event))
            if proposed:
                items.append(item)
                sent.append((known, number, proposed))
        if not items:
            return None
        keys = self._bucket_keys
        if database.is_sharded:  # A whole Redis lets a script reach any key, and naming them costs time.
            keys = keys + [key for item in items for key in with_log(item[0])]
        args = (*self._constants, database.clock.skew, "hold" if database.replication else "", to_json(items))
        return Batch(APPEND, keys, args, partial(self._answer, sent))

    def _answer(self, sent: _Sent, answer: list[Any] | StoreError) -> None:
        if isinstance(answer, StoreError):
            for *_, proposed in sent:
                for proposal, _ in proposed:
                    _tell(proposal, answer)
            return
        stamp, surprises, news = answer
        for channel, message in news:
            self._batcher.publish(self._bucket_keys[0], channel, message)
        for place, head, refused in surprises:
            proposed = sent[place - 1][2]
            for index in reversed(refused):
                _tell(proposed.pop(index - 1)[0], None)
            sent[place - 1] = head, number_of(head), proposed
        at = int(stamp)
        for previous, last, proposed in sent:
            for number, (proposal, event) in enumerate(proposed, last + 1):
                entry = Entry(previous, f"{number}-{stamp}", number, at, event)
                _tell(proposal, entry)
                previous = entry.id


def _terms(event: Event, finished_race: str) -> dict[str, str | bool]:
    """See append.lua."""
    if isinstance(event, Acted):
        return {"guard": _GUARD_PREFIX + event.player}
    if isinstance(event, Note):
        return {"note": True}
    if isinstance(event, Unseated):
        return {"unseats": _GUARD_PREFIX + event.player}
    return {"finished": finished_race} if finished_race else {}


def _tell(proposal: Proposal, outcome: Outcome) -> None:
    try:
        proposal.on_appended(outcome)
    except Exception:
        log.exception("A write's outcome could not be handled")  # The rest must still be answered.
