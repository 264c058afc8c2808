"""How each event changes a room. Events are facts: nothing here refuses one."""

from dataclasses import replace

from impatience.engine import Game, deal
from impatience.players.model import FORMER_PLAYER
from impatience.races.run import Run
from impatience.rooms.model import events as e
from impatience.rooms.model import standings
from impatience.rooms.model.grade_step import step_after_race
from impatience.rooms.model.options import Options
from impatience.rooms.model.state import PastDeal, PastResult, Race, Room, Seat

CHAT_KEPT = 50
RESULTS_KEPT = 20
PLAYERS_REMEMBERED = 256
"""For each of the winners, those removed and those who have had a seat."""


def opened(event: e.Opening, at: int) -> Room:
    if isinstance(event, e.Convened):
        return _convened(event, at)
    return Room(
        code=event.code,
        watch_code=event.watch_code,
        host=event.host,
        options=event.options,
        solo=event.solo,
        ghost=event.ghost,
        ghost_result=event.ghost_result,
        daily=event.daily,
        race=Race(event.race),
        seats={event.host: Seat(event.name, None, at, program=event.program)},
        patron=event.patron,
    )


def _convened(event: e.Convened, at: int) -> Room:
    race = Race(event.race)
    if appointment := event.appointment:
        race.deals[event.options.deal_kind], race.seen_by_all = appointment.seed, 0
        race.countdown_at, race.round = appointment.countdown_at, appointment.round
        race.rounds, race.rated_as = appointment.rounds, appointment.rated_as
    return Room(
        code=event.code,
        watch_code=event.watch_code,
        host=None,
        options=event.options,
        solo=False,
        ghost=None,
        daily=None,
        race=race,
        seats={
            player: Seat(name, None, at, program=player in event.programs)
            for player, name in event.names.items()
        },
        patron=event.patron,
        convened_as=event.kind,
    )


def apply(room: Room, event: e.Event, at: int) -> None:
    """Change `room` by an event that was stored at the time `at`."""
    if type(event) is e.Acted:
        race = room.race
        if race.paused_at is not None:
            _resume(race, at)  # A node of 243c8f3 overlooks a pause that is in a snapshot.
        run, ms = race.runs[event.player], race.elapsed_ms(at)
        run.apply(event.action, ms)
        if event.last:
            run.end(ms)
    elif isinstance(event, e.Note):
        _apply_note(room, event, at)
    elif isinstance(event, e.Seated | e.Unseated | e.Barred | e.Renamed | e.Erased | e.Promoted | e.Readied):
        _apply_seating(room, event, at)
    elif isinstance(event, e.Configured | e.Dealt | e.PositionSet | e.Pardoned | e.Released):
        _apply_set_up(room, event)
    else:
        _apply_to_race(room, event, at)


def _apply_set_up(room: Room, event: e.Event) -> None:
    match event:
        case e.Configured(options):
            _configure(room, options)
        case e.Dealt(kind, seed):
            room.race.deals[kind] = seed
        case e.PositionSet(practice):
            room.practice = practice
        case e.Pardoned(player):
            room.removed = [other for other in room.removed if other != player]
        case e.Released():
            room.race.seen_by_all = None


def _apply_to_race(room: Room, event: e.Event, at: int) -> None:
    race = room.race
    match event:
        case e.StartAsked():
            race.start_asked = True
        case e.StartCancelled():
            race.phase, race.starts_at, race.runs = "lobby", None, {}
            _unready(room)
        case e.CalledOff():
            race.phase, race.starts_at, race.runs = "lobby", None, {}
            room.seats, room.called_off = {}, True
        case e.CountdownBegan():
            _begin_countdown(room, at)
        case e.Started():
            _start(room, at)
        case e.Paused():
            race.paused_at = at
        case e.Resumed():
            _resume(race, at)
        case e.Resigned(player):
            _resume(race, at)
            race.runs[player].end(race.elapsed_ms(at))
        case e.TimeCalled(left_ms):
            race.time_called = True
            race.ends_at = min(at + left_ms, race.ends_at or at + left_ms)
        case e.TimeRanOut(early):
            _end_every_run(race, at, early=early)
        case e.Closed(left_off):
            race.left_off = left_off
            _close(room)
        case e.Reopened(race_id, seed, secret_seed):
            _reopen(room, race_id, seed, secret_seed)


def _apply_seating(room: Room, event: e.Event, at: int) -> None:
    match event:
        case e.Seated(player, name, bot, program):
            room.seats[player] = Seat(name, bot, at, program=program)
            if bot:
                _unready(room)  # A bot is always ready, so it could set the countdown off.
        case e.Unseated(player, removed):
            _unseat(room, player, at, removed=removed)
        case e.Barred(player):
            _bar(room, player)
            _disqualify(room.race, player, at)
        case e.Renamed(player, name, program):
            _rename(room, player, name)
            if program:
                _mark_as_program(room, player)
        case e.Erased(player):
            _erase(room, player)
        case e.Promoted(player):
            host = room.seats.get(room.host or "")
            room.former_host = room.host if host and not host.connection else None
            room.host = player
        case e.Readied(player, ready):
            room.seats[player].ready = ready
    if room.host and room.host not in room.seats and (people := room.people()):
        room.host = min(people, key=lambda player: people[player].connection is None)


