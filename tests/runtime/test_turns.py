"""The queue that goes round the addresses. A ticket such as "a2" is address a's second."""

import asyncio

from impatience.protocol.refusals import RefusedError
from impatience.runtime.turns import Turns


class Queue:
    def __init__(self, *limit):
        self.turns, self.tasks, self.places = Turns(*limit), {}, {}
        self.served, self.refused, self.moving = [], [], asyncio.Event()

    async def join(self, tickets):
        for ticket in tickets.split():
            self.tasks[ticket] = asyncio.create_task(self._wait(ticket))
            await asyncio.sleep(0)

    async def serve(self):
        self.moving.set()
        await asyncio.wait(self.tasks.values())
        return " ".join(self.served)

    async def _wait(self, ticket):
        try:
            async with self.turns.take(ticket[0], self.places.setdefault(ticket, []).append):
                await self.moving.wait()
                self.served.append(ticket)
        except RefusedError:
            self.refused.append(ticket)


async def test_addresses_take_turns_and_each_is_told_its_true_place():
    queue = Queue()
    await queue.join("a1 a2 a3 b1 b2 c1")
    assert await queue.serve() == "a1 b1 c1 a2 b2 a3"
    assert (queue.places["a1"], queue.places["c1"]) == ([], [2, 1, 0])
    assert queue.places["a2"] == [1, 2, 3, 2, 1, 0]


async def test_giving_up_frees_a_place_or_the_turn_itself():
    queue = Queue()
    await queue.join("a1 a2 b1 c1")
    queue.tasks["b1"].cancel()
    queue.tasks["a1"].cancel()
    assert await queue.serve() == "c1 a2"


async def test_one_address_can_fill_the_queue_but_keeps_nobody_out_of_it():
    queue = Queue(4)
    await queue.join("a1 a2 a3 a4 a5 b1 b2 b3")
    assert await queue.serve() == "a1 b1 a2 b2"
    assert sorted(queue.refused) == ["a3", "a4", "a5", "b3"]
