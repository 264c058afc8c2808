"""A room with no server: commands and the fold, and a random race on them."""

import contextlib
import json
from collections import Counter
from random import Random

from impatience.engine.cards import DECK
from impatience.protocol.refusals import RefusedError
from impatience.rooms.model import commands, deadlines, fold
from impatience.rooms.model.events import Opened
from impatience.rooms.model.options import Options
from impatience.rooms.store.codec import as_plain_snapshot, decode_room, encode_room
from impatience.runtime.steps import at_once

LIMITS = commands.RunLimits(actions=10_000, moves=20_000)


class Simulation:
    def __init__(self, players=("a", "b"), variant="big-forty", seed="win-0", **options):
        self.now = 1_000_000
        options = Options(variant, **{"time_limit": 600, "countdown": 0} | options, seed=seed)
        self.log = [Opened("K7M2QX", "C4TW9HRC", "race", players[0], players[0], options)]
        self.room = fold.opened(self.log[0], self.now)
        for player in players[1:]:
            self.do(commands.join, player, player, next_race=False)

    def do(self, command, *args, **kwargs):
        if event := command(self.room, *args, **kwargs):
            self.apply(event)
        self.wait(0)

    def apply(self, event):
        self.log.append(event)
        fold.apply(self.room, event, self.now)

    def wait(self, ms):
        self.now += ms
        while event := deadlines.due_event(self.room, self.now):
            self.apply(event)

    def start(self):
        self.do(commands.start, self.room.host)
        return self

    def run(self, player):
        return self.room.race.runs[player]

    def act(self, player, *actions):
        for action in actions:
            self.do(
                commands.act, player, self.room.race.id, self.run(player).seq + 1, action, self.now, LIMITS
            )

    def wander(self, seed, steps):
        """Play at random, pausing after each step."""
        chance = Random(seed)
        for _ in range(steps):
            if not (playing := list(self.room.race.playing())):
                return
            player = chance.choice(playing)
            self.wait(chance.randrange(50))
            with contextlib.suppress(RefusedError):
                if chance.random() < 0.01:
                    self.do(commands.finish, player, self.room.race.id)
                else:
                    self.act(player, random_action(self.run(player).game, chance))
            yield


def from_a_snapshot(room):
    plain, packed = (at_once(encode_room(room, packed=packed)) for packed in (False, True))
    assert json.loads(as_plain_snapshot(packed)) == json.loads(plain)
    return at_once(decode_room(plain))


def in_view(game):
    """The cards that a player has seen on the way to this position, counted without asking the rules."""
    hidden = [card for pile, down in zip(game.tableau, game.face_down, strict=False) for card in pile[:down]]
    return Counter(DECK * game.variant.decks) - Counter([*hidden, *(() if game.passes else game.stock)])


def random_action(game, chance):
    moves = [str(move) for move in game.legal_moves()]
    return chance.choice(
        [*moves, *moves, "draw", "undo", "undo", *(["restart"] if chance.random() < 0.1 else [])]
    )
