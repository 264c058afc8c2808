"""Several nodes on one port, each in its own process, replaced when it dies."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from prometheus_client.multiprocess import mark_process_dead

from impatience.app.process import run_node, stop_signals
from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError
from impatience.runtime.logs import set_up_logging
from impatience.runtime.metrics import SHARED_FOLDER

log = logging.getLogger(__name__)

_CHECK_SECONDS = 0.25
_EXIT_SECONDS = 5


def run_workers(
    config: Config, redis_url: str, listener: socket.socket, on_ready: Callable[[], None]
) -> None:
    stop = threading.Event()
    for number in stop_signals():
        signal.signal(number, lambda *_: stop.set())
    workers: list[_Worker] = []
    with tempfile.TemporaryDirectory(prefix="impatience-metrics-") as metrics:
        os.environ[SHARED_FOLDER] = metrics
        try:
            workers.extend(_Worker(config, redis_url, listener) for _ in range(config.workers))
            for worker in workers:
                worker.wait_until_ready()
            on_ready()
            while not stop.wait(_CHECK_SECONDS):
                for index, worker in enumerate(workers):
                    if not worker.process.is_alive():
                        log.error(
                            "A worker died, and is being replaced",
                            extra={"exit_code": worker.process.exitcode},
                        )
                        mark_process_dead(worker.process.pid, metrics)  # type: ignore[no-untyped-call]
                        workers[index] = _Worker(config, redis_url, listener)
        finally:
            listener.close()
            _stop_all([worker.process for worker in workers], config.drain_seconds + _EXIT_SECONDS)


class _Worker:
    def __init__(self, config: Config, redis_url: str, listener: socket.socket) -> None:
        context = multiprocessing.get_context("spawn")
        self._report, theirs = context.Pipe(duplex=False)
        self.process = context.Process(target=_work, args=(config, redis_url, listener, theirs))
        self.process.start()
        theirs.close()

    def wait_until_ready(self) -> None:
        try:
            trouble = self._report.recv()
        except EOFError:
            trouble = "a worker stopped before it was ready."
        if trouble:
            raise StartupError(trouble)


def _work(config: Config, redis_url: str, listener: socket.socket, report: Connection) -> None:
    set_up_logging(config)
    try:
        run_node(config, redis_url, listener, lambda: report.send(None))
    except StartupError as error:
        report.send(str(error))
        sys.exit(1)
    except KeyboardInterrupt:
        pass


def _stop_all(processes: list[BaseProcess], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(max(deadline - time.monotonic(), 0))
        process.kill()
        process.join()
