"""Redis's own count of the bytes that each thing takes."""

from collections.abc import Iterable
from statistics import mean

from redis import Redis

from bench.storage.site import FOUR_DECKS, Site
from bench.storage.year import DAYS, Originals, build_year

DEALS, MEMBERS, ROUNDS = 4, 32, 5

Figures = dict[str, float]


async def play_originals(site: Site) -> tuple[Figures, Originals]:
    """Play what a year is made of. Only its keys, and those that the whole site shares, are left."""
    races, rooms = [], []
    for deal in range(DEALS):
        figures, room = await _race_of_newcomers(site, FOUR_DECKS, deal)
        races.append(figures)
        rooms.append(room)
    figures = {name: mean(race[name] for race in races) for name in races[0]}

    regulars = await site.players(4)
    for _ in range(DAYS):
        await site.short_race(regulars)
    sizes = await site.sizes()
    originals = Originals(
        records=[_naming(sizes, f"{{race:{room['race']}}}") for room in rooms],
        rooms=[_naming(sizes, f":room:{room['code']}", f"{{watch:{room['watch_code']}}}") for room in rooms],
        players=[_naming(sizes, f"{{player:{regular.player}}}") for regular in regulars],
    )
    figures["A player, after a race a day for a year"] = mean(
        _total(sizes, keys) for keys in originals.players
    )
    site.redis.delete(
        *set(_naming(sizes, "{race:", ":room:", "{watch:", "{player:", ":due")) - originals.keys
    )
    return figures, originals


async def measure(site: Site, races_a_day: int) -> Figures:
    figures, originals = await play_originals(site)
    build_year(site.redis, originals, races_a_day)
    by_keys, in_use = _sum_of_keys(site.redis), site.redis.info("memory")["used_memory"]
    site.redis.flushall()
    year = {
        f"A year of {races_a_day} a day": by_keys,
        "  by used_memory": in_use - site.redis.info("memory")["used_memory"],
    }
    return figures | year


async def measure_the_rest(site: Site) -> Figures:
    race, _ = await _race_of_newcomers(site, "big-forty", 0)
    figures = {"A Big Forty race of four": next(iter(race.values()))}
    people, before = await site.players(MEMBERS), await site.sizes()
    figures["A new player"] = _total(before, _naming(before, f"{{player:{people[0].player}}}"))
    await site.club(people)
    after = await site.sizes()
    figures[f"A club of {MEMBERS}"] = sum(after.values()) - sum(before.values())
    if site.is_today:
        code = await site.tournament(people, ROUNDS)
        after = await site.sizes()
        own = _naming(after, f"{{tournament:{code}}}") + [
            key for key in after if key.endswith(":tournaments")
        ]
        figures[f"A tournament of {MEMBERS} in {ROUNDS} rounds, without its races"] = _total(after, own)
        rivals = await site.players(4)
        for _ in range(DAYS):
            await site.short_race(rivals, rated=True)
        after = await site.sizes()
        figures["A player, after a rated race a day for a year"] = _total(
            after, _naming(after, f"{{player:{rivals[0].player}}}")
        )
    return figures


async def _race_of_newcomers(site: Site, variant: str, deal: int) -> tuple[Figures, dict]:
    racers, before = await site.players(4), await site.sizes()
    room = await site.race(racers, variant, deal)
    growth = {key: size - before.get(key, 0) for key, size in (await site.sizes()).items()}
    parts = {
        "  its record": _total(growth, _naming(growth, "{race:")),
        "  its room's head and log": _total(growth, _naming(growth, ":room:")),
    }
    whole = sum(growth.values())
    rest = {"  histories, progress and the rest": whole - sum(parts.values())}
    return {"A four-deck race of four": whole} | parts | rest, room


def _naming(keys: Iterable[str], *texts: str) -> list[str]:
    return [key for key in keys if any(text in key for text in texts)]


def _total(sizes: dict[str, int], keys: list[str]) -> int:
    return sum(sizes[key] for key in keys)


def _sum_of_keys(redis: Redis) -> int:
    with redis.pipeline(transaction=False) as steps:
        for key in set(redis.scan_iter(count=5000)):
            steps.memory_usage(key, samples=0)
        return sum(filter(None, steps.execute()))
