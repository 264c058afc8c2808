"""Racers that play at random, as a real client would: without waiting for acks, and sending again."""

import asyncio
import time
from itertools import zip_longest
from types import SimpleNamespace

from impatience.engine import VARIANTS, Game, Sight, parse_move
from impatience.engine.cards import RANKS
from tests.faults.visitors import RESEND_SECONDS, Ack, Visitor

_FACE_DOWN = "??"
_TAKING_BACK = ("undo", "restart")


class Racer(Visitor):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self._played = {}
        self._begin(None)

    @property
    def view(self):
        room = super().view
        if room is None or self._pending or room["race"] != self._race:
            return None
        if not self._game or self._refused:
            return room
        return room | {"board": Sight.of(self._game).as_board() | {"seq": self._stored}}

    @property
    def _pending(self):
        return [] if self._refused else self._actions[self._stored :]

    async def enter(self):
        await self.ask("join", code=self.code)

    async def step(self):
        room, mode, now = self.client.room, self.field.mode, time.monotonic()
        if room["race"] != self._race:
            return  # The snapshot is next in line.
        me = next(line for line in room["players"] if line["player"] == self.client.player)
        if self._pending:
            if now > self._resend_at:
                await self._send_from(self._stored)
        elif mode == "pause":
            return
        elif me["status"] == "waiting":
            await self.ask("ready")
        elif me["status"] == "playing" and self._game:
            if mode == "finish" or self._refused or not await self._play():
                await self.ask("finish", race=self._race)
        elif room["phase"] == "finished" and mode == "play":
            await self.carry_on()

    async def carry_on(self):
        await self.ask("rematch", race=self._race)

    def on_connected(self):
        super().on_connected()
        self._resend_at, self._interrupted, self._in_doubt = 0, False, set()

    def on_room(self, room):
        super().on_room(room)
        if room["race"] != self._race:
            self._begin(room)
        if room.get("board"):
            self._adopt(room["board"])

    def on_board(self, message):
        super().on_board(message)
        if message["race"] == self._race:
            self._adopt(message["board"])

    def on_ack(self, ack):
        race, seq = ack["race"], ack["seq"]
        action = self._played[race][seq - 1]
        cards = ack.get("cards") or ack.get("card", "").split()
        self.journal.acks[Ack(race, self.client.player, seq, action, " ".join(cards) or None)] += 1
        if race != self._race:
            return
        if seq > self._stored + 1:
            # An action that got `unavailable` may be stored, and then so may the next. But none is skipped.
            if skipped := set(range(self._stored + 1, seq)) - self._in_doubt:
                self.surprise(f"action {seq} was acknowledged before {min(skipped)} was answered")
            self._in_doubt.add(seq)
        elif seq > self._stored:
            self._stored = seq
            if cards:
                turned = next(
                    pile for pile in (self._game.waste, *self._game.tableau) if pile[-1:] == [_FACE_DOWN]
                )
                turned[-len(cards) :] = cards

    def on_error(self, error):
        if error["code"] == "unavailable":
            self._interrupted = True
            self._in_doubt.add(error.get("seq"))
        elif error["code"] == "out_of_order" and self._interrupted:
            self._in_doubt.add(error["seq"])
        elif error["code"] == "not_allowed" and error.get("seq") == self._stored + 1:
            # The run has ended, unless this was about an earlier race.
            self._refused = "current race" not in error["message"]
        else:
            super().on_error(error)

    def _begin(self, room):
        self._race, self._room = room and room["race"], room
        self._actions = self._played.setdefault(self._race, [])  # There are some only if Redis lost data.
        self._stored, self._quota = len(self._actions), self.rng.randint(*self.field.run_length)
        self._game, self._undoable, self._refused = None, 0, False
        self._resend_at, self._in_doubt = 0, set()

    def _adopt(self, board):
        """Start again from the server's board, and play what it does not hold yet on top."""
        if board["seq"] < self._stored:
            self.surprise(f"its board went back from action {self._stored} to {board['seq']}")
            del self._actions[board["seq"] :]
        self._stored, self._undoable = board["seq"], board["undoable"]
        self._game = _game_like(VARIANTS[self._room["variant"]], board)
        if self._refused:
            del self._actions[self._stored :]
        for action in self._pending:
            self._note(action)

    async def _play(self):
        """Send a few actions at once, sometimes after some old ones. False if the run is to end."""
        for _ in range(self.rng.randint(1, 6)):
            action = self._choose() if len(self._actions) < self._quota else None
            if action is None:
                break
            self._actions.append(action)
            if self._note(action):
                break
        if not self._pending:
            return False
        repeats = self.rng.randint(1, 3) if self.rng.random() < 0.05 else 0
        await self._send_from(max(self._stored - repeats, 0))
        await asyncio.sleep(self.rng.uniform(0, 0.03))
        return True

    def _choose(self):
        game, rng = self._game, self.rng
        moves = game.legal_moves()
        if self._room["settings"]["undo"] == "free" and rng.random() < 0.02:
            return "restart"
        if self._undoable and (not moves or rng.random() < 0.25):
            return "undo"
        if not moves:
            return None
        action = [move := rng.choice(moves)]
        if not game.rules.shown_by(game, move) and rng.random() < 0.2:
            game.push(move)
            action += [move for move in game.legal_moves() if move.text != "draw"][:1]
            game.pop()
        return " ".join(map(str, action))

    def _note(self, action):
        """Returns whether play must wait for the answer, which brings the board or names a card."""
        if action in _TAKING_BACK:
            return True
        shown = self._game.push_action(list(map(parse_move, action.split())))
        undo = self._room["settings"]["undo"]
        self._undoable = 0 if undo == "none" or (undo == "safe" and shown) else self._undoable + 1
        return bool(shown)

    async def _send_from(self, count):
        self._resend_at = time.monotonic() + RESEND_SECONDS
        for seq, action in enumerate(self._actions[count:], count + 1):
            self.journal.sent.add((self._race, self.client.player, seq, action))
            if action in _TAKING_BACK:
                await self.send(action, race=self._race, seq=seq)
            else:
                await self.send("move", race=self._race, seq=seq, moves=action.split())


