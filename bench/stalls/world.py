"""The data behind the scenarios. Most of it is as large as the product allows."""

import asyncio
import contextlib
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice

from bench.server.dialects import ImpatienceDialect
from bench.server.games import VARIANT, aged, from_the_deal
from bench.server.load import seated
from bench.stalls.sockets import Socket
from impatience.app.stores import Stores
from impatience.daily.model.calendar import day_at
from impatience.daily.model.scores import Result
from impatience.engine import VARIANTS
from impatience.leagues.model import SEASON_PREFIX
from impatience.leagues.service import MAX_LEAGUES
from impatience.leagues.store import MAX_MEMBERS, TOURNAMENTS_LISTED
from impatience.players import mentions
from impatience.players.model import Player
from impatience.progress.model import Line
from impatience.progress.store import RIVALS_KEPT
from impatience.protocol import requests
from impatience.protocol.codes import (
    LEAGUE_CODE_LENGTH,
    RESERVED_CODE_LENGTH,
    TOURNAMENT_CODE_LENGTH,
    new_code,
    new_id,
)
from impatience.protocol.competitions import Season
from impatience.protocol.documents import RaceResult, RatingChange
from impatience.ratings.model import Skill
from impatience.rooms.model.fold import CHAT_KEPT
from impatience.rooms.model.state import MAX_SEATS
from impatience.runtime.config import Config
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.rehearsal import rehearse
from impatience.seasons.model import daily_entry, points_entry
from impatience.seasons.service import MOST_SEASONS
from impatience.tournaments.model import commands, schedule
from impatience.tournaments.model.planning import plan
from impatience.tournaments.model.state import MOST_ENTRANTS, Score, Tournament

ROUNDS, DAYS = 12, 400
RACES, RATED_RACES = 10_000, 1000
"""Fewer than a player can have. They are read by the page, so more would add only to the time to set up."""
LONG_LINE = "ᚠ" * requests.MAX_CHAT


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    token: str


@dataclass(frozen=True, slots=True)
class Marathon:
    """A full room of the largest game, whose runs are all very long and have yet to end."""

    code: str
    race: str
    racers: list[Person]


@dataclass(frozen=True, slots=True)
class World:
    veteran: Person
    """They have the longest history, own the clubs and organise the tournaments."""
    people: list[Person]
    """The entrants of every tournament. The first of them fill the clubs."""
    strangers: list[Person]
    """Banned from the club."""
    applicants: list[Person]
    club: str
    season: str
    open_cups: list[str]
    finished_cup: str
    paused_cup: str
    """Between its last two rounds, for a day."""
    last_round_cup: str
    """Its last round opens when it is resumed."""
    weekly_cup: str
    marathon: Marathon


async def build(config: Config, redis_url: str, port: int, actions: int) -> World:
    """`port` is that of a node with no limits, in which rooms are played."""
    async with contextlib.aclosing(await Database.open(redis_url, config.key_prefix, rehearse)) as database:
        builder = _Builder(Stores(config, database))
        return await builder.world(port, asyncio.create_task(_marathon(port, actions)))


async def _marathon(port: int, actions: int) -> Marathon:
    async with seated(ImpatienceDialect(MAX_SEATS), port, [aged(0, actions)]) as field:
        seats = [racer.seat for racer in field.racers]
    return Marathon(seats[0].code, seats[0].race, [Person(seat.player, seat.token) for seat in seats])


async def _each(work: Iterable[Awaitable[object]]) -> None:
    remaining = iter(work)
    while some := list(islice(remaining, 24)):
        await asyncio.gather(*some)


