import contextlib
import signal
import sys
from typing import Annotated

import typer

from impatience.cli.common import fail, say
from impatience.cli.hosting import DataDir, RedisUrl, load_config, one_line_errors, redis_of


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="Use 0.0.0.0 to let friends on your network in.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[int | None, typer.Option(help="0 takes any free port.", show_default="8040")] = None,
    redis_url: RedisUrl = None,
    data_dir: DataDir = None,
    workers: Annotated[int | None, typer.Option(help="Processes on the one port.", show_default="1")] = None,
) -> None:
    """Run the server. Each option is also a variable, such as IMPATIENCE_PORT."""
    from impatience.app.process import bind, run_node, stop_signals
    from impatience.app.supervisor import run_workers
    from impatience.gateway.addresses import local_url, shareable_url
    from impatience.runtime.logs import set_up_logging

    config = load_config(host=host, port=port, redis_url=redis_url, data_dir=data_dir, workers=workers)
    if config.workers > 1 and sys.platform == "win32":
        fail(
            "workers cannot share a port on Windows. Run a server on each of several ports, behind a proxy.",
            2,
        )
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
            elif config.host == "127.0.0.1":
                say("Only this computer can reach it. For friends on your network, add --host 0.0.0.0")

        with redis_of(config, share=False) as url:
            (run_node if config.workers == 1 else run_workers)(config, url, listener, announce)
