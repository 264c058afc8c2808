"""One conversation, held with a release's server and with today's, whose answers must keep all of its."""

import asyncio
import re

from tests.released.compatibility import assert_keeps
from tests.released.transcript import Transcript, face_down
from tests.released.wire import columns, phase, serving
from tests.support.races import WIN, eventually
from tests.support.released import TODAY

GAME = "big-forty"
NOBODY = "0" * 16
BAD_FRAMES = (
    "{",
    "[]",
    "{}",
    b"binary",
    '{"type": "shuffle"}',
    '{"type": "join"}',
    '{"type": "join", "code": 7}',
    '{"type": "hello", "protocol": 1}',
    '{"type": "ping", "deep": [[[[[[[[[[]]]]]]]]]]}',
    '{"type": "create", "variant": "big-forty", "undo": "always"}',
    '{"type": "create", "variant": "big-forty", "time_limit": 0}',
    '{"type": "create", "variant": "big-forty", "solo": true, "listed": true}',
    '{"type": "move", "race": "r", "seq": 0, "moves": ["draw"]}',
    '{"type": "move", "race": "r", "seq": 1, "moves": []}',
    '{"type": "move", "race": "r", "seq": 1, "moves": ["draw"]}',
    '{"type": "sync"}',
    '{"type": "leave"}',
    '{"type": "join", "code": "AAAAAA"}',
    '{"type": "watch", "code": "?"}',
    '{"type": "join_league", "code": "AAAAAAAAAA"}',
    '{"type": "identify", "token": "nobody"}',
    '{"type": "review", "race": "0000000000000000"}',
)
PLAIN_PATHS = (
    *(
        "/",
        "/daily",
        "/daily/",
        "/me",
        "/r/K7M2QX",
        "/r/K7M2QX/",
        "/r/K7M2QX.",
        "/w/C4TW9HRC",
        "/no/such/page",
    ),
    *("/static/icon.svg", "/static/absent.js", "/absent.txt", "/healthz", "/healthz/"),
    *("/api/variants", "/api/variants/", "/api/rooms", "/api/absent", "/api/qr?text=hello", "/api/qr"),
    *(f"/api/races/{NOBODY}", "/api/races/x", "/api/leagues/AAAAAAAAAA", f"/api/leagues/AAAAAAAAAA/{GAME}"),
    *(f"/api/daily/{GAME}/{period}" for period in ("2999-01-01", "2020-02-30", "soon")),
    *(f"/api/daily/{GAME}?{query}" for query in ("limit=101", "limit=ten", "offset=-1")),
)


async def test_todays_answers_hold_all_that_the_released_ones_do(
    release, shared_redis, key_prefix, tmp_path, within_one_day
):
    async def hold(name, version):
        settings = {"redis_url": shared_redis.url, "key_prefix": f"{key_prefix}-{name}", "review_seconds": 1}
        async with serving(version, tmp_path / f"{name}.log", **settings) as node:
            return await Conversation(node).hold()

    async with asyncio.TaskGroup() as both:
        released, today = both.create_task(hold("released", release)), both.create_task(hold("today", TODAY))
    assert_keeps(released.result(), today.result())


async def test_an_outage_of_redis_is_told_in_the_same_words(release, own_redis, tmp_path):
    async with (
        serving(release, tmp_path / "released.log", redis_url=own_redis.url) as old,
        serving(TODAY, tmp_path / "today.log", redis_url=own_redis.url) as new,
    ):
        witnesses = [(node, await node.guest(), Transcript()) for node in (old, new)]
        own_redis.kill()
        for node, guest, transcript in witnesses:
            transcript.note("gone", await guest.take("service"))
            transcript.note("refused", await guest.ask("create", "error", variant=GAME))
            for path in ("/healthz", f"/api/races/{NOBODY}"):
                transcript.note_response(path, await node.request(path))
        own_redis.start()
        for _, guest, transcript in witnesses:
            transcript.note("back", await guest.take("service"))
    released, today = (transcript.normalised() for _, _, transcript in witnesses)
    assert (released["refused"]["code"], released["back"]["available"]) == ("unavailable", True)
    assert_keeps(released, today)


