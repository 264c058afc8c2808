"""The stored logs, read straight from Redis. Of the server's code this uses only the rules of the game."""

import json
from dataclasses import dataclass, field
from functools import cached_property

from impatience.engine import Game, Sight, parse_move

_BESIDE_THE_RACE = ("Counted", "Readied", "StartAsked", "Promoted", "Released")
_OUTLAST_A_RACE = ("Opened", "Seated", "Unseated", "Configured")


@dataclass
class Run:
    race: "Race"
    actions: list = field(default_factory=list)
    """(seq, action, milliseconds into the race), in the log's order"""
    ended_at: float = float("inf")

    @property
    def ended(self):
        return self.ended_at < float("inf")

    def end(self, at):
        self.ended_at = min(self.ended_at, at)

    @property
    def faces(self):
        """The board after each number of actions. Raises `IllegalMoveError` if they cannot be played."""
        return self._played[0]

    def cards_shown(self, seq):
        return self._played[1][seq - 1]

    @cached_property
    def _played(self):
        game, taken = Game.from_seed(self.race.variant, self.race.seed), []
        faces, shown = [_face(game)], []
        for _, action, _ in self.actions:
            cards = ()
            if action == "restart":
                game, taken = Game(game.deal), []
            elif action == "undo":
                for _ in range(taken.pop()):
                    game.pop()
            else:
                taken.append(len(action.split()))
                cards = game.push_action(list(map(parse_move, action.split())))
            faces.append(_face(game))
            shown.append(cards)
        return faces, shown

    @cached_property
    def best(self):
        """The most cards ever home, and when they first were."""
        homes = [face[-1] for face in self.faces]
        first = homes.index(max(homes))
        return max(homes), self.actions[first - 1][2] if first else 0


@dataclass
class Race:
    id: str
    daily: str | None
    kind: str | None = None
    """That of a room with no host."""
    rated: bool = False
    variant: str = ""
    seed: str | None = None
    phase: str = "lobby"
    counted_down_at: int = 0
    starts_at: int = 0
    ends_at: float = float("inf")
    runs: dict = field(default_factory=dict)
    round: tuple | None = None
    """Its tournament's code, and its number there."""
    rated_as: str | None = None
    starts: int = 0
    closings: int = 0
    late_actions: int = 0
    """Those stored after their run had ended."""
    connections: dict = field(default_factory=dict)
    """Each player's that is open, and since when."""
    unseated: dict = field(default_factory=dict)
    """Who lost their seat, and for how many milliseconds they had been connected then."""

    @cached_property
    def result(self):
        """Each player's (place, home, time_ms)."""
        bests = {player: run.best for player, run in self.runs.items()}
        ranks = sorted((-home, ms) for home, ms in bests.values())
        return {player: (ranks.index((-home, ms)) + 1, home, ms) for player, (home, ms) in bests.items()}

    @property
    def rated_places(self):
        """Among those who made a move, if the race moves ratings."""
        places = {player: result[0] for player, result in self.result.items() if self.runs[player].actions}
        if self.round or not (self.rated and self.closings and len(places) > 1):
            return {}
        return {player: sorted(places.values()).index(place) + 1 for player, place in places.items()}


def read_logs(redis, codes=None):
    """Each room's raw log, as (id, line) pairs."""
    return {
        code: _read(redis, key) for code, key in log_keys(redis).items() if codes is None or code in codes
    }


def log_keys(redis):
    return {key.split(":")[-2]: key for key in redis.scan_iter("*:room:*:log", count=10_000)}


class LogEnds:
    """Reads logs again and again, at a cost that does not grow: a race is left out once another follows."""

    def __init__(self):
        self._settled = {}
        """For each room, what matters of its earlier races, and the id at which its latest begins."""

    def read(self, redis, codes):
        return {code: self._read(redis, key) for code, key in log_keys(redis).items() if code in codes}

    def _read(self, redis, key):
        earlier, start = self._settled.get(key, ([], "-"))
        log = _read(redis, key, start)
        if cut := max((n for n, (_, line) in enumerate(log) if line.startswith("Reopened")), default=0):
            earlier = earlier + [entry for entry in log[:cut] if entry[1].startswith(_OUTLAST_A_RACE)]
            self._settled[key] = earlier, log[cut][0]
        return earlier + log[cut:]


