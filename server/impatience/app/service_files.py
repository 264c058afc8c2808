"""The files that have systemd or launchd start the server on boot, and again if it dies."""

import math
import plistlib
from dataclasses import dataclass
from pathlib import Path

LAUNCHD_LABEL = "impatience.server"


@dataclass(frozen=True)
class Service:
    python: str
    user: str
    environment: dict[str, str]
    needs_low_ports: bool
    stop_seconds: float
    log_file: Path
    """For launchd, which has no journal."""


def systemd_unit(service: Service) -> bytes:
    lines = [
        "[Unit]",
        "Description=Impatience, a multiplayer solitaire race server",
        "Wants=network-online.target",
        "After=network-online.target",
        "StartLimitIntervalSec=0",
        "",
        "[Service]",
        f"User={service.user}",
        f"ExecStart={_quoted(service.python)} -m impatience serve",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in service.environment.items()),
        "Restart=always",
        "RestartSec=2",
        "# Only the server is signalled. It needs Redis and Caddy while it drains, and then stops them.",
        "KillMode=mixed",
        f"TimeoutStopSec={math.ceil(service.stop_seconds)}",
        "NoNewPrivileges=yes",
        *(["AmbientCapabilities=CAP_NET_BIND_SERVICE"] if service.needs_low_ports else []),
        "",
        "[Install]",
        "WantedBy=multi-user.target",
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def launchd_plist(service: Service) -> bytes:
    return plistlib.dumps(
        {
            "Label": LAUNCHD_LABEL,
            "UserName": service.user,
            "ProgramArguments": [service.python, "-m", "impatience", "serve"],
            "EnvironmentVariables": service.environment,
            "RunAtLoad": True,
            "KeepAlive": True,
            "ExitTimeOut": math.ceil(service.stop_seconds),
            "StandardOutPath": str(service.log_file),
            "StandardErrorPath": str(service.log_file),
        }
    )


def _quoted(text: str) -> str:
    escapes = {ord("\\"): "\\\\", ord('"'): '\\"', ord("%"): "%%"} | {
        code: f"\\x{code:02x}" for code in range(32)
    }
    return f'"{text.translate(escapes)}"'
