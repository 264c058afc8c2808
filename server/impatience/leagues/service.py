"""Founding, joining and leaving leagues.

A membership is two writes, on different shards. The player's side comes first and goes last, so that deleting
a player finds every league that lists them.
"""

from impatience.app.stores import Store
from impatience.leagues.store import MAX_MEMBERS, StoredLeague
from impatience.protocol.boards import League, LeagueMember
from impatience.protocol.codes import LEAGUE_CODE_LENGTH, new_code, parse_code
from impatience.protocol.diary import LeagueSummary
from impatience.protocol.refusals import ForgottenError, RefusedError, require

MAX_LEAGUES = 20
"""How many leagues one player can be in."""


async def find(store: Store, typed: str) -> StoredLeague:
    code = parse_code(typed)
    found = await store.leagues.find([code] if code else [])
    if not found:
        raise _no_such_league()
    return found[0]


async def describe(store: Store, league: StoredLeague) -> League:
    names = await store.players.names(league.members)
    members = [LeagueMember(player=player, name=names[player]) for player in league.members]
    return League(code=league.code, name=league.name, owner=league.members[0], members=members)


async def found(store: Store, player: str, name: str) -> StoredLeague:
    return await join(store, player, new_code(LEAGUE_CODE_LENGTH), name)


async def join(store: Store, player: str, code: str, found_as: str = "") -> StoredLeague:
    await _note_membership(store, player, code)
    outcome = await store.leagues.join(code, player, found_as)
    if outcome != "done":
        await store.diaries.drop_league(player, code)
        require(outcome != "removed", "The league's owner removed you from it.", "removed")
        require(outcome != "full", f"This league is full: it takes {MAX_MEMBERS} players.")
        raise _no_such_league()
    # A deletion that came between those two writes has missed this league.
    if not await store.players.exists(player):
        await store.leagues.leave(code, player, by=player)
        raise ForgottenError
    return await find(store, code)


async def leave(store: Store, code: str, player: str, by: str) -> None:
    require(await store.leagues.leave(code, player, by), "Only the league's owner can remove a member.")
    await store.diaries.drop_league(player, code)


async def of_player(store: Store, player: str) -> list[LeagueSummary]:
    """The player's leagues, which live on for as long as any member looks in."""
    leagues = await store.leagues.find(await store.diaries.leagues(player), renew=True)
    return [
        LeagueSummary(code=league.code, name=league.name, size=len(league.members))
        for league in sorted(leagues, key=lambda league: (league.name.casefold(), league.code))
        if player in league.members
    ]


async def _note_membership(store: Store, player: str, code: str) -> None:
    diaries = store.diaries
    if await diaries.add_league(player, code, MAX_LEAGUES):
        return
    # Some of them may have expired.
    for stale in set(await diaries.leagues(player)) - {each.code for each in await of_player(store, player)}:
        await diaries.drop_league(player, stale)
    has_room = await diaries.add_league(player, code, MAX_LEAGUES)
    require(has_room, f"You can be in at most {MAX_LEAGUES} leagues. Leave one first.")


def _no_such_league() -> RefusedError:
    return RefusedError("not_found", "There is no league with that code.")
