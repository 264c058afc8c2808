"""A room's state as messages, showing only what `visibility` allows."""

from collections.abc import Iterable
from dataclasses import asdict

from pydantic_core import to_json

from impatience.engine import VARIANTS, commitment
from impatience.engine.deals import stock_size
from impatience.protocol import frames, replies
from impatience.protocol.documents import Listing, Settings
from impatience.rooms.model import access, standings, visibility
from impatience.rooms.model.events import Said
from impatience.rooms.model.state import MAX_SEATS, Room
from impatience.rooms.model.visibility import BoardView, Viewer
from impatience.runtime.steps import Steps


def snapshot_json(room: Room, viewer: Viewer, now: int, *, without: Iterable[str] = ()) -> bytes:
    """A `replies.Room`."""
    rest = _without_curves(room, viewer, now).model_dump_json(exclude={"curves", *without}).encode()
    curves = (b"%b:%b" % (to_json(player), run.curve_json()) for player, run in room.race.runs.items())
    return b'%b,"curves":{%b}}' % (rest[:-1], b",".join(curves))


def prepare_runs(room: Room) -> Steps[None]:
    """Runs remember these. Otherwise the next snapshot would work them all out in one step."""
    for run in list(room.race.runs.values()):
        run.curve_json()
        if run.status != "playing":
            run.best_attempt_moves()
        yield


def _without_curves(room: Room, viewer: Viewer, now: int) -> replies.Room:
    race, view, secret = room.race, visibility.view(room, viewer, now), room.seed
    boards = {player: board(seen) for player, seen in view.boards.items()}
    shape = replies.WatchedRoom if viewer.player is None else replies.Room
    return shape(
        **{name: value for name, value in roster(room) if name not in replies.Reply.model_fields},
        code=view.code,
        watch_code=room.watch_code,
        kind=room.kind,
        patron=view.patron,
        round=race.round,
        rounds=race.rounds,
        variant=room.options.variant,
        phase=race.phase,
        now=now,
        starts_at=race.starts_at,
        paused_at=race.paused_at,
        paused_ms=race.paused_ms,
        commitment=None if secret is None else commitment(secret),
        seed=view.seed,
        deal=room.deal_state,
        settings=Settings.model_validate(room.options, from_attributes=True),
        solo=room.solo,
        daily=room.daily.date if room.daily else None,
        left_off=race.left_off,
        ghost=room.ghost,
        ghost_result=_ghost_result(room),
        step=room.step,
        practice=room.practice.origin if room.practice else None,
        results=[
            replies.PastResult(
                race=past.race,
                round=past.round,
                variant=past.variant,
                winners=list(past.winners.values()),
                programs=[past.winners[player] for player in past.programs],
            )
            for past in room.results
        ],
        chat=[chat(at, said) for at, said in view.chat],
        curves={},
        board=None if viewer.player is None else boards.get(viewer.player),
        boards=boards if viewer.player is None else None,
    )


def roster(room: Room) -> replies.Roster:
    race = room.race
    racers = room.seats if race.phase == "lobby" else race.runs
    places = standings.places(room)
    winners = standings.winners(room) if race.phase == "finished" else []
    return replies.Roster(
        race=race.id,
        host=room.host or "",
        former_host=room.former_host,
        ends_at=race.ends_at,
        time_called=race.time_called,
        starting=room.starting,
        watchers=sum(room.watchers.values()),
        waiting=[
            replies.Waiting(player=who, name=seat.name, connected=bool(seat.connection), program=seat.program)
            for who, seat in room.seats.items()
            if who not in racers
        ],
        players=[_player(room, player, places.get(player), player in winners) for player in racers],
    )


def progress_frame(room: Room, player: str) -> bytes:
    run = room.race.runs[player]
    return frames.progress(
        room.race.id,
        player,
        len(run.actions),
        len(run.game.homed),
        run.best_home,
        run.game.stock_left,
        run.status,
    )


def ranks(room: Room) -> dict[str, int]:
    return {player: place for player, place in standings.places(room).items() if player in room.race.runs}


def board_frame(room: Room, player: str, seen: BoardView) -> bytes:
    fields = {"seq": seen.seq, **seen.sight.as_board(), "undoable": seen.undoable}
    return frames.board(room.race.id, player, fields | {"held": True} if seen.held else fields)


def chat(at: int, said: Said) -> replies.Chat:
    return replies.Chat(at=at, **asdict(said))


def listing(room: Room) -> Listing | None:
    """The room's line in the public list, if it has one."""
    race, options = room.race, room.options
    joinable = race.phase in ("lobby", "finished") and not options.locked and len(room.seats) < MAX_SEATS
    watchable = access.is_watchable(room)
    attended = any(seat.connection for seat in room.seats.values())
    if not (options.listed and room.host and attended and (joinable or watchable)):
        return None
    return Listing(
        code=room.code if joinable else None,
        watch_code=room.watch_code if watchable else None,
        variant=options.variant,
        phase=race.phase,
        host=room.seats[room.host].name,
        host_is_program=room.seats[room.host].program,
        players=len(room.seats),
        rated=options.rated,
        watchers=sum(room.watchers.values()),
    )


def room_access(room: Room, player: str, code: str, *, is_moderator: bool) -> replies.RoomAccess:
    """What the player may do in the room that they know by this code."""
    public, standing = listing(room), access.standing(room, player)
    seat = room.seats.get(player)
    knows_code = code == room.code or standing in ("seated", "member") or bool(public and public.code)
    return replies.RoomAccess(
        code=room.code if knows_code else None,
        seated=seat is not None,
        connected_at=seat.connection_changed_at if seat and seat.connection else None,
        may_sit=knows_code and not access.why_not_sit(room, player, next_race=False),
        may_wait=knows_code and not access.why_not_sit(room, player, next_race=True),
        may_watch=not access.why_not_watch(room, player),
        may_moderate=is_moderator,
    )


def _ghost_result(room: Room) -> replies.GhostResult | None:
    if room.ghost_result is None:
        return None
    place = standings.places(room)[standings.GHOST] if room.race.phase == "finished" else None
    return replies.GhostResult(place=place, **asdict(room.ghost_result))


def board(seen: BoardView) -> replies.Board:
    return replies.Board(seq=seen.seq, undoable=seen.undoable, held=seen.held, **seen.sight.as_board())


def _player(room: Room, player: str, place: int | None, is_winner: bool) -> replies.Player:
    seat, run, wins = room.seats.get(player), room.race.runs.get(player), room.wins.get(player, 0)
    connected = seat is not None and bool(seat.connection or seat.bot)
    if run is None:
        seat, variant = room.seats[player], VARIANTS[room.options.variant]
        return replies.Player(
            player=player,
            name=seat.name,
            status="ready" if seat.ready or seat.bot else "waiting",
            stock=stock_size(variant),
            wins=wins,
            connected=connected,
            bot=seat.bot,
            program=seat.program,
        )
    is_over = room.race.phase == "finished"
    return replies.Player(
        player=player,
        name=run.name,
        status="ready" if room.race.phase == "countdown" else run.status,
        seq=run.seq,
        home=run.best_home if is_over else run.game.home,
        best=run.best_home,
        stock=run.game.stock_left,
        rank=place if room.race.phase == "running" else None,
        place=place if is_over else None,
        time_ms=run.best_ms if is_over or run.status == "won" else None,
        moves=run.best_attempt_moves() if is_over else len(run.game.history),
        wins=wins,
        connected=connected,
        left=seat is None,
        removed=player in room.race.removed,
        winner=is_winner,
        bot=run.bot,
        program=run.program,
    )
