"""Who may sit, watch, chat and come back: first as a state machine over the model, then through sockets."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from impatience.protocol.refusals import RefusedError
from impatience.rooms import render
from impatience.rooms.model import commands, deadlines
from impatience.rooms.model import events as e
from impatience.rooms.store.keys import head_key
from tests.support.daily import ask
from tests.support.races import WIN, lobby, play, race, racer, refusal
from tests.support.simulation import Simulation, from_a_snapshot

PEOPLE = st.sampled_from("abcde")


class Access(RuleBasedStateMachine):
    """Keeps its own account of who has sat and who was removed, and holds the room to it."""

    def __init__(self):
        super().__init__()
        self.simulation, self.numbers = Simulation("a", countdown=3), iter(range(10**6))
        self.have_sat, self.removed = {"a"}, set()
        self.connect("a")

    @property
    def room(self):
        return self.simulation.room

    def attempt(self, command, *args, **kwargs):
        try:
            self.simulation.do(command, *args, **kwargs)
        except RefusedError:
            return False
        if deadlines.needs_closing(self.room):
            self.simulation.apply(e.Closed())
        return True

    def connect(self, player):
        self.simulation.do(commands.connect, player, e.ConnectionId("node", next(self.numbers)))

    def may_sit(self, player, *, next_race):
        is_on = self.room.race.phase in ("countdown", "running")
        is_let_in = player not in self.removed and (player in self.have_sat or not self.room.options.locked)
        return player in self.room.seats or (is_let_in and (next_race or not is_on))

    @rule(player=PEOPLE, next_race=st.booleans())
    def join(self, player, next_race):
        expected = self.may_sit(player, next_race=next_race)
        assert self.attempt(commands.join, player, player, next_race=next_race) == expected
        if expected:
            self.have_sat.add(player)
            self.connect(player)

    @rule(player=PEOPLE)
    def leave(self, player):
        assert self.attempt(commands.leave, player)
        assert player not in self.room.seats

    @rule(player=PEOPLE)
    def disconnect(self, player):
        if (seat := self.room.seats.get(player)) and seat.connection:
            self.simulation.apply(e.Disconnected(player, seat.connection))

    @rule(player=PEOPLE)
    def remove(self, player):
        is_known = player in self.have_sat or any(said.player == player for _, said in self.room.chat)
        if self.attempt(commands.remove, self.room.host, player) and is_known:
            self.removed.add(player)

    @rule(player=PEOPLE)
    def chat(self, player):
        said = self.attempt(commands.say, str(next(self.numbers)), player, player, "hi", watching=False)
        assert said == (player not in self.removed)

    @rule(player=PEOPLE)
    def ready(self, player):
        if (seat := self.room.seats.get(player)) and seat.connection:
            self.attempt(commands.ready, player, True)

    @rule(
        changes=st.sampled_from(
            [{"locked": True}, {"locked": False}, {"spectators": "off"}, {"spectators": "live"}]
        )
    )
    def configure(self, changes):
        self.attempt(commands.configure, self.room.host, changes)

    @rule(command=st.sampled_from([commands.start, commands.cancel_start]))
    def start_or_cancel(self, command):
        self.attempt(command, self.room.host)

    @rule(player=PEOPLE)
    def finish_or_rematch(self, player):
        self.attempt(commands.finish, player, self.room.race.id)
        self.attempt(commands.rematch, player, self.room.race.id, str(next(self.numbers)), "seed", same=False)

    @rule(seconds=st.sampled_from([3, 61, 121]))
    def wait(self, seconds):
        self.simulation.wait(seconds * 1000)
        self.attempt(lambda room: None)

    @rule()
    def read_from_a_snapshot(self):
        self.simulation.room = from_a_snapshot(self.room)

    @invariant()
    def peek_tells_the_truth(self):
        room = self.room
        for player in "abcde":
            told = render.room_access(room, player, room.code, is_moderator=False)
            assert told.may_sit == self.may_sit(player, next_race=False)
            assert told.may_wait == self.may_sit(player, next_race=True)
            if player in self.removed or room.options.spectators == "off":
                assert not told.may_watch
            elif player not in room.seats:
                assert told.may_watch
            knows_code = player in self.have_sat - self.removed
            assert render.room_access(room, player, room.watch_code, is_moderator=False).code == (
                room.code if knows_code else None
            )

    @invariant()
    def the_room_makes_sense(self):
        room = self.room
        assert not self.removed & set(room.seats)
        assert room.host in room.seats or not room.seats
        assert room.race.runs or room.race.phase == "lobby"
        assert not any(seat.ready and not seat.connection for seat in room.seats.values())


TestAccess = Access.TestCase
TestAccess.settings = settings(max_examples=80, stateful_step_count=40)


async def test_a_lock_lets_back_whoever_lost_their_seat_by_being_away(server):
    ada, bo = await lobby(server, 2)
    code = ada.room["code"]
    await ask(ada, "configure", "done", id=1, locked=True)
    await bo.close()
    await ada.until(lambda room: not racer(room, bo)["connected"])
    server.skip(121)
    await ada.until(lambda room: len(room["players"]) == 1)
    await ask(ada, "leave", "left")
    assert (await refusal(await server.client(), "join", code=code))["reason"] == "locked"
    await bo.reconnect()
    assert bo.room["host"] == bo.player


async def test_a_removed_player_is_sent_from_the_stands_too(server):
    ada, bo, _ = await race(server, 3)
    await bo.finish()
    await ada.until(lambda room: racer(room, bo)["status"] == "finished")
    other_tab, watch_code = await server.client(token=bo.token), ada.room["watch_code"]
    await other_tab.watch(watch_code)
    await ada.send("remove", player=bo.player)
    await other_tab.receive("left", reason="removed")
    assert (await refusal(other_tab, "watch", code=watch_code))["reason"] == "removed"
    assert not (await ask(other_tab, "peek", "room_access", code=watch_code))["may_watch"]


async def test_the_room_says_who_lost_the_hosts_role_by_being_away(server):
    ada, bo = await lobby(server, 2)
    await ada.close()
    await bo.until(lambda room: not racer(room, ada)["connected"])
    server.skip(61)
    await bo.until(lambda room: room["host"] == bo.player)
    await ada.reconnect()
    assert ada.room["former_host"] == ada.player
    assert (await bo.start())["former_host"] is None


async def test_adding_a_bot_clears_ready(server):
    (ada,) = await lobby(server, 1)
    await ada.ready()
    await ask(ada, "add_bot", "done", id=1, level="casual")
    room = await ada.sync()
    assert (room["phase"], racer(room, ada)["status"]) == ("lobby", "waiting")


@pytest.mark.parametrize("how", ["cancelled", "everyone leaves"])
async def test_a_countdown_can_go_back_to_the_lobby_with_its_deal_still_secret(server, how):
    ada, bo = await lobby(server, 2, grade="any", countdown=600)
    fan, before = await server.client(), ada.room
    await fan.watch(before["watch_code"])
    await ada.send("start")
    await fan.phase("countdown")
    assert (await refusal(bo, "cancel_start"))["key"] == "host_cancels"
    for client, kind in [(ada, "cancel_start")] if how == "cancelled" else [(ada, "leave"), (bo, "leave")]:
        await client.send(kind)
    room = await fan.phase("lobby")
    assert (room["race"], room["commitment"], room["seed"]) == (before["race"], before["commitment"], None)
    assert (room["starting"], room["starts_at"], room["boards"]) == (False, None, {})


async def test_chat_and_leave_can_be_sent_again(server):
    ada, bo = await lobby(server, 2)
    code = ada.room["code"]
    for client in (bo, bo, ada):
        await ask(client, "chat", "done", id=1, text="Hello", line="first")
    assert [line["name"] for line in (await ada.sync())["chat"]] == ["Bo", "Ada"]
    await bo.close()
    back = await server.client(token=bo.token)
    for _ in range(2):
        assert (await ask(back, "leave", "left", code=code.lower()))["code"] == code
    await ada.until(lambda room: len(room["players"]) == 1)


async def test_guests_who_come_and_go_leave_nothing_in_the_rooms_head(start_server, shared_redis):
    servers = [await start_server(), await start_server()]
    (ada,) = await lobby(servers, 1)
    regular, code = await servers[1].client(), ada.room["code"]
    for _ in range(4):
        guests = [regular, await servers[0].client(), await servers[1].client()]
        for guest in guests:
            await guest.join(code)
        await ada.start()
        for guest in guests:
            await guest.phase("running")
            await guest.move("draw")
            await ask(guest, "leave", "left")
        await ada.finish()
        await ada.phase("finished")
        await ada.rematch(same=True)
    fields = shared_redis.command("HKEYS", head_key(servers[0].node.stores.database.keys, code))
    assert [field for field in fields if field.startswith("@")] == []


async def test_leaving_first_dodges_no_removal_and_a_spectator_can_be_removed(server):
    ada, bo = await race(server)
    fan = await server.client()
    await fan.watch(ada.room["code"])
    await ask(fan, "chat", "done", id=1, text="Boo")
    await play(bo, WIN["moves"])
    await ask(bo, "leave", "left")
    for target in (bo, fan):
        await ask(ada, "remove", "done", id=2, player=target.player)
    await fan.receive("left", reason="removed")
    await ada.finish()
    line = racer(await ada.phase("finished"), bo)
    assert (line["removed"], line["winner"], line["wins"]) == (True, False, 0)
    assert (await refusal(bo, "join", code=ada.room["code"]))["reason"] == "removed"


async def test_a_leave_that_was_held_up_spares_a_seat_that_was_taken_up_since(server):
    ada, bo = await lobby(server, 2)
    laptop, code = await server.client(token=bo.token), ada.room["code"]
    since = (await ask(laptop, "peek", "room_access", code=code))["connected_at"]
    for asked_at, seats in ((since - 1, 2), (since, 1)):
        await ask(laptop, "leave", "left", code=code, at=asked_at)
        assert len((await ada.sync())["players"]) == seats
