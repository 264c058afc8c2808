"""The set-ups of Redis that the fault run plays on. Whatever is done to one, `mend` makes it whole again."""

import contextlib

from redis import Redis, RedisCluster

from tests.faults.setups import PRIMARY, ConfiguredRedis, form_cluster, reserve_port, sentinel_lines, wait_for

FAILOVER_MS = 500
"""How long a primary may be silent before it is replaced."""
NEVER_MS = 120_000

_DURABLE = ('save ""', "appendonly yes", "repl-diskless-sync-delay 0", "auto-aof-rewrite-min-size 8mb")
# Faults change these, and a Sentinel may then write them to the config file.
_AS_AT_FIRST = ("--appendfsync", "always", "--maxmemory", "0", "--masterauth", "")


def is_running(server):
    return server.process.poll() is None


def is_primary(server):
    return server.command("INFO", "replication")["role"] == "master"


class Shard:
    """A primary and its replicas. `primary` is as of the last time that it was found whole."""

    def __init__(self, servers):
        self.servers, self.primary = servers, servers[0]

    @property
    def replicas(self):
        return [server for server in self.servers if server is not self.primary]

    def is_whole(self):
        states = {server: server.command("INFO", "replication", "persistence") for server in self.servers}
        primaries = [server for server, state in states.items() if state["role"] == "master"]
        # After a full copy, a replica's own file is out of date until it has been rewritten.
        if len(primaries) != 1 or any(
            state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"] for state in states.values()
        ):
            return False
        (self.primary,) = primaries
        links = [(states[one]["master_port"], states[one]["master_link_status"]) for one in self.replicas]
        return all(link == (self.primary.port, "up") for link in links)


class Topology(contextlib.ExitStack):
    """No primary is replaced until `allow_failovers` is called. Each server has a folder in `folder`."""

    name: str
    sentinels = ()

    def __init__(self, folder, replicas=1):
        super().__init__()
        self.folder, self.replicas = folder, replicas

    def __enter__(self):
        try:
            self._build()
            self.mend()
        except BaseException:
            self.close()
            raise
        return self

    @property
    def servers(self):
        return [server for shard in self.shards for server in shard.servers]

    @property
    def primaries(self):
        return [shard.primary for shard in self.shards]

    def mend(self):
        """Start the servers that have died, and wait until all agree on each shard's primary."""
        for server in self.servers:
            if not is_running(server):
                server.start()
        wait_for(lambda: all(shard.is_whole() for shard in self.shards) and self._all_agree())

    def reader(self):
        """A client for the primaries of the moment."""
        return Redis.from_url(self.shards[0].primary.url, decode_responses=True)

    def shard_of(self, key):
        return self.shards[0]

    def allow_failovers(self, allowed=True):
        pass

    def _all_agree(self):
        return True

    def _start(self, port, lines, *arguments):
        (folder := self.folder / str(port)).mkdir()
        server = ConfiguredRedis(folder, port, [f"port {port}", *lines], *arguments).start()
        self.callback(server.kill)
        return server

    def _data_server(self, *lines):
        return self._start(reserve_port(self), [*_DURABLE, *lines], *_AS_AT_FIRST)


class Single(Topology):
    name = "single"

    def _build(self):
        self.replicas, self.shards = 0, [Shard([self._data_server()])]
        self.url = self.shards[0].primary.url


