"""The socket's requests about running a club."""

from impatience.clubs.authority import ClubAuthority
from impatience.clubs.pages import ClubPage, ClubPages
from impatience.clubs.rooms import ClubRooms
from impatience.gateway.follows import Feed, Follows
from impatience.gateway.handlers import handles
from impatience.gateway.session import Session
from impatience.leagues.service import Leagues
from impatience.leagues.store import LeagueStore, topic_of
from impatience.players.store import NAMES_TOPIC, PlayerStore
from impatience.protocol import replies, requests
from impatience.protocol.refusals import Refusal, require
from impatience.rooms.registry import RoomRegistry
from impatience.rooms.visits import Visits


class ClubHandlers:
    def __init__(
        self,
        leagues: Leagues,
        store: LeagueStore,
        pages: ClubPages,
        authority: ClubAuthority,
        follows: Follows,
    ) -> None:
        self._leagues, self._store, self._pages = leagues, store, pages
        self._authority, self._follows = authority, follows

    @handles(requests.FollowClub)
    async def follow_club(self, session: Session, request: requests.FollowClub) -> None:
        club = await self._leagues.look_up(request.code, session.address)
        await self._store.find([club.code], renew=session.player in club.members)

        async def read() -> ClubPage:
            return await self._pages.of(await self._leagues.get(club.code))

        async def reply(page: ClubPage) -> replies.ClubUpdate:
            part = await self._pages.part_of(page.league, session.player)
            return replies.ClubUpdate(follows=request.id, club=page.document, you=part)

        topics = {topic_of(club.code), NAMES_TOPIC}
        await self._follows.begin(session, request, Feed(("club", club.code), topics, read, reply))

    @handles(requests.ConfigureClub)
    async def configure(self, session: Session, request: requests.ConfigureClub) -> replies.Done:
        club = await self._leagues.look_up(request.code, session.address)
        club.require_owner(session.player)
        if request.name is not None:
            await self._store.rename(club.code, request.name)
        if request.approval is not None:
            await self._store.set(club.code, "approval", "1" if request.approval else None)
        return replies.Done()

    @handles(requests.SetRole)
    async def set_role(self, session: Session, request: requests.SetRole) -> replies.Done:
        club = await self._leagues.look_up(request.code, session.address)
        club.require_owner(session.player)
        require(request.player in club.members, Refusal.NOT_A_MEMBER)
        roles = club.roles() | {request.player: request.role}
        require("owner" in roles.values(), Refusal.LAST_OWNER)
        # An owner by long standing alone is written down too, or a new owner would displace them.
        await self._store.give_roles(club.code, {who: roles[who] for who in (*club.owners, request.player)})
        return replies.Done()

    @handles(requests.Decide)
    async def decide(self, session: Session, request: requests.Decide) -> replies.Done:
        club = await self._leagues.look_up(request.code, session.address)
        club.require_moderator(session.player)
        if request.type == "admit":
            await self._leagues.admit(club, request.player)
        elif request.type == "decline":
            if request.player in club.applicants:
                await self._leagues.leave(club, request.player)
        elif request.type == "unban":
            await self._authority.pardon(club.code, request.player)
        else:
            await self._authority.remove(club.code, request.player, session.player)
        return replies.Done()

    @handles(requests.LeaveLeague)
    async def leave(self, session: Session, request: requests.LeaveLeague) -> replies.LeftLeague:
        club = await self._leagues.look_up(request.code, session.address)
        player = request.player or session.player
        if player == session.player:
            await self._leagues.leave(club, player)
        else:
            club.require_above(session.player, player)
            if player in club.members:
                await self._authority.remove(club.code, player, session.player)
        return replies.LeftLeague(code=club.code, player=player)


class ClubRoomHandlers:
    def __init__(
        self,
        leagues: Leagues,
        club_rooms: ClubRooms,
        rooms: RoomRegistry,
        visits: Visits,
        players: PlayerStore,
    ) -> None:
        self._leagues, self._club_rooms, self._rooms = leagues, club_rooms, rooms
        self._visits, self._players = visits, players

    @handles(requests.EnterClubRoom)
    async def enter(self, session: Session, request: requests.EnterClubRoom) -> None:
        club = await self._leagues.look_up(request.code, session.address)
        club.require_member(session.player)
        player = await self._players.visit(session.player)
        async with self._rooms.use(await self._club_rooms.code_for(club, player)) as room:
            await self._visits.join(session, room, player, request.id, next_race=True)
        self._visits.charge_for_snapshot(session)