def _read(redis, key, start="-"):
    return [(event_id, fields["e"]) for event_id, fields in redis.xrange(key, start)]


def races_in(log):
    """A room's races, oldest first."""
    opened = json.loads(log[0][1].partition(" ")[2])
    options, seats = opened["options"], list(opened.get("names") or [opened["host"]])
    daily = opened.get("daily") and opened["daily"]["date"]
    races = [Race(opened["race"], daily, opened.get("kind"), seed=options["seed"])]
    if appointment := opened.get("appointment"):
        races[0].seed, races[0].rated_as = appointment["seed"], appointment["rated_as"]
        races[0].round = opened["patron"]["code"], appointment["round"]
    for event_id, line in log[1:]:
        race, at, (kind, rest) = races[-1], int(event_id.split("-")[1]), line.split(" ", 1)
        if kind in (">", "!"):
            player, seq, action = rest.split(" ", 2)
            run = race.runs[player]
            race.late_actions += run.ended
            run.actions.append((int(seq), action, min(at, race.ends_at) - race.starts_at))
            if kind == "!":
                run.end(at)
        elif kind == "Unseated":
            assert race.phase in ("lobby", "countdown"), "Nobody in the field leaves a race"
            seats.remove(player := json.loads(rest)["player"])
            race.runs.pop(player, None)
            race.unseated[player] = at - race.connections.get(player, (None, at))[1]
        elif kind == "Configured":
            options = json.loads(rest)["options"]
        elif kind == "Seated":
            seats.append(json.loads(rest)["player"])
        elif kind == "Reopened":
            event = json.loads(rest)
            races.append(Race(event["race"], None, seed=event["seed"] or event["secret_seed"]))
        else:
            _step(race, kind, json.loads(rest), at, options, seats)
    return races


def face_of(board):
    """A `board` from a message, in the form of `Run.faces`."""
    home = sum(map(sum, board["foundations"].values()))
    extras = [f"{name} {board[name]}" for name in ("cells", "face_down", "stock_cards") if name in board]
    return (
        "/".join([*map(" ".join, board["tableau"]), *extras]),
        " ".join(board["waste"]),
        board["stock"],
        home,
    )


def result_of(room):
    """A finished `room` or a record, in the form of `Race.result`."""
    return {line["player"]: (line["place"], line["home"], line["time_ms"]) for line in room["players"]}


def _step(race, kind, event, at, options, seats):
    if kind == "Dealt":
        race.seed = event["seed"]
    elif kind == "CountdownBegan":
        race.phase, race.variant = "countdown", options["variant"]
        race.counted_down_at, race.rated = at, options.get("rated", False)
        race.runs = {player: Run(race) for player in seats}
    elif kind == "Started":
        race.phase, race.starts_at, race.starts = "running", at, race.starts + 1
        race.ends_at = at + round(options["time_limit"] * 1000) if options["time_limit"] else race.ends_at
    elif kind == "Resigned":
        race.runs[event["player"]].end(at)
    elif kind == "CalledOff":
        race.phase, race.runs = "called off", {}
    elif kind == "TimeCalled":
        race.ends_at = min(race.ends_at, at + event["left_ms"])
    elif kind == "TimeRanOut":
        for run in race.runs.values():
            run.end(at)
    elif kind in ("Connected", "Disconnected"):
        _note_connection(race.connections, kind, event, at)
    elif kind == "Closed":
        race.phase, race.closings = "finished", race.closings + 1
    else:
        assert kind in _BESIDE_THE_RACE, kind


def _note_connection(connections, kind, event, at):
    current, _ = connections.get(event["player"], (None, at))
    if kind == "Connected" and current in (None, event["replaces"]):
        connections[event["player"]] = event["link"], at
    elif kind == "Disconnected" and current == event["link"]:
        del connections[event["player"]]


def _face(game):
    return face_of(Sight.of(game).as_board())
