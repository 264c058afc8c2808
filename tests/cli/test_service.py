import os
import plistlib
import shutil
import subprocess

import pytest
from typer.testing import CliRunner

from impatience.cli import app
from impatience.runtime.config import Config
from tests.support.servers import ServerProcess


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_service(*args, **variables):
    result = CliRunner().invoke(app, ["service", *args], env=variables)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_unit_is_private_and_its_text_stays_text(tmp_path):
    said = write_service("--manager", "systemd", "--domain", "localhost", "--data-dir", 'a "b" 5%\nUser=x\\')
    unit = tmp_path / "impatience.service"
    lines = unit.read_text().splitlines()
    assert rf'Environment="IMPATIENCE_DATA_DIR={tmp_path}/a \"b\" 5%%\x0aUser=x\\"' in lines
    assert {"AmbientCapabilities=CAP_NET_BIND_SERVICE", "KillMode=mixed", "Restart=always"} <= set(lines)
    assert unit.stat().st_mode & 0o777 == 0o600
    assert "sudo systemctl enable impatience" in said
    if shutil.which("systemd-analyze"):
        verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
        assert (verdict.returncode, "impatience.service:" in verdict.stderr) == (0, False), verdict.stderr

    write_service("--manager", "systemd")
    assert "Capabilities" not in unit.read_text()


async def test_the_launchd_file_starts_a_server_with_the_same_settings(tmp_path, monkeypatch):
    variables = {
        "IMPATIENCE_WEBHOOK_ORIGINS": "none",
        "IMPATIENCE_TRUSTED_PROXIES": "10.0.0.0/8 ::1",
        "IMPATIENCE_RATE_LIMITS": "off",
        "IMPATIENCE_POOL_SIZE": "0",
    }
    said = write_service(
        "--manager", "LaunchD", "--data-dir", "<data> & more", "--backup-keep", "3", **variables
    )
    assert "launchctl bootstrap system /Library/LaunchDaemons/impatience.server.plist" in said
    job = plistlib.loads((tmp_path / "impatience.server.plist").read_bytes())
    for name, value in job["EnvironmentVariables"].items():
        monkeypatch.setenv(name, value)
    config = Config()
    assert (config.webhook_origins, config.rate_limits, config.backup_keep) == ([], False, 3)
    assert list(map(str, config.trusted_proxies)) == ["10.0.0.0/8", "::1/128"]

    os.chdir("/")
    *program, command = job["ProgramArguments"]
    server = ServerProcess(tmp_path / "log", program=program)
    try:
        await server.start()
        assert (command, (await server.get("/healthz")).status) == ("serve", 200)
        assert (tmp_path / "<data> & more/redis.pid").exists()
    finally:
        await server.aclose()
