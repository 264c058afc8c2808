"""Real Redis servers for tests, found or installed just as `serve` does it."""

import functools
import socket
import subprocess
import time

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from impatience.runtime.storage.redis_program import find_redis


@functools.cache
def program():
    return find_redis(print)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class RedisServer:
    """A Redis on a Unix socket of its own, which can be killed and started again on its data."""

    def __init__(self, folder, *options):
        self.folder, self.options, self.process = folder, options, None
        self.url = f"unix://{folder}/r.sock"

    def start(self):
        command = [program(), "--port", "0", "--unixsocket", "r.sock", "--save", "", *self.options]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        while True:
            try:
                self.command("PING")
            except RedisError:
                assert self.process.poll() is None, "Redis would not start"
                time.sleep(0.01)
            else:
                return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def command(self, *args):
        with Redis.from_url(self.url, decode_responses=True, retry=Retry(NoBackoff(), 0)) as redis:
            return redis.execute_command(*args)
