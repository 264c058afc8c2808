"""A room's state as messages, showing only what `visibility` allows."""

from dataclasses import asdict

from impatience.engine import VARIANTS, commitment
from impatience.protocol import frames, replies
from impatience.protocol.documents import Listing
from impatience.races.places import places
from impatience.rooms.model import visibility
from impatience.rooms.model.events import Said
from impatience.rooms.model.state import MAX_SEATS, Room
from impatience.rooms.model.visibility import BoardView, Viewer


def snapshot(room: Room, viewer: Viewer, now: int) -> replies.Room:
    race, view, secret = room.race, visibility.view(room, viewer, now), room.seed
    boards = {player: _board(board) for player, board in view.boards.items()}
    shape = replies.WatchedRoom if viewer.player is None else replies.Room
    return shape(
        **{name: value for name, value in roster(room) if name not in replies.Reply.model_fields},
        code=view.code,
        watch_code=room.watch_code,
        round=race.round,
        variant=room.options.variant,
        phase=race.phase,
        now=now,
        starts_at=race.starts_at,
        commitment=None if secret is None else commitment(secret),
        seed=view.seed,
        deal=room.deal_state,
        settings=replies.Settings.model_validate(room.options, from_attributes=True),
        solo=room.solo,
        daily=room.daily.date if room.daily else None,
        left_off=race.left_off,
        ghost=room.ghost,
        chat=[chat(at, said) for at, said in view.chat],
        curves={player: run.curve() for player, run in race.runs.items()},
        board=None if viewer.player is None else boards.get(viewer.player),
        boards=boards if viewer.player is None else None,
    )


def roster(room: Room) -> replies.Roster:
    race = room.race
    racers = room.seats if race.phase == "lobby" else race.runs
    place_of = places(race.runs) if race.phase == "finished" else {}
    return replies.Roster(
        race=race.id,
        host=room.host,
        ends_at=race.ends_at,
        time_called=race.time_called,
        starting=room.starting,
        watchers=sum(room.watchers.values()),
        waiting=[
            replies.Waiting(player=who, name=seat.name)
            for who, seat in room.seats.items()
            if who not in racers
        ],
        players=[_player(room, player, place_of.get(player)) for player in racers],
    )


def progress_frame(room: Room, player: str) -> bytes:
    run = room.race.runs[player]
    return frames.progress(
        room.race.id, player, len(run.actions), len(run.game.homed), run.game.stock_left, run.status
    )


def board_update(room: Room, player: str, board: BoardView) -> replies.BoardUpdate:
    return replies.BoardUpdate(race=room.race.id, player=player, board=_board(board))


def chat(at: int, said: Said) -> replies.Chat:
    return replies.Chat(at=at, **asdict(said))


def listing(room: Room) -> Listing | None:
    """The room's line in the public list, if it has one."""
    race, options = room.race, room.options
    joinable = race.phase in ("lobby", "finished") and not options.locked and len(room.seats) < MAX_SEATS
    watchable = visibility.is_watchable(room)
    attended = any(seat.connection for seat in room.seats.values())
    if not (options.listed and attended and (joinable or watchable)):
        return None
    return Listing(
        code=room.code if joinable else None,
        watch_code=room.watch_code if watchable else None,
        variant=options.variant,
        phase=race.phase,
        host=room.seats[room.host].name,
        players=len(room.seats),
        watchers=sum(room.watchers.values()),
    )


def _board(board: BoardView) -> replies.Board:
    return replies.Board.model_validate(board, from_attributes=True)


def _player(room: Room, player: str, place: int | None) -> replies.Player:
    seat, run, wins = room.seats.get(player), room.race.runs.get(player), room.wins.get(player, 0)
    connected = seat is not None and bool(seat.connection or seat.bot)
    if run is None:
        seat, variant = room.seats[player], VARIANTS[room.options.variant]
        return replies.Player(
            player=player,
            name=seat.name,
            status="ready" if seat.ready or seat.bot else "waiting",
            stock=variant.cards - variant.piles * variant.depth,
            wins=wins,
            connected=connected,
            bot=seat.bot,
        )
    return replies.Player(
        player=player,
        name=run.name,
        status="ready" if room.race.phase == "countdown" else run.status,
        seq=run.seq,
        home=run.game.home if place is None else run.best_home,
        stock=run.game.stock_left,
        place=place,
        time_ms=run.best_ms if place is not None or run.status == "won" else None,
        moves=len(run.game.history),
        wins=wins,
        connected=connected,
        left=seat is None,
        bot=run.bot,
    )
