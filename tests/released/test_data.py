"""Today's server opens a release's data folder, and its backup. They are written afresh, as data expires."""

import gzip
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from tests.released.compatibility import assert_keeps
from tests.released.wire import columns, phase, serving, start_race
from tests.support.command import impatience
from tests.support.races import WIN
from tests.support.released import TODAY

GAME = "big-forty"
DITHERING = ["draw", "undo"] * 260
"""Enough actions for the room to be saved as a snapshot."""
OPENING, ENDING = WIN["moves"][:20], WIN["moves"][20:]


@dataclass
class Site:
    """What the release left behind, and what it said about it."""

    folder: Path
    backup: Path
    tokens: dict = field(default_factory=dict)
    room_code: str = ""
    routes: list = field(default_factory=list)
    seen: dict = field(default_factory=dict)


@pytest.fixture(scope="module")
async def site(release, tmp_path_factory, within_one_day):
    """Ada and Bo have a race behind them and one in play. Cy has finished the daily, and Di is in it."""
    scratch = tmp_path_factory.mktemp("site")
    site = Site(scratch / "data", scratch / "backup.jsonl.gz")
    # With so little of the log kept, the race cannot be rebuilt unless its snapshot is understood.
    async with serving(release, scratch / "log", "--data-dir", site.folder, log_keep=16) as node:
        ada, bo, cy, di = guests = [await node.guest(name) for name in ("Ada", "Bo", "Cy", "Di")]
        site.tokens = {guest.welcome["name"]: guest.token for guest in guests}

        league = (await cy.ask("create_league", "league", name="Office"))["code"]
        await di.ask("join_league", "league", code=league)
        finished_daily = await cy.ask("daily", "room", variant=GAME)
        await cy.send("finish", race=finished_daily["race"])
        await di.play((await di.ask("daily", "room", variant=GAME))["race"], ["draw"])

        first = await start_race(ada, bo, seed=WIN["seed"], undo="free")
        await ada.send("finish", race=first["race"])
        await bo.play(first["race"], WIN["moves"])
        await phase("finished", first["race"], ada, bo)
        await ada.send("rematch", race=first["race"], same=True)
        await ada.send("start")
        race = (await ada.take("room", phase="running", round=2))["race"]
        await bo.send("chat", text="Before the snapshot")
        await bo.play(race, ["draw"])
        await ada.play(race, DITHERING + OPENING)
        await bo.send("chat", text="After it ♠")
        await ada.take("chat", text="After it ♠")

        site.room_code = first["code"]
        month = finished_daily["daily"][:7]
        site.routes = [
            f"/api/races/{first['race']}",
            f"/api/daily/{GAME}?player={cy.player}",
            f"/api/daily/{GAME}/{month}",
            f"/api/leagues/{league}",
            f"/api/leagues/{league}/{GAME}",
        ]
        for guest in (ada, bo, cy):
            await guest.profile_with(races=1)
        _, site.seen = await look_around(node, site)
        release.run("-m", "impatience", "backup", site.backup, "--data-dir", site.folder)
    assert b"snapshot" in gzip.decompress(site.backup.read_bytes())
    return site


async def test_todays_server_carries_on_in_a_released_data_folder(site, tmp_path):
    await carry_on(site, site.folder, tmp_path / "log")


async def test_todays_server_carries_on_from_a_released_backup(site, tmp_path):
    restored = await impatience("restore", site.backup, "--data-dir", tmp_path / "data")
    assert restored.returncode == 0, restored.stderr
    await carry_on(site, tmp_path / "data", tmp_path / "log")


async def carry_on(site, folder, log_file):
    async with serving(TODAY, log_file, "--data-dir", folder) as node:
        (ada, bo, _, di), seen = await look_around(node, site)
        assert_keeps(site.seen, seen)
        await play_the_race_out(node, seen["Ada"]["room"]["race"], ada, bo)
        await play_the_daily_out(node, site, seen["Di"]["room"]["race"], di)


async def look_around(node, site):
    """Bring everyone back by their token. Returns their sockets, and all that they and the routes show."""
    sockets, seen = [], {route: await node.document(route) for route in site.routes}
    for name, token in site.tokens.items():
        sockets.append(socket := await node.guest(token=token))
        if name in ("Ada", "Bo"):
            room = await socket.ask("join", "room", code=site.room_code)
        else:
            room = await socket.ask("daily", "room", variant=GAME)
        del room["now"]
        for racer in room["players"]:
            del racer["connected"]
        profile = await socket.ask("profile", "profile")
        seen[name] = {
            "player": socket.player,
            "name": socket.welcome["name"],
            "room": room,
            "profile": profile,
        }
    return sockets, seen


async def play_the_race_out(node, race, ada, bo):
    played = len(DITHERING + OPENING)
    await ada.play(race, OPENING[-1:], after=played - 1)  # A repeat of a stored action is still harmless.
    await bo.play(race, ["undo"], after=1)
    await bo.send("finish", race=race)
    await ada.play(race, ENDING, after=played)
    for room in await phase("finished", race, ada, bo):
        assert columns(room["players"], "name", "place", "wins") == [("Ada", 1, 1), ("Bo", 2, 1)]

    runs = {run["name"]: run for run in (await node.document(f"/api/races/{race}"))["players"]}
    assert [action for _, action in runs["Ada"]["timeline"]] == DITHERING + WIN["moves"]
    assert [action for _, action in runs["Bo"]["timeline"]] == ["draw", "undo"]
    profile = await ada.profile_with(races=2)
    assert columns(profile["recent"], "place", "home") == [(1, 52), (2, 0)]


async def play_the_daily_out(node, site, race, di):
    await di.play(race, ["draw"], after=1)
    await di.send("finish", race=race)
    await phase("finished", race, di)
    for route in site.routes:
        if GAME in route:
            assert sorted(columns((await node.document(route))["entries"], "name")) == [("Cy",), ("Di",)]
    profile = await di.profile_with(races=1)
    assert columns(profile["recent"], "race", "kind") == [(race, "daily")]
    assert profile["streak"]["current"] == 1
