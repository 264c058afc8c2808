import asyncio

import typer

from impatience.cli import hosting
from impatience.cli.common import say
from impatience.cli.hosting import load_config, one_line_errors


def doctor(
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
) -> None:
    """Check a running server, from Redis to a socket through its public address.

    Give it the options and the variables that `serve` has.
    """
    from impatience.app.checkup import check_up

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

    async def count_failures() -> int:
        failures = 0
        async for finding in check_up(config):
            say(f"{finding.verdict:<5}{finding.subject}: {finding.text}")
            failures += finding.verdict == "FAIL"
        return failures

    with one_line_errors():
        if asyncio.run(count_failures()):
            raise typer.Exit(1)