def _apply_note(room: Room, event: e.Note, at: int) -> None:
    # Notes are stored without a guard, so one may be late, or come twice.
    match event:
        case e.Connected(player, connection, replaces) if player in room.seats:
            if (seat := room.seats[player]).connection in (None, replaces):
                seat.connection, seat.connection_changed_at = connection, at
        case e.Disconnected(player, connection) if player in room.seats:
            if (seat := room.seats[player]).connection == connection:
                seat.connection, seat.connection_changed_at, seat.ready = None, at, False
        case e.WatchersCounted(node, watchers):
            room.watchers = {n: count for n, count in (room.watchers | {node: watchers}).items() if count}
        case e.Said() if event.player not in room.removed and all(
            said.id != event.id for _, said in room.chat
        ):
            room.chat = [*room.chat, (at, event)][-CHAT_KEPT:]
        case e.Unsaid(line):
            room.chat = [(said_at, said) for said_at, said in room.chat if said.id != line]
        case e.Paced(seen) if room.race.seen_by_all is not None:
            room.race.seen_by_all = max(room.race.seen_by_all, seen)


def _configure(room: Room, options: Options) -> None:
    before, room.options = room.options, options
    # Whoever was ready agreed to another race than this one.
    if not before.is_same_race_as(options):
        _unready(room)
    if (before.variant, before.seed) != (options.variant, options.seed):
        room.ghost = room.ghost_result = room.practice = None
    if (before.deal_kind, before.seed) != (options.deal_kind, options.seed):
        room.step = None


def _unready(room: Room) -> None:
    room.race.start_asked = False
    for seat in room.seats.values():
        seat.ready = False


def _unseat(room: Room, player: str, at: int, *, removed: bool) -> None:
    race, seat = room.race, room.seats.pop(player)
    if removed:
        _bar(room, player)
    elif not seat.bot:
        room.former_seats = _remembered(room.former_seats, player)
    if race.phase == "countdown":
        race.runs.pop(player, None)
    elif removed or seat.bot:  # A bot goes only by being removed.
        _disqualify(race, player, at)
    elif player in race.runs:
        race.runs[player].end(race.elapsed_ms(at))


def _bar(room: Room, player: str) -> None:
    room.removed = _remembered(room.removed, player)
    _drop_lines_of(room, player)


def _drop_lines_of(room: Room, player: str) -> None:
    room.chat = [(at, said) for at, said in room.chat if said.player != player]


def _disqualify(race: Race, player: str, at: int) -> None:
    # Once the last run has ended the result is final, and may be in the middle of being recorded.
    is_open = race.playing() or race.seen_by_all is not None
    if is_open and (run := race.runs.get(player)):
        run.end(race.elapsed_ms(at))
        run.status = "finished"
        race.removed.append(player)


def _remembered(players: list[str], latest: str) -> list[str]:
    return [*(player for player in players if player != latest), latest][-PLAYERS_REMEMBERED:]


def _rename(room: Room, player: str, name: str) -> None:
    if seat := room.seats.get(player):
        seat.name = name
    if run := room.race.runs.get(player):
        run.name = name
    for result in room.results:
        if player in result.winners:
            result.winners[player] = name


def _mark_as_program(room: Room, player: str) -> None:
    room.seats[player].program = True
    # Once the last run has ended the result is final.
    if room.race.playing() and (run := room.race.runs.get(player)) and not run.program:
        run.program = True
        room.race.turned_program.append(player)


def _erase(room: Room, player: str) -> None:
    _rename(room, player, FORMER_PLAYER)
    _drop_lines_of(room, player)


def _begin_countdown(room: Room, at: int) -> None:
    race, options, seed = room.race, room.options, room.seed
    assert seed is not None
    dealt, room.former_host = deal(options.variant, seed), None
    race.phase, race.starts_at = "countdown", at + round(options.countdown * 1000)
    if race.countdown_at is not None:
        race.starts_at = max(at, race.countdown_at + round(options.countdown * 1000))
    race.runs = {
        player: Run(seat.name, seat.bot, options.undo, Game(dealt), seat.program)
        for player, seat in room.seats.items()
    }
    if room.practice:
        for run in race.runs.values():
            run.begin_after(room.practice.moves)


def _start(room: Room, at: int) -> None:
    # The clock starts when the cards appear, even if no node was up when the countdown ran out.
    race, limit = room.race, room.options.time_limit
    race.phase, race.starts_at = "running", at
    room.step = None
    race.ends_at = None if limit is None else at + round(limit * 1000)
    if room.daily and race.ends_at is not None:
        race.ends_at = min(race.ends_at, room.daily.public_at)


def _resume(race: Race, at: int) -> None:
    if race.paused_at is not None:
        length = max(at - race.paused_at, 1)  # It leaves its mark even if Redis's clock was set back.
        race.paused_at, race.paused_ms = None, race.paused_ms + length
        if race.ends_at is not None:
            race.ends_at += length


def _end_every_run(race: Race, at: int, *, early: bool) -> None:
    _resume(race, at)
    for player, run in race.playing().items():
        run.end(race.elapsed_ms(at))
        if early:
            race.cut_short.append(player)


def _close(room: Room) -> None:
    race = room.race
    race.phase, room.step = "finished", step_after_race(room)
    winners = {player: race.runs[player].name for player in standings.winners(room) if player in race.runs}
    for player in winners:
        room.wins[player] = room.wins.pop(player, 0) + 1
    room.wins = dict(list(room.wins.items())[-PLAYERS_REMEMBERED:])
    programs = [player for player in winners if race.runs[player].program]
    result = PastResult(race.id, race.round, room.options.variant, winners, programs)
    room.results = [*room.results, result][-RESULTS_KEPT:]


def _reopen(room: Room, race_id: str, known_seed: str | None, secret_seed: str | None) -> None:
    race = room.race
    room.race = Race(race_id, race.round + 1, PastDeal(race.id, room.options.variant, room.seed))
    _configure(room, replace(room.options, seed=known_seed))
    _unready(room)
    if secret_seed is not None:
        room.race.deals[room.options.deal_kind] = secret_seed
