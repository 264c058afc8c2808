import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from impatience.cli import hosting
from impatience.cli.common import fail, say
from impatience.cli.hosting import load_config, one_line_errors, redis_of

if TYPE_CHECKING:
    from impatience.runtime.config import Config
    from impatience.runtime.https.site import Site


def serve(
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
    """Run the server. Each option is also a variable, such as IMPATIENCE_PORT."""
    from impatience.app.backup_schedule import scheduled_backups
    from impatience.app.process import bind, run_node, stop_signals
    from impatience.app.supervisor import run_workers
    from impatience.gateway.addresses import local_url, shareable_url
    from impatience.runtime.https.site import behind, site_of
    from impatience.runtime.logs import set_up_logging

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
    if config.workers > 1 and sys.platform == "win32":
        fail(
            "workers cannot share a port on Windows. Run a server on each of several ports, behind a proxy.",
            2,
        )
    if config.min_replicas and not config.redis_url:
        fail("the built-in Redis has no replicas. Unset IMPATIENCE_MIN_REPLICAS, or give --redis-url.", 2)
    with one_line_errors():
        site = site_of(config)
    config = behind(site, config)
    set_up_logging(config)
    for number in stop_signals():  # Until the node takes these over, unwind, so that our Redis is stopped.
        signal.signal(number, signal.default_int_handler)

    with (
        contextlib.suppress(KeyboardInterrupt),
        one_line_errors(),
        bind(config.host, config.port) as listener,
    ):
        bound = listener.getsockname()[1]

        def announce() -> None:
            say(f"Impatience is running. Open {local_url(config.host, bound)}")
            if shared := shareable_url(config, bound):
                say(f"Friends can open {shared}")
            elif site:
                say(f"This computer can open {site.url}")
            elif config.host == "127.0.0.1":
                say("Only this computer can reach it. For friends on your network, add --host 0.0.0.0")
            if site and site.is_self_signed:
                say(f"Browsers will warn of its certificate, unless they trust {site.root_certificate}")
            elif site:
                say(
                    "The first certificate can take a minute. The log says when it comes, or why it does not."
                )

        with (
            redis_of(config, share=False) as url,
            _https(site, config, bound),
            scheduled_backups(config, url),
        ):
            (run_node if config.workers == 1 else run_workers)(config, url, listener, announce)


@contextlib.contextmanager
def _https(site: "Site | None", config: "Config", node_port: int) -> Iterator[None]:
    if site is None:
        if sys.platform != "win32":
            from impatience.runtime.https.caddy import stop_leftover_caddy

            stop_leftover_caddy(config.caddy_folder)
        yield
        return
    from impatience.runtime.https.caddy_program import find_caddy

    program = find_caddy(lambda line: say(line, err=True))
    from impatience.runtime.https.caddy import running_caddy

    with running_caddy(program, site, config, node_port):
        yield
