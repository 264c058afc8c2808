import getpass
import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from impatience.cli import hosting
from impatience.cli.common import fail, say
from impatience.cli.hosting import load_config, one_line_errors, private_draft

if TYPE_CHECKING:
    from impatience.runtime.config import Config

_SECONDS_TO_STOP_THE_REST = 60


def service(
    host: hosting.Host = None,
    port: hosting.Port = None,
    redis_url: hosting.RedisUrl = None,
    data_dir: hosting.DataDir = None,
    workers: hosting.Workers = None,
    domain: hosting.Domain = None,
    https_port: hosting.HttpsPort = None,
    http_port: hosting.HttpPort = None,
    backup_hours: hosting.BackupHours = None,
    backup_keep: hosting.BackupKeep = None,
    manager: Annotated[
        Literal["systemd", "launchd"] | None,
        typer.Option(help="What will run it.", case_sensitive=False, show_default="this system's"),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="The file to write.", show_default="one in this folder")
    ] = None,
) -> None:
    """Write a file that starts the server on boot, with these options and your IMPATIENCE_ variables."""
    from impatience.app.service_files import LAUNCHD_LABEL, Service, launchd_plist, systemd_unit
    from impatience.runtime.https.site import site_of

    if sys.platform == "win32":
        fail("Windows has neither systemd nor launchd. `docker compose up -d` starts again on boot.", 2)
    config = load_config(
        host=host,
        port=port,
        redis_url=redis_url,
        data_dir=data_dir,
        workers=workers,
        domain=domain,
        https_port=https_port,
        http_port=http_port,
        backup_hours=backup_hours,
        backup_keep=backup_keep,
    )
    with one_line_errors():
        site = site_of(config)
    described = Service(
        python=sys.executable,
        user=getpass.getuser(),
        environment=_environment(config),
        needs_low_ports=any(
            0 < each < 1024 for each in (config.port, *(site.ports.values() if site else ()))
        ),
        stop_seconds=config.drain_seconds + _SECONDS_TO_STOP_THE_REST,
        log_file=Path.home() / "Library/Logs/impatience.log",
    )
    if (manager or ("launchd" if sys.platform == "darwin" else "systemd")) == "systemd":
        content, home = systemd_unit(described), Path("/etc/systemd/system/impatience.service")
        steps = ["systemctl daemon-reload", "systemctl enable impatience", "systemctl restart impatience"]
        read_log = "journalctl -u impatience -f"
    else:
        content, home = launchd_plist(described), Path(f"/Library/LaunchDaemons/{LAUNCHD_LABEL}.plist")
        steps = [f"launchctl bootstrap system {home}"]
        read_log = shlex.join(["tail", "-f", str(described.log_file)])
    file = output or Path(home.name)
    with private_draft(file) as draft:  # It may hold the password of a Redis.
        draft.write(content)
    if file.absolute() != home:
        steps.insert(0, shlex.join(["install", "-m", "600", str(file.absolute()), str(home)]))
    say(f"Wrote {file}, which runs the server as {described.user}. To start it now and on every boot:")
    for step in steps:
        say(f"  sudo {step}")
    say(f"To read its log: {read_log}")
    say(f"Its data folder is {config.data_dir.absolute()}")
    if described.user == "root":
        say("It need not run as root. Write the file without sudo, as the user whose data it is to serve.")


def _environment(config: "Config") -> dict[str, str]:
    """A service starts in another folder and with no variables, so all that was chosen is spelled out."""
    chosen = config.model_dump(mode="json", include=config.model_fields_set)
    chosen["data_dir"] = config.data_dir.absolute()
    if config.backup_dir:
        chosen["backup_dir"] = config.backup_dir.absolute()
    if not config.webhook_origins:
        chosen["webhook_origins"] = "none"
    settings = {
        f"IMPATIENCE_{name.upper()}": ",".join(value) if isinstance(value, list) else str(value)
        for name, value in sorted(chosen.items())
    }
    # With these it finds the same Redis and Caddy, and trusts the same authorities.
    kept = ("PATH", "XDG_CACHE_HOME", "SSL_CERT_FILE")
    return settings | {name: os.environ[name] for name in kept if name in os.environ}