class _Builder:
    def __init__(self, stores: Stores) -> None:
        self._stores, self._now = stores, stores.database.clock.now()
        self._days = [day_at(self._now) - timedelta(days=ago) for ago in range(DAYS)]

    async def world(self, port: int, marathon: Awaitable[Marathon]) -> World:
        await self._stock_deals()
        (veteran,), people = await self._people(1), await self._people(MOST_ENTRANTS)
        strangers, applicants = await self._people(256), await self._people(MAX_MEMBERS)
        members = [veteran, *people[: MAX_MEMBERS - 1]]
        club, *_ = [await self._club(members) for _ in range(MAX_LEAGUES)]
        await self._stores.leagues.set(club, "approval", "1")
        await self._stores.leagues.leave(club, members[-1].id)  # So that there is a place to admit people to.
        await _each(self._stores.leagues.leave(club, each.id, banned=True) for each in strangers)
        await _each(self._stores.leagues.join(club, each.id) for each in applicants)
        await self._rankings([veteran, *people])
        await self._history(veteran.id, people)
        await self._rooms_of(veteran, port)

        async def cup(played: int = 0, **settings: object) -> str:
            return await self._cup(veteran.id, club, people, played, settings)

        return World(
            veteran,
            people,
            strangers,
            applicants,
            club,
            season=await self._seasons(club, members),
            open_cups=[await cup() for _ in range(TOURNAMENTS_LISTED - 4)],
            finished_cup=await cup(ROUNDS + 1, final=MAX_SEATS),
            paused_cup=await cup(ROUNDS - 1, interval=86_400),
            last_round_cup=await cup(ROUNDS - 1),
            weekly_cup=await cup(weekly=True, zone="Europe/Paris", starts_at=self._now + 86_400_000),
            marathon=await marathon,
        )

    async def _stock_deals(self) -> None:
        """So that no search for a deal runs beside the scenarios."""
        seed = from_the_deal().seed
        for variant in VARIANTS:
            await self._stores.deals.add(f"{variant}:contest", [new_id() for _ in range(500)], 500)
            for ahead in range(3):
                await self._stores.leaderboards.choose_seed(variant, self._days[0] + timedelta(ahead), seed)

    async def _people(self, count: int) -> list[Person]:
        players = [Player(who := new_id(), 2 * who) for _ in range(count)]
        return [Person(player.id, await self._stores.players.create(player)) for player in players]

    async def _club(self, members: list[Person]) -> str:
        code, leagues = new_code(LEAGUE_CODE_LENGTH), self._stores.leagues
        await leagues.join(code, members[0].id, "The club")
        await leagues.add_membership(members[0].id, code, MAX_LEAGUES)
        await _each(leagues.join(code, member.id) for member in members[1:])
        return code

    async def _seasons(self, club: str, members: list[Person]) -> str:
        """Each member has played every daily, and a thousand races. There is room for one more season."""
        for _ in range(MOST_SEASONS - 1):
            season = Season(
                id=new_id(),
                name="All time",
                first=self._days[-1],
                last=self._days[0],
                zone="UTC",
                counts=["races", "tournaments", "dailies"],
            )
            await self._stores.leagues.set(club, SEASON_PREFIX + season.id, season.model_dump_json())
        for place, member in enumerate(members):
            entries = [daily_entry(game, day, _score(place)) for day in self._days for game in VARIANTS]
            entries += [points_entry("races", self._now, place)] * 1000
            key = self._stores.leagues.key(club, "points")
            await self._stores.database.command("HSET", key, member.id, " ".join(entries))
        return season.id

    async def _rankings(self, people: list[Person]) -> None:
        stores = self._stores
        await _each(
            stores.leaderboards.enter(VARIANT, self._days[0], each.id, new_id(), _score(place))
            for place, each in enumerate(people)
        )
        await _each(stores.ladders.put(VARIANT, each.id, Skill(races=1)) for each in people)

    async def _history(self, player: str, people: list[Person]) -> None:
        stores, rivals = self._stores, [each.id for each in people]

        def count(number: int) -> Awaitable[int]:
            met = {new_id(): 2} if number < RIVALS_KEPT - len(rivals) else {}
            met |= dict.fromkeys(rivals, 2) if number < 2 else {}
            line = Line.of(self._result(number), "medium", began=True)
            return stores.progress.add(player, line, {player: 1} | met)

        await _each(map(count, range(RACES)))
        await _each(stores.history.record(player, self._result(number)) for number in range(64))
        await _each(stores.attempts.record(player, day, self._result(0, day)) for day in self._days)
        await _each(
            stores.leaderboards.enter(game, day, player, new_id(), _score(0))
            for day in self._days
            for game in VARIANTS
        )
        for races in range(1, RATED_RACES + 1):
            change = RatingChange(
                race=new_id(),
                at=self._now,
                place=1,
                racers=2,
                before=1500,
                rating=1500,
                races=races,
                provisional=False,
            )
            await stores.ratings.move(player, VARIANT, Skill(races=races), change)

    def _result(self, number: int, daily: date | None = None) -> RaceResult:
        return RaceResult(
            race=f"{number:016x}",
            variant=VARIANT,
            kind="known",
            daily=daily,
            started_at=self._now - 60_000 * number,
            status="won",
            place=1,
            racers=2,
            home=208,
            time_ms=900_000 + number,
            left_off=None,
        )

    async def _rooms_of(self, player: Person, port: int) -> None:
        """As many rooms as a record remembers, whose chat is full of their lines."""

        async def fill_a_room() -> None:
            with contextlib.closing(await Socket.open(port)) as socket:
                await socket.ask("hello", protocol=1, token=player.token)
                await socket.ask("create", variant=VARIANT, grade="any")
                await asyncio.gather(*(socket.ask("chat", text=LONG_LINE) for _ in range(CHAT_KEPT)))

        await _each(fill_a_room() for _ in range(mentions.KEPT))

    async def _cup(
        self, organiser: str, club: str, people: list[Person], played: int, settings: dict[str, object]
    ) -> str:
        asked = {"name": "The cup", "variant": VARIANT, "rounds": ROUNDS, "grade": "any", "countdown": 0}
        request = requests.CreateTournament.model_validate(
            {"type": "create_tournament", "interval": 0} | asked | settings
        )
        codes = [new_code(TOURNAMENT_CODE_LENGTH) for _ in range(2)]
        cup = plan(request, organiser, club, self._now, codes)
        cup = replace(cup, entrants={each.id: "in" for each in people})
        if played:
            cup = commands.start(cup, self._now)
            for number in range(1, played + 1):
                cup = self._after_round(cup, number)
            cup = replace(cup, paused=not cup.ending, is_wrapped_up=bool(cup.ending))
        await self._stores.tournaments.create(cup)
        await self._stores.leagues.list_tournament(club, cup.code)
        await self._stores.tournament_mentions.note(organiser, cup.code)
        return cup.code

    def _after_round(self, cup: Tournament, number: int) -> Tournament:
        cup = schedule.open_round(
            replace(cup, next_round_at=self._now),
            number,
            new_id(),
            self._now,
            lambda: (new_code(RESERVED_CODE_LENGTH), new_id()),
        )
        players = [player for room in cup.rounds[-1].rooms for player in room.players]
        scores = tuple(
            Score(player, place, len(players) - place, 208, 900_000 + place, "won")
            for place, player in enumerate(players, 1)
        )
        return schedule.settle_round(schedule.score_round(cup, number, scores, {}), number, self._now)


def _score(place: int) -> int:
    return Result(52, 900_000 + place).score
