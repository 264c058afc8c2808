"""QR codes are costly to draw, and anyone may ask for them."""

import asyncio

from impatience.sharing.qr import draw
from tests.support.addresses import BEHIND_A_PROXY, ask, at, receive, send, socket_at
from tests.support.races import eventually, race
from tests.support.workers import Jobs

LONG = "x" * 300


async def test_play_goes_on_while_long_codes_are_drawn_and_addresses_take_turns(start_server, monkeypatch):
    server, jobs = await start_server(**BEHIND_A_PROXY), Jobs(monkeypatch, draw)
    (ada,) = await race(server, 1)
    jobs.may_run.clear()
    async with socket_at(server, 1) as one, socket_at(server, 1) as two, socket_at(server, 2) as other:
        for socket in (one, two) * 3:
            await send(socket, "qr", text=LONG)
        await eventually(lambda: jobs.begun)
        await send(other, "qr", text=LONG.upper())
        assert (await ada.move("draw"))["seq"] == 1
        assert (await server.get("/api/qr?text=http://a.example/r/CCCCCC", at(2))).status == 200
        jobs.may_run.set()
        assert (await receive(other))["svg"] == draw(LONG.upper()).decode()
    assert jobs.begun[:2] == [(LONG,), (LONG.upper(),)]


async def test_a_long_text_is_charged_for_before_it_is_drawn(start_server, monkeypatch):
    server, jobs = await start_server(requests_per_minute=10, **BEHIND_A_PROXY), Jobs(monkeypatch, draw)
    jobs.may_run.clear()
    async with socket_at(server, 1) as first, socket_at(server, 1) as second:
        drawing = asyncio.create_task(ask(first, "qr", text=LONG))
        await eventually(lambda: jobs.begun)
        assert (await ask(second, "qr", text=LONG))["code"] == "rate_limited"
        assert (await server.get(f"/api/qr?text={LONG}", at(1))).status == 429
        jobs.may_run.set()
        assert (await drawing)["type"] == "qr"
    assert len(jobs.begun) == 1