class Sentinel(Topology):
    """One shard, and three Sentinels."""

    name = "sentinel"

    def _build(self):
        primary = self._data_server()
        replicas = [self._data_server(f"replicaof 127.0.0.1 {primary.port}") for _ in range(self.replicas)]
        self.shards = [Shard([primary, *replicas])]
        ids = {reserve_port(self): str(number) * 40 for number in range(1, 4)}
        times = {"down_after": NEVER_MS, "failover_timeout": 2000}
        self.sentinels = [
            self._start(port, sentinel_lines(primary, port, ids, **times), "--sentinel") for port in ids
        ]
        for sentinel in self.sentinels:
            self.quicken(sentinel)
        self.url = f"redis+sentinel://{','.join(f'127.0.0.1:{port}' for port in ids)}/{PRIMARY}"

    def quicken(self, sentinel):
        """By default it leaves an old primary alone for 8 s, and rests for 30 s after it has been held up."""
        periods = {"INFO": 500, "PUBLISH": 200, "ASK": 200, "TILT": 1000}
        for name, ms in periods.items():
            sentinel.command("SENTINEL", "DEBUG", f"{name}-PERIOD", ms)

    def allow_failovers(self, allowed=True):
        after = FAILOVER_MS if allowed else NEVER_MS
        for sentinel in filter(is_running, self.sentinels):
            sentinel.command("SENTINEL", "SET", PRIMARY, "down-after-milliseconds", after)

    def _all_agree(self):
        return all(map(self._is_content, filter(is_running, self.sentinels)))

    def _is_content(self, sentinel):
        primary, replicas = (sentinel.command(f"SENTINEL {what}", PRIMARY) for what in ("MASTER", "SLAVES"))
        links = [(replica["flags"], replica["master-link-status"]) for replica in replicas]
        is_ours = (primary["port"], primary["flags"]) == (self.shards[0].primary.port, "master")
        return is_ours and links == [("slave", "ok")] * self.replicas


class Cluster(Topology):
    """Three shards, each of which plays on while another is down."""

    name = "cluster"

    def _build(self):
        lines = [
            "cluster-enabled yes",
            "cluster-require-full-coverage no",
            "cluster-allow-replica-migration no",
            "cluster-replica-validity-factor 0",
        ]
        ports = [reserve_port(self) for _ in range(3 * (1 + self.replicas))]
        buses = {self._data_server(*lines, f"cluster-port {port}"): port for port in ports}
        self.shards = [Shard(list(buses)[number::3]) for number in range(3)]
        self.allow_failovers()  # It also makes news travel fast.
        form_cluster(self.primaries, buses)
        for shard in self.shards:
            primary = shard.primary.command("CLUSTER", "MYID")
            for replica in shard.replicas:
                wait_for(
                    lambda replica=replica, primary=primary: replica.command("CLUSTER", "REPLICATE", primary)
                )
        self.mend()
        self.allow_failovers(False)
        self.url = f"redis://127.0.0.1:{self.shards[0].primary.port}"

    def reader(self):
        return RedisCluster.from_url(self.url, decode_responses=True)

    def shard_of(self, key):
        with self.reader() as cluster:
            port = cluster.get_node_from_key(key).port
        return next(shard for shard in self.shards if any(server.port == port for server in shard.servers))

    def allow_failovers(self, allowed=True):
        after = str(FAILOVER_MS if allowed else NEVER_MS)
        for server in self.servers:
            server.options = (*_AS_AT_FIRST, "--cluster-node-timeout", after)
            server.command("CONFIG", "SET", "cluster-node-timeout", after)

    def _all_agree(self):
        roles = {server.port: "master" if server in self.primaries else "slave" for server in self.servers}
        views = [_view_of(server) for server in self.servers]
        return (
            all(view == views[0] for view in views)
            and {port: flags for port, (flags, _, _) in views[0].items()} == roles
            and all(server.command("CLUSTER INFO")["cluster_state"] == "ok" for server in self.servers)
        )


def _view_of(server):
    """By port: each server's flags, its primary and its slots."""
    lines = map(str.split, server.command("CLUSTER", "NODES").splitlines())
    return {
        int(address.partition("@")[0].rpartition(":")[2]): (flags.removeprefix("myself,"), primary, rest[4:])
        for _, address, flags, primary, *rest in lines
    }


TOPOLOGIES = {kind.name: kind for kind in (Single, Sentinel, Cluster)}
