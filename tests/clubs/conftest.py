from types import SimpleNamespace

import pytest

from tests.support.ratings import deal_the_known_win
from tests.support.tournaments import people


@pytest.fixture(autouse=True)
def known_win(monkeypatch):
    deal_the_known_win(monkeypatch)


@pytest.fixture
def server(daily_server):
    return daily_server


@pytest.fixture
async def club(server):
    """Ada owns it, and Bo and Cy are members. Di is not."""
    ada, bo, cy, di = await people(server, 4)
    code = (await ada.request("create_league", name="Knaves"))["code"]
    for member in (bo, cy):
        await member.request("join_league", code=code)

    async def page():
        return (await server.get(f"/api/clubs/{code}")).json

    async def ask(client, kind, target=None, **fields):
        return await client.request(kind, code=code, **fields | ({"player": target.player} if target else {}))

    return SimpleNamespace(code=code, ada=ada, bo=bo, cy=cy, di=di, page=page, ask=ask)
