"""A room's state as messages and documents, showing only what `visibility` allows."""

from dataclasses import asdict

from impatience.engine import VARIANTS, commitment, deal
from impatience.protocol import replies
from impatience.protocol.documents import Listing, RaceRecord, RunRecord
from impatience.races.places import places
from impatience.rooms.model import visibility
from impatience.rooms.model.events import Said
from impatience.rooms.model.state import MAX_SEATS, Room
from impatience.rooms.model.visibility import Face, Viewer


def snapshot(room: Room, viewer: Viewer, now: int) -> replies.Room:
    race, view, secret = room.race, visibility.view(room, viewer, now), room.seed
    boards = {player: _board(face) for player, face in view.boards.items()}
    shape = replies.WatchedRoom if viewer.player is None else replies.Room
    return shape(
        **{name: value for name, value in roster(room) if name != "type"},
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


def board_update(room: Room, player: str, face: Face) -> replies.BoardUpdate:
    return replies.BoardUpdate(race=room.race.id, player=player, board=_board(face))


def chat(at: int, said: Said) -> replies.Chat:
    return replies.Chat(at=at, **asdict(said))


def listing(room: Room) -> Listing | None:
    """The room's line in the public list, if it has one."""
    race, options = room.race, room.options
    joinable = race.phase in ("lobby", "finished") and not options.locked and len(room.seats) < MAX_SEATS
    watchable = visibility.is_watchable(room)
    attended = any(seat.link for seat in room.seats.values())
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


def record(room: Room) -> RaceRecord:
    """Everything about a race whose runs have all ended. Hand it out only if `seed_is_public`."""
    race, seed = room.race, room.seed
    assert seed is not None
    dealt, place_of = deal(room.options.variant, seed), places(race.runs)
    players = [
        RunRecord(
            player=player,
            name=run.name,
            bot=run.bot,
            status=run.status,
            place=place_of[player],
            home=run.best_home,
            time_ms=run.best_ms,
            ended_ms=run.ended_ms or 0,
            moves=[move.text for move in run.game.history],
            timeline=list(zip(run.times, run.actions, strict=True)),
        )
        for player, run in race.runs.items()
    ]
    return RaceRecord(
        race=race.id,
        variant=room.options.variant,
        seed=seed,
        commitment=commitment(seed),
        deal=room.deal_state,
        grade=None if room.deal_state == "known" else room.options.grade,
        undo=room.options.undo,
        daily=room.daily.date if room.daily else None,
        started_at=race.starts_at or 0,
        duration_ms=max((player.ended_ms for player in players), default=0),
        tableau=[list(pile) for pile in dealt.tableau],
        stock=list(dealt.stock),
        players=players,
    )


def _board(face: Face) -> replies.Board:
    return replies.Board.model_validate(face, from_attributes=True)


def _player(room: Room, player: str, place: int | None) -> replies.Player:
    seat, run, wins = room.seats.get(player), room.race.runs.get(player), room.wins.get(player, 0)
    connected = seat is not None and bool(seat.link or seat.bot)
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
