"""A Caddy in front of the node, with its certificates in the data folder."""

import contextlib
import errno
import json
import logging
import os
import signal
import socket
import ssl
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from impatience.runtime.config import Config
from impatience.runtime.errors import StartupError
from impatience.runtime.https import remedies
from impatience.runtime.https.caddy_config import caddy_config
from impatience.runtime.https.caddy_program import OTHER_WAYS
from impatience.runtime.https.site import Site
from impatience.runtime.programs.supervised import STOP_SECONDS, Supervised, try_lock

log = logging.getLogger(__name__)

_START_SECONDS = 60


@contextlib.contextmanager
def running_caddy(program: str, site: Site, config: Config, node_port: int) -> Iterator[None]:
    """Run Caddy, restarting it if it dies. Raises `StartupError`."""
    with contextlib.ExitStack() as stack:
        try:
            site.folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            site.folder.mkdir(exist_ok=True, mode=0o700)
            if not try_lock(stack.enter_context((site.folder / "server.lock").open("w"))):
                raise StartupError(
                    f"another server is using {site.folder}. Stop it, or choose another --data-dir."
                )
            (site.folder / "caddy.json").write_text(
                json.dumps(caddy_config(site, config, node_port), indent=2)
            )
            caddy = _Caddy(program, site)
            stack.callback(caddy.stop)
            caddy.start()
        except OSError as error:
            raise StartupError(f"cannot use the data folder {site.folder}: {error.strerror}.") from None
        caddy.supervise()
        yield


def stop_leftover_caddy(folder: Path) -> None:
    """For a server with no domain. The Caddy of one that was killed would still let the world in."""
    with (
        contextlib.suppress(OSError),
        (folder / "server.lock").open("w") as server_lock,
        (folder / "caddy.lock").open("w") as lock,
    ):
        if try_lock(server_lock):
            _stop_orphan(folder, lock)


def _stop_orphan(folder: Path, lock: IO[str]) -> None:
    """A server that was killed leaves its Caddy running."""
    if try_lock(lock):
        return
    with contextlib.suppress(OSError, ValueError):
        os.kill(int((folder / "caddy.pid").read_text()), signal.SIGTERM)
    deadline = time.monotonic() + STOP_SECONDS
    while not try_lock(lock):
        if time.monotonic() > deadline:
            raise StartupError(f"an earlier Caddy on {folder} will not stop. Its id is in caddy.pid.")
        time.sleep(0.05)


class _Caddy(Supervised):
    def __init__(self, program: str, site: Site) -> None:
        super().__init__("Caddy")
        self._program, self._site, self._pid_file = program, site, site.folder / "caddy.pid"

    def start(self) -> None:
        # Caddy inherits this lock, so it is held for exactly as long as a Caddy runs on the folder.
        with (self._site.folder / "caddy.lock").open("w") as lock:
            _stop_orphan(self._site.folder, lock)
            _check_ports(self._site)
            process = self._process = self._launch(lock)
            self._pid_file.write_text(str(process.pid))
        output = _Output(process, self._site)
        output.start()
        deadline = time.monotonic() + _START_SECONDS
        # An authority may take minutes, or refuse. Caddy's own certificate takes a moment.
        while not output.is_serving or (self._site.is_self_signed and not _shakes_hands(self._site)):
            if not output.is_alive() or time.monotonic() > deadline:
                process.kill()
                raise StartupError(remedies.for_failed_start(output.last_words, self._program))
            time.sleep(0.02)

    def _launch(self, lock: IO[str]) -> subprocess.Popen[bytes]:
        self._pid_file.unlink(missing_ok=True)  # By now that id may be another program's.
        try:
            return subprocess.Popen(
                [self._program, "run", "--config", "caddy.json"],
                cwd=self._site.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[lock.fileno()],
                env=os.environ | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._site.folder)),
                # Ctrl-C must reach only the server, whose last words to its players go through Caddy.
                start_new_session=True,
            )
        except OSError as error:
            raise StartupError(f"cannot run {self._program}: {error.strerror}. {OTHER_WAYS}") from None


class _Output(threading.Thread):
    """Reads Caddy's log. Only news of the certificate is passed on, as other lines can name a client."""

    def __init__(self, process: subprocess.Popen[bytes], site: Site) -> None:
        super().__init__(daemon=True)
        assert process.stderr is not None
        self._lines, self._site = process.stderr, site
        self.is_serving = False
        self.last_words = ""

    def run(self) -> None:
        with self._lines:
            for line in self._lines:
                try:
                    entry = dict(json.loads(line))
                except (ValueError, TypeError):
                    entry = {"level": "error", "msg": line.decode(errors="replace").strip()}
                self._take(entry)

    def _take(self, entry: dict[str, Any]) -> None:
        message = entry.get("msg", "")
        if message == "serving initial configuration":
            self.is_serving = True
        elif entry.get("logger") in ("tls.obtain", "tls.renew"):
            if message.endswith("successfully"):
                log.info(
                    "The certificate was renewed" if "renewed" in message else "A certificate was issued"
                )
            elif message == "could not get certificate from issuer":
                cause = str(entry.get("error"))
                log.error(
                    "No certificate was issued. Caddy will keep trying",
                    extra={"remedy": remedies.for_no_certificate(cause, self._site), "cause": cause},
                )
        elif message and not self.is_serving and entry.get("level") == "error":
            self.last_words = ": ".join(filter(None, (message, entry.get("error"))))
        elif (entry.get("logger"), message) == ("tls", "job failed"):
            log.error("Caddy could not get or store a certificate", extra={"cause": str(entry.get("error"))})


def _check_ports(site: Site) -> None:
    """Caddy would share a port with another Caddy without a word, and each would get half of the players."""
    family = socket.AF_INET6 if ":" in site.host else socket.AF_INET
    for flag, port in site.ports.items():
        try:
            socket.create_server((site.host, port), family=family).close()
        except OSError as error:
            # Any other refusal is for Caddy to meet: it may have a right that this process lacks.
            if error.errno == errno.EADDRINUSE:
                raise StartupError(remedies.for_taken_port(flag, port)) from None


def _shakes_hands(site: Site) -> bool:
    host = "127.0.0.1" if site.host in ("", "0.0.0.0", "::") else site.host
    try:
        context = ssl.create_default_context(cafile=site.root_certificate)
        with socket.create_connection((host, site.https_port), timeout=2) as plain:
            context.wrap_socket(plain, server_hostname=site.domain).close()
    except OSError:
        return False
    return True
