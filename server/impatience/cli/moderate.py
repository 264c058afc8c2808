"""The operator's say over what the site shows. It works whether or not the server is running."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from impatience.cli.common import JsonFlag, fail, say
from impatience.cli.hosting import DataDir, RedisUrl, load_config, with_database
from impatience.engine import NotationError, get_variant

if TYPE_CHECKING:
    from impatience.app.stores import Stores
    from impatience.runtime.storage.database import Database

app = typer.Typer(
    help="Remove an entry or a name, let a player back in, or close a club or a tournament.",
    no_args_is_help=True,
)

VariantName = Annotated[str, typer.Argument(help="The game, such as big-forty.")]
LinkOrCode = Annotated[str, typer.Argument(help="Its code, or its link.")]
PlayerId = Annotated[str, typer.Argument(help="The player's id, as `moderate board` lists it.")]


@app.command()
def board(
    variant: VariantName,
    date: Annotated[str | None, typer.Option(help="A UTC day or a month.", show_default="today")] = None,
    offset: Annotated[int, typer.Option(min=0, max=10**9, help="Entries to skip.")] = 0,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="Entries to list.")] = 100,
    json: JsonFlag = False,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """List a leaderboard, with each player's id."""
    from impatience.daily.leaderboards import LeaderboardQuery, Leaderboards
    from impatience.daily.store.leaderboards import Window

    async def work(stores: "Stores") -> str:
        leaderboards = Leaderboards(stores.leaderboards, stores.players, stores.database.clock)
        page = await leaderboards.read(LeaderboardQuery(variant, date, Window(offset, limit)))
        lines = [
            f"{row.place:>6}  {row.player}  {row.home:>4} home  {row.time_ms / 1000:>8.1f} s  {row.name}"
            for row in page.entries
        ]
        heading = f"{page.variant}, {page.date}: {len(lines)} of {page.total} entries"
        return page.model_dump_json(ensure_ascii=True) if json else "\n".join([heading, *lines])

    _run(work, redis_url, data_dir)


@app.command()
def remove_entry(
    variant: VariantName,
    player: PlayerId,
    date: Annotated[str | None, typer.Option(help="The entry's UTC day.", show_default="today")] = None,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Take an entry off its day's board, its month's and every league's. The attempt stays used."""
    from impatience.daily.model.calendar import Month, parse_period

    async def work(stores: "Stores") -> str:
        game, day = get_variant(variant).id, parse_period(date, stores.database.clock.now())
        if isinstance(day, Month):
            fail("an entry belongs to a day. Write it as 2027-01-31.", 2)
        if not await stores.leaderboards.remove(game, day, who):
            fail(f"{who} has no entry for {game} on {day}.")
        await stores.points.strike_daily(who, game, day)
        return f"Removed the entry of {who} for {game} on {day}."

    who = _player_id(player)
    _run(work, redis_url, data_dir)


@app.command()
def remove_name(
    player: PlayerId,
    lock_days: Annotated[
        int, typer.Option(min=0, max=3650, help="Days until the player may choose a name again.")
    ] = 30,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Replace a player's name with a generated one, on every board and in every race record."""
    from impatience.players.model import generated_name
    from impatience.runtime.config import DAY

    async def work(stores: "Stores") -> str:
        name = generated_name(who)
        if not await stores.players.impose_name(who, name, lock_days * DAY):
            fail(f"there is no player {who}.")
        return f"{who} is now called {name}."

    who = _player_id(player)
    _run(work, redis_url, data_dir)


@app.command()
def sign_in_link(
    player: PlayerId,
    hours: Annotated[int, typer.Option(min=1, max=720, help="How long the link lasts.")] = 24,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
) -> None:
    """Print a link that signs one device in as a player who has lost every other way back."""
    from impatience.gateway.addresses import local_url, shareable_url

    async def work(stores: "Stores") -> str:
        if not await stores.players.exists(who):
            fail(f"there is no player {who}.")
        secret = await stores.links.issue_for_operator(who, 3600 * hours)
        name = (await stores.players.visit(who)).name  # So that the player does not expire before the link.
        return f"This signs one device in as {name}, within {hours} h:\n{site}/link#{secret}"

    who, config = _player_id(player), load_config(redis_url=redis_url, data_dir=data_dir)
    site = shareable_url(config, config.port) or config.public_url or local_url(config.host, config.port)
    _run(work, redis_url, data_dir)


@app.command()
def close_tournament(code: LinkOrCode, redis_url: RedisUrl = None, data_dir: DataDir = None) -> None:
    """End a tournament, and take its page down."""

    async def work(stores: "Stores") -> str:
        return f"Closed the tournament {await _close_tournament(stores, _code(code))}."

    _run(work, redis_url, data_dir)


@app.command()
def close_club(code: LinkOrCode, redis_url: RedisUrl = None, data_dir: DataDir = None) -> None:
    """Delete a club with its seasons, and close its room and its tournaments."""

    async def work(stores: "Stores") -> str:
        clubs = await stores.leagues.find([_code(code)])
        if not clubs:
            fail("there is no club with that code.")
        for tournament in await stores.tournaments.summaries(await stores.leagues.tournaments(clubs[0].code)):
            await _close_tournament(stores, tournament.code)
        await stores.leagues.close(clubs[0].code)
        return f"Closed the club {clubs[0].name}."

    _run(work, redis_url, data_dir)


async def _close_tournament(stores: "Stores", code: str) -> str:
    """Returns its name."""
    from impatience.tournaments.model import commands

    await stores.tournaments.mark_due(code)
    return (await stores.tournaments.change(code, commands.close)).name


def _code(text: str) -> str:
    from impatience.protocol.codes import parse_code

    return parse_code(text) or fail("that is not a code, or a link with one.", 2)


def _player_id(text: str) -> str:
    from impatience.protocol.codes import is_id

    if not is_id(player := text.strip().lower()):
        fail("a player's id is 16 hexadecimal digits. `impatience moderate board` lists them.", 2)
    return player


def _run(work: Callable[["Stores"], Awaitable[str]], redis_url: str | None, data_dir: Path | None) -> None:
    from impatience.app.stores import Stores
    from impatience.protocol.refusals import RefusedError

    config = load_config(redis_url=redis_url, data_dir=data_dir)

    async def on_store(database: "Database") -> str:
        return await work(Stores(config, database))

    try:
        say(with_database(config, on_store))
    except (NotationError, RefusedError) as error:
        fail(str(error), 2)