class Conversation:
    def __init__(self, node):
        self.node, self.transcript = node, Transcript()
        self.note, self.alias = self.transcript.note, self.transcript.alias

    async def hold(self):
        await self.plain_http()
        await self.greetings()
        await self.lobby()
        await self.race()
        await self.results()
        await self.solo()
        await self.daily_and_league()
        await self.farewells()
        return self.transcript.normalised()

    async def ask(self, title, socket, kind, answer, **fields):
        return self.note(title, await socket.ask(kind, answer, **fields))

    async def refused(self, title, socket, kind, **fields):
        await self.ask(title, socket, kind, "error", **fields)

    async def get(self, path, when="", headers=None, method="GET"):
        response = await self.node.request(path, headers, method)
        return self.transcript.note_response(f"{method} {path} {when}".strip(), response)

    async def plain_http(self):
        for path in PLAIN_PATHS:
            await self.get(path)
        for path in ("/", "/static/icon.svg", "/api/variants", "/api/absent", "/healthz"):
            await self.get(path, method="HEAD")
            await self.get(path, method="DELETE")
        await self.get("/api/variants", method="POST")
        for path in ("/", "/static/icon.svg", "/api/variants"):
            etag = (await self.get(path, "gzipped", {"Accept-Encoding": "gzip"})).headers["ETag"]
            await self.get(path, "unchanged", {"Accept-Encoding": "gzip", "If-None-Match": etag})
            await self.get(path, "changed", {"If-None-Match": 'W/"other"'})
        # Its message lists the games, and more may come.
        unknown = await self.node.request("/api/daily/snap")
        self.note("an unknown game's board", [unknown.status, unknown.json["code"]])

    async def greetings(self):
        stranger = await self.node.socket()
        await self.refused("before hello", stranger, "ping")
        await self.refused("an unknown protocol", stranger, "hello", protocol=0)
        self.ada, self.bo, self.cy = guests = [await self.node.guest(name) for name in ("Ada", "Bo", "Cy")]
        for guest in guests:
            name = guest.welcome["name"]
            self.alias(**{name: guest.player, f"{name}'s token": guest.token})
        self.note("hello", self.ada.welcome)
        self.note("hello again", (await self.node.guest("Other", self.ada.token)).welcome)
        await self.ask("ping", self.ada, "ping", "pong")
        await self.ask("rename", self.cy, "rename", "renamed", name="  Cy   ♠ " + "y" * 40)
        await self.ask("identify", self.bo, "identify", "identified", token=self.ada.token)
        await self.ask("qr", self.bo, "qr", "qr", text="hello")
        await self.ask("an empty profile", self.bo, "profile", "profile")
        for frame in BAD_FRAMES:
            await self.bo.connection.send(frame)
            self.note(f"sending {frame!r}", await self.bo.take("error"))

    async def lobby(self):
        ada, bo = self.ada, self.bo
        settings = {"variant": GAME, "seed": WIN["seed"], "undo": "FREE", "countdown": 0, "listed": True}
        room = await self.ask("create", ada, "create", "room", **settings)
        self.code, self.watch_code, self.race_id = room["code"], room["watch_code"], room["race"]
        self.alias(code=self.code, watch_code=self.watch_code, race=self.race_id)
        await self.ask("join by link", bo, "join", "room", code=f"http://cards.example/r/{self.code.lower()}")
        await ada.take("roster", lambda roster: columns(roster["players"], "connected") == [(True,), (True,)])

        async def both_are_listed():
            return columns((await self.node.document("/api/rooms"))["rooms"], "players") == [(2,)]

        await eventually(both_are_listed)
        await self.get("/api/rooms", "with a lobby")
        await self.refused("a guest starts", bo, "start")
        await self.refused("a guest configures", bo, "configure", locked=True)
        await self.refused("the host removes herself", ada, "remove", player=ada.player)
        await self.refused("the host promotes nobody", ada, "promote", player=NOBODY)
        await self.refused("a move in the lobby", ada, "move", race=self.race_id, seq=1, moves=["draw"])
        await ada.send("configure", locked=True, spectators="live")
        self.note("configure", await bo.take("room", lambda room: room["settings"]["locked"]))
        await self.refused("join a locked room", self.cy, "join", code=self.code)
        await ada.send("configure", locked=False)
        await bo.send("chat", text=" <i>Hello</i> ")
        self.note("chat", await ada.take("chat"))
        await bo.send("ready")
        self.note("ready", await ada.take("roster", lambda roster: roster["players"][1]["status"] == "ready"))

    async def race(self):
        ada, bo, cy, race = self.ada, self.bo, self.cy, self.race_id
        await ada.send("start")
        self.note("start", await phase("running", race, ada, bo))
        await self.refused("join too late", cy, "join", code=self.code)
        await self.refused("watch while racing", bo, "watch", code=self.code)
        await self.get(f"/api/races/{race}", "while it runs")

        self.note("a draw", await bo.play(race, ["draw"]))
        self.note("the draw again", await bo.play(race, ["draw"]))
        self.note("progress", await ada.take("progress", seq=1))
        for title, seq, moves in (
            ("another action under its seq", 1, ["w>f"]),
            ("a gap", 3, ["draw"]),
            ("an illegal move", 2, ["t0>t1"]),
            ("a misspelt move", 2, ["up"]),
            ("a draw in company", 2, ["draw", "draw"]),
        ):
            await self.refused(title, bo, "move", race=race, seq=seq, moves=moves)
        await self.refused("another race's move", bo, "move", race=NOBODY, seq=2, moves=["draw"])
        self.note("undo and restart", await bo.play(race, ["undo", "draw", "restart"], after=1))
        self.note("their boards", [await bo.take("board"), await bo.take("board")])
        await self.ask("sync", bo, "sync", "room")
        await self.refused("a hint in a race", bo, "hint", race=race)
        await self.refused("an early rematch", bo, "rematch", race=race)
        await self.refused("calling time early", ada, "call_time", race=race)
        await self.refused("changing the rules in play", ada, "configure", undo="none")

        # Spectators are counted a moment after they come.
        self.note("watch", await cy.ask("watch", "room", code=self.watch_code) | {"watchers": "<count>"})
        await self.refused("a spectator moves", cy, "move", race=race, seq=1, moves=["draw"])
        await ada.take("roster", watchers=1)
        self.note("all but a win", await ada.play(race, WIN["moves"][:-1]))
        last = len(WIN["moves"]) - 1
        self.note("a spectator's board", await cy.take("board", lambda news: news["board"]["seq"] == last))
        self.note("the win", await ada.play(race, WIN["moves"][-1:], after=last))
        await self.refused("a move after it", ada, "move", race=race, seq=last + 2, moves=["draw"])
        await ada.send("call_time", race=race)
        self.note("call time", await bo.take("roster", time_called=True))
        await bo.send("finish", race=race)
        self.note("finish", await phase("finished", race, ada, bo, cy))

    async def results(self):
        ada, bo, race = self.ada, self.bo, self.race_id
        await self.get(f"/api/races/{race}")
        await self.get(f"/api/races/{race}/", headers={"Accept-Encoding": "gzip"})
        self.note("a record by its id in capitals", await self.node.document(f"/api/races/{race.upper()}"))
        await self.ask("review", bo, "review", "review", race=race, player=ada.player)
        await self.refused("a review of nobody", bo, "review", race=race, player=NOBODY)
        self.note("a history", await ada.profile_with(races=1))
        await self.refused("a guest asks for the same deal", bo, "rematch", race=race, same=True)
        await self.ask("rematch", ada, "rematch", "room", race=race, same=True)
        self.note("an ack from the race before", await bo.play(race, ["draw"]))
        await ada.send("add_bot", level="sharp")
        self.note("add a bot", await bo.take("roster", lambda roster: len(roster["players"]) == 3))
        await ada.send("remove", player=bo.player)
        self.note("remove", await bo.take("left"))
        await self.refused("join after removal", bo, "join", code=self.code)
        await self.ask("a spectator leaves", self.cy, "leave", "left")
        await self.ask("leave", ada, "leave", "left")

    async def solo(self):
        bo, ghost = self.bo, {"race": self.race_id, "player": self.ada.player}
        room = await self.ask("a ghost race", bo, "create", "room", variant=GAME, ghost=ghost)
        self.alias(ghost_code=room["code"], ghost_watch_code=room["watch_code"])
        await self.refused("join a solo game", self.cy, "join", code=room["code"])
        await self.refused("a bot in a solo game", bo, "add_bot", level="casual")

    async def daily_and_league(self):
        ada, bo = self.ada, self.bo
        league = (await self.ask("create a league", ada, "create_league", "league", name="Office"))["code"]
        await self.ask("join it", bo, "join_league", "league", code=f"http://cards.example/l/{league}")
        await self.refused("a member removes the owner", bo, "leave_league", code=league, player=ada.player)

        room = await ada.ask("daily", "room", variant=GAME)
        race, day = room["race"], room["daily"]
        self.alias(league=league, attempt=room["code"], attempt_watch_code=room["watch_code"])
        self.alias(daily_commitment=room["commitment"], daily_race=race)
        self.note("daily", face_down(room))
        await ada.play(race, ["draw"])
        await self.refused("undo a draw under safe undo", ada, "undo", race=race, seq=2)
        await self.refused("watch a daily", bo, "watch", code=room["watch_code"])
        await ada.send("finish", race=race)
        self.note("finish the daily", face_down(await phase("finished", race, ada)))
        await self.refused("a second attempt", ada, "rematch", race=race)
        self.note("a streak", await ada.profile_with(races=2))

        await self.get(f"/api/races/{race}", "before the day has closed")
        await self.get(f"/api/leagues/{league}")
        for board in (f"/api/daily/{GAME}", f"/api/leagues/{league}/{GAME}"):
            for rest in ("", "/", f"/{day}?player={ada.player}", f"/{day[:7]}", "?offset=1&limit=1&other=x"):
                await self.get(board + rest)
        etag = (await self.node.request(f"/api/daily/{GAME}")).headers["ETag"]
        await self.get(f"/api/daily/{GAME}", "unchanged", {"If-None-Match": etag})
        await self.ask("leave the league", bo, "leave_league", "left_league", code=league)

    async def farewells(self):
        metrics = (await self.node.request("/metrics")).body.decode()
        self.note("metrics", dict(re.findall(r"^# TYPE (impatience_\w+) (\w+)", metrics, re.MULTILINE)))

        phone = await self.node.guest(token=self.ada.token)
        await phone.ask("daily", "room", variant=GAME)
        self.note("another connection takes the seat", await self.ada.close_code())
        await self.ask("forget", phone, "forget", "forgotten")
        self.note("the close after forget", await phone.close_code())
        await self.get(f"/api/races/{self.race_id}", "after forget")
        await self.cy.send("chat", text="x" * 20_000)
        self.note("too large a frame", await self.cy.close_code())
        await self.node.process.stop()
        self.note("the server stops", await self.bo.close_code())
