"""Rooms that are convened for some players, and run themselves."""

import pytest

from impatience.players.model import Player
from impatience.protocol.refusals import RefusedError
from impatience.rooms.model import commands, deadlines, fold
from impatience.rooms.model import events as e
from impatience.rooms.model.options import Options
from impatience.rooms.model.policy import POLICIES
from tests.support.cases import win
from tests.support.races import refused
from tests.support.simulation import Simulation, from_a_snapshot

SEED = win("big-forty")["seed"]
LINK = e.ConnectionId("node", 1)


class Convened(Simulation):
    def __init__(self, players, kind="match", appointment=None):
        self.now, options = 0, Options.defaults("big-forty", POLICIES[kind])
        names = {player: player for player in players}
        self.log = [e.Convened("K7M2QX", "C4TW9HRC", "race", kind, options, names, appointment)]
        self.room = fold.opened(self.log[0], self.now)

    def deal(self):
        self.do(commands.deal, "race", self.room.options.deal_kind, SEED)
        return self

    def connect(self, players):
        for player in players:
            self.do(commands.connect, player, LINK)
        return self


def running(players):
    match = Convened(players).deal().connect(players)
    match.wait(5000)
    return match


def test_a_match_starts_when_it_has_its_players_and_its_deal():
    match = Convened("ab").connect("ab")
    match.wait(60_000)
    assert (match.room.race.phase, list(match.room.seats)) == ("lobby", ["a", "b"])
    assert match.deal().room.race.phase == "countdown"


def test_a_match_that_cannot_have_a_contest_deal_soon_takes_another():
    match = Convened("ab").connect("ab")
    match.wait(4999)
    assert match.room.options.grade == "contest"
    match.wait(1)
    assert (match.deal().room.options.grade, match.room.race.phase) == ("medium", "countdown")


def test_a_match_starts_without_one_who_never_comes():
    match = Convened("abc").deal().connect("ab")
    match.wait(9999)
    assert match.room.race.phase == "lobby"
    match.wait(1)
    assert list(match.room.race.runs) == ["a", "b"]


@pytest.mark.parametrize("present", ["a", "ab"], ids=["absent", "leaves in the countdown"])
def test_a_match_is_called_off_with_one_player_left(present):
    match = Convened("ab").deal().connect(present)
    if "b" in present:
        match.do(commands.leave, "b")
    match.wait(10_000)
    room = from_a_snapshot(match.room)
    assert (room.called_off, room.seats, room.race.runs, room.kind) == (True, {}, {}, "match")
    assert deadlines.next_deadline(room) is None


def test_one_who_is_gone_when_the_cards_come_is_not_in_the_match():
    match = Convened("abc").deal().connect("abc")
    match.apply(e.Disconnected("c", LINK))
    match.wait(5000)
    assert (match.room.race.phase, list(match.room.race.runs)) == ("running", ["a", "b"])


def test_leaving_a_match_that_has_begun_ends_the_run_and_keeps_the_result():
    match = running("ab")
    match.do(commands.leave, "b")
    assert (match.run("b").status, list(match.room.seats)) == ("finished", ["a", "b"])


@pytest.mark.parametrize(
    ("command", "args", "key"),
    [
        (commands.start, (), "NO_HOST"),
        (commands.cancel_start, (), "NO_HOST"),
        (commands.configure, ({"undo": "free"},), "NO_HOST"),
        (commands.add_bot, ("bot", "sharp"), "NO_HOST"),
        (commands.remove, ("b",), "NO_HOST"),
        (commands.promote, ("a",), "NO_HOST"),
        (commands.call_time, ("race", 0), "NO_HOST"),
        (
            lambda room, player: commands.rematch(room, player, "race", "n", None, same=False),
            (),
            "ONE_RACE_ONLY",
        ),
        (lambda room, _: commands.join(room, "c", "Cy", next_race=True), (), "SEATS_ARE_RESERVED"),
    ],
)
def test_nobody_has_a_hosts_powers(command, args, key):
    with pytest.raises(RefusedError) as refusal:
        Convened("ab").do(command, "a", *args)
    assert refusal.value.why.name == key


@pytest.mark.parametrize(
    ("has_begun", "is_connected", "is_called"),
    [(True, True, False), (True, False, True), (False, True, True)],
)
def test_time_is_called_only_on_an_absentee(has_begun, is_connected, is_called):
    match = running("ab")
    if has_begun:
        match.act("b", "draw")
    if not is_connected:
        match.apply(e.Disconnected("b", LINK))
    match.wait(deadlines.GUEST_AWAY_MS)
    assert not match.room.race.time_called
    match.do(commands.finish, "a", "race")
    assert (match.room.race.time_called, match.run("b").status) == (is_called, "playing")


def test_a_round_keeps_its_appointment_whoever_is_there():
    appointment = e.Appointment(SEED, 20_000, 1, 1, "race")
    rooms = [Convened("ab", "round", appointment).connect(there) for there in ("ab", "a", "")]
    for each in rooms:
        each.wait(19_999)
        each.room = from_a_snapshot(each.room)
        assert each.room.race.phase == "lobby"
        each.wait(1)
        assert (each.room.race.starts_at, list(each.room.race.runs)) == (25_000, ["a", "b"])
        assert (each.room.seed, each.room.deal_state) == (SEED, "proved")


async def test_whoever_is_left_in_a_match_is_told_that_it_is_off(start_server, no_search):
    one, other = await start_server(), await start_server()
    ada, bo, cy = await one.client("Ada"), await other.client("Ada"), await one.client()
    players = [Player(client.player, "Ada") for client in (ada, bo)] + [Player("deleted", "Di")]
    options = Options.defaults("big-forty", POLICIES["match"])
    assert await one.node.rooms.convene("K7M2QX", "match", options, players)
    assert not await other.node.rooms.convene("K7M2QX", "match", options, players)

    await ada.join("K7M2QX")
    room = await bo.join("K7M2QX")
    assert (room["kind"], room["host"]) == ("match", "")
    assert [line["name"] for line in room["players"]] == ["Ada", "Ada (2)"]
    with refused("not_allowed"):
        await cy.join("K7M2QX")
    await bo.request("leave")
    assert (await ada.receive("left"))["reason"] == "called_off"