def _game_like(variant, board):
    """With a stand-in for each card that the board does not show."""
    face_down = tuple(board.get("face_down", ()))
    piles = [[_FACE_DOWN] * (down or 0) + pile for pile, down in zip_longest(board["tableau"], face_down)]
    stock = tuple(board.get("stock_cards", [_FACE_DOWN] * board["stock"]))
    game = Game(SimpleNamespace(variant=variant, tableau=piles, stock=stock))
    game.face_down, game.cells, game.passes = face_down, tuple(board.get("cells", ())), "stock_cards" in board
    game.waste = list(board["waste"])
    game.foundations = {suit: list(heights) for suit, heights in board["foundations"].items()}
    game.homed = [
        rank + suit for suit, tops in game.foundations.items() for top in tops for rank in RANKS[:top]
    ]
    return game


class DailyRacer(Racer):
    """Makes its one attempt, which it asks for again on every connection, and comes back as a new guest."""

    async def enter(self):
        await self.ask("daily", variant="big-forty")

    async def carry_on(self):
        if self.rng.random() < 0.5:
            self.token = None
        self.leave()


class MatchRacer(Racer):
    """Queues on every connection, whether or not it has a match, and again whenever a race is over."""

    async def enter(self):
        if self.field.mode == "play":
            await self.ask("queue", variant="big-forty")

    async def step(self):
        room = self.client.room
        if room["phase"] == "finished" or (not self._pending and self._is_out_of(room)):
            await self.enter()
        elif room["phase"] != "lobby":
            await super().step()

    def on_left(self, message):
        self.journal.dismissals.append((message["code"], self.client.player, message["reason"]))

    def _is_out_of(self, room):
        me = next(line for line in room["players"] if line["player"] == self.client.player)
        return room["phase"] == "running" and me["status"] != "playing"
