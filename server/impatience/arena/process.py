"""A user's bot in a process of its own, which is sent only the board, and can be stopped if it hangs."""

import contextlib
import multiprocessing
import os
import random
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from impatience.arena.loading import Source
from impatience.arena.model import BotError
from impatience.engine import Bot, Move, NotationError, Sight
from impatience.engine.bots import moves_in
from impatience.solver.levels import Level

_LEAST_SECONDS_TO_LOAD = 60

_Result = TypeVar("_Result")


class BotProcess:
    def __init__(self, name: str, source: Source, pace: Level, seconds: float) -> None:
        self.name, self.pace, self._seconds = name, pace, seconds
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, source))
        self._process.start()
        far_end.close()

    def wait_until_loaded(self) -> None:
        seconds = max(self._seconds, _LEAST_SECONDS_TO_LOAD)
        self._answer(
            seconds,
            f'did not load in {seconds:g} s. Is its main program under `if __name__ == "__main__":`?',
        )

    def choose(self, board: Sight, luck: str) -> Sequence[Move]:
        with contextlib.suppress(OSError):  # The wait below finds out how it ended.
            self._pipe.send((board, luck))
        moves: list[Move] = self._answer(
            self._seconds, f"gave no answer in {self._seconds:g} s. If it is only slow, raise --seconds."
        )
        return moves

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _answer(self, seconds: float, if_late: str) -> Any:
        if not self._pipe.poll(seconds):
            raise BotError(if_late)
        try:
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            raise BotError(f"ended its process, with exit code {self._process.exitcode}.") from None
        if isinstance(answer, BotError):
            raise answer
        return answer


def _serve(pipe: Connection, source: Source) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_arena, daemon=True).start()
    # What a bot prints must not get into the table, or the JSON.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.argv = [source.place]
    with contextlib.suppress(EOFError, OSError):
        try:
            bot = _blaming_the_bot(source.load)
            pipe.send(None)
            while True:
                pipe.send(_blaming_the_bot(partial(_turn, bot, *pipe.recv())))
        except BotError as error:
            pipe.send(error)


def _turn(bot: Bot, board: Sight, luck: str) -> list[Move]:
    random.seed(luck)
    answer = bot(board)
    try:
        return moves_in(answer)
    except NotationError as error:
        raise BotError(f"gave a wrong answer. {error}") from None


def _blaming_the_bot(call: Callable[[], _Result]) -> _Result:
    try:
        return call()
    except BotError:
        raise
    except BaseException as error:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if not _is_plumbing(frame.filename)]
        what = f"{type(error).__name__}: {error}".removesuffix(": ")
        raise BotError(f"raised {what}", "".join(report.format()).rstrip()) from None


def _is_plumbing(file: str) -> bool:
    return Path(file).parent == Path(__file__).parent or "importlib" in file


def _exit_with_the_arena() -> None:
    """However that ends, `kill -9` included, and even if the bot is stuck in a loop."""
    arena = multiprocessing.parent_process()
    assert arena is not None
    arena.join()
    os._exit(0)
