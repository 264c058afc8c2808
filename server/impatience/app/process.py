"""A node as a process: its socket, its event loop and its signals."""

import asyncio
import contextlib
import errno
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess

from starlette.concurrency import run_in_threadpool

from impatience.app.event_loop import new_loop
from impatience.app.server import BACKLOG, serving
from impatience.protocol.text import load_lookalikes
from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError

_THREAD_SLICE_SECONDS = 0.0001
"""How long the loop waits for a busy thread, after each system call. Python's default is fifty times that."""


def stop_signals() -> list[signal.Signals]:
    # Under nohup, a closed terminal is no reason to stop.
    hangs_up = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if hangs_up else [])]


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(f"port {port} is already in use. Choose another with --port.") from None
        raise StartupError(
            f"cannot listen on {host} port {port}: {str(error.strerror).partition(' (')[0]}."
        ) from None


def run_node(config: Config, redis_url: str, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until a signal comes, or the supervising process dies."""
    _allow_many_sockets()
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_serve_until_stopped(config, redis_url, listener, on_ready))


async def _serve_until_stopped(
    config: Config, redis_url: str, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    async with serving(config, redis_url, listener):
        if sys.platform != "win32":
            for number in stop_signals():
                loop.add_signal_handler(number, stop.set)
            if parent := multiprocessing.parent_process():
                threading.Thread(target=_stop_with, args=(parent,), daemon=True).start()
        await run_in_threadpool(load_lookalikes)  # This also loads what Starlette needs to stream an answer.
        sys.setswitchinterval(_THREAD_SLICE_SECONDS)
        _tune_garbage_collection()
        on_ready()
        await stop.wait()


def _stop_with(parent: BaseProcess) -> None:
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def _tune_garbage_collection() -> None:
    # What is loaded by now stays for good, and a move's garbage is freed by reference counts alone.
    gc.collect()
    gc.freeze()
    gc.set_threshold(2000, 3, 100)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (max(soft, min(hard, 1 << 20) if hard > 0 else 10_240), hard)
            )
