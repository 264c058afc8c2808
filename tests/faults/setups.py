"""A real Redis Cluster and a real Sentinel set-up on 127.0.0.1, each with passwords and mutual TLS."""

import contextlib
import itertools
import shlex
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import trustme
from redis import RedisCluster, RedisError

from tests.support.redis import RedisServer, program

PASSWORD, SENTINEL_PASSWORD = "s3cret/@:?#&word", "w4tch/@:?#&word"
PRIMARY = "races"
SLOTS = 16_384


def reserve_port(stack):
    """On Linux a socket that is bound but not listening keeps a port for Redis, across its restarts too."""
    holder = stack.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform != "linux":
        holder.close()
    return port


def wait_for(check):
    deadline = time.monotonic() + 60
    while True:
        with contextlib.suppress(RedisError):
            if result := check():
                return result
        assert time.monotonic() < deadline, "Redis did not get there"
        time.sleep(0.02)


class ConfiguredRedis(RedisServer):
    """Has a config file, which Sentinels can rewrite. `arguments` override it.

    Nodes reach it on `port`, and the test on its Unix socket.
    """

    def __init__(self, folder, port, lines, *arguments):
        super().__init__(folder, *arguments)
        self.port = port
        (folder / "redis.conf").write_text("\n".join(["bind 127.0.0.1", "unixsocket r.sock", *lines]))

    def start(self):
        command = [program(), str(self.folder / "redis.conf"), "--logfile", "redis.log", *self.options]
        # It goes on ignoring SIGXFSZ, so that past a limit on files' size a write fails as on a full disk.
        self.process = subprocess.Popen(command, cwd=self.folder, restore_signals=False)
        wait_for(lambda: self.command("PING"))
        return self


class TlsRedis(ConfiguredRedis):
    def __init__(self, folder, port, password, lines, *arguments):
        secure = ["port 0", f"tls-port {port}", f'requirepass "{password}"']
        super().__init__(folder, port, secure + lines, *arguments)
        self.url = f"unix://:{quote(password, safe='')}@{folder}/r.sock"


class _Setup(contextlib.ExitStack):
    def __enter__(self):
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="redis-")))
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.folder / "ca.pem")
        certificate = authority.issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(self.folder / "redis.pem")
        self.login = f"default:{quote(PASSWORD, safe='')}@"
        self.trust = f"ssl_ca_certs={self.folder}/ca.pem&ssl_certfile={self.folder}/redis.pem"
        try:
            self._build()
        except BaseException:
            self.close()
            raise
        return self

    def _server(self, port, password, lines, *arguments):
        folder = self.folder / str(port)
        folder.mkdir()
        files = {"ca-cert": "ca.pem", "cert": "redis.pem", "key": "redis.pem"}
        tls = [f"tls-{kind}-file {shlex.quote(str(self.folder / name))}" for kind, name in files.items()]
        tls += ["tls-auth-clients yes", "tls-replication yes"]
        server = TlsRedis(folder, port, password, tls + lines, *arguments).start()
        self.callback(server.kill)
        return server

    def _data_server(self, *lines):
        durable = ['save ""', "appendonly yes", "appendfsync always", "repl-diskless-sync-delay 0"]
        return self._server(reserve_port(self), PASSWORD, [*durable, f'masterauth "{PASSWORD}"', *lines])


def catch_up(replica, primary):
    """Wait until the replica has all that the primary has now."""
    wait_for(lambda: replica.command("INFO", "replication").get("master_link_status") == "up")
    offset = primary.command("INFO", "replication")["master_repl_offset"]
    wait_for(lambda: replica.command("INFO", "replication")["slave_repl_offset"] >= offset)


def form_cluster(shards, buses):
    """Share the slots out among `shards`. `buses` has every server, with the port of its cluster bus."""
    for number, shard in enumerate(shards):
        first, end = (SLOTS * edge // len(shards) for edge in (number, number + 1))
        shard.command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        shard.command("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
    for one, other in itertools.combinations(buses, 2):
        other.command("CLUSTER", "MEET", "127.0.0.1", one.port, buses[one])
    for server in buses:
        wait_for(lambda server=server: server.command("CLUSTER INFO")["cluster_state"] == "ok")


def move_slot(slot, source, target, shards, choose, *login):
    """As `redis-cli --cluster reshard` does. Yields after moving the keys that `choose` picks each time."""
    source_id, target_id = (shard.command("CLUSTER", "MYID") for shard in (source, target))
    target.command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    while keys := source.command("CLUSTER", "GETKEYSINSLOT", slot, 100):
        source.command("MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, *login, "KEYS", *choose(keys))
        yield
    for shard in (target, source, *shards):
        shard.command("CLUSTER", "SETSLOT", slot, "NODE", target_id)


def sentinel_lines(primary, own, ids, *, down_after, failover_timeout):
    """The config of the Sentinel on the port `own`. `ids` has every Sentinel's, by port."""
    return [
        f"sentinel myid {ids[own]}",
        f"sentinel monitor {PRIMARY} 127.0.0.1 {primary.port} 2",
        f"sentinel down-after-milliseconds {PRIMARY} {down_after}",
        f"sentinel failover-timeout {PRIMARY} {failover_timeout}",
        *(f"sentinel known-sentinel {PRIMARY} 127.0.0.1 {port} {ids[port]}" for port in ids if port != own),
    ]


class Cluster(_Setup):
    """Three shards, and a spare server that can become a fourth or a replica."""

    def _build(self):
        buses = [reserve_port(self) for _ in range(4)]
        servers = [
            self._data_server("cluster-enabled yes", "tls-cluster yes", f"cluster-port {bus}")
            for bus in buses
        ]
        *self.shards, self.spare = servers
        form_cluster(self.shards, dict(zip(servers, buses, strict=True)))
        self.url = f"rediss://{self.login}127.0.0.1:{self.shards[0].port}?{self.trust}"
        self.client = self.enter_context(RedisCluster.from_url(self.url, decode_responses=True))

    def slot_of(self, key):
        return self.client.keyslot(key)

    def owner_of(self, slot):
        port = self.client.nodes_manager.get_node_from_slot(slot).port
        return next(one for one in (*self.shards, self.spare) if one.port == port)

    def slots_in_use(self, shard):
        return {self.slot_of(key) for key in shard.command("KEYS", "*")}

    def migrate(self, slot, order):
        """Move a slot to the spare, yielding after each key."""
        source = self.owner_of(slot)
        yield from move_slot(
            slot, source, self.spare, self.shards, lambda keys: [order(keys)], "AUTH", PASSWORD
        )
        self.client.nodes_manager.initialize()

    def add_replica(self, shard):
        wait_for(lambda: self.spare.command("CLUSTER", "REPLICATE", shard.command("CLUSTER", "MYID")))
        catch_up(self.spare, shard)
        return self.spare


class Sentinels(_Setup):
    """A primary, a replica and three Sentinels, which take the primary for dead only once told to hurry."""

    def _build(self):
        self.primary = self._data_server()
        self.replica = self._data_server(f"replicaof 127.0.0.1 {self.primary.port}")
        catch_up(self.replica, self.primary)
        ids = {reserve_port(self): str(number) * 40 for number in range(1, 4)}
        self.sentinels = [
            self._server(port, SENTINEL_PASSWORD, self._lines(port, ids), "--sentinel") for port in ids
        ]
        for sentinel in self.sentinels:
            wait_for(lambda sentinel=sentinel: self._knows_the_replica(sentinel))
        self.url = (
            f"rediss+sentinel://{self.login}{','.join(f'127.0.0.1:{port}' for port in ids)}/{PRIMARY}"
            f"?{self.trust}&sentinel_username=default&sentinel_password={quote(SENTINEL_PASSWORD, safe='')}"
        )

    def hurry(self):
        for sentinel in self.sentinels:
            if sentinel.process.poll() is None:
                sentinel.command("SENTINEL", "SET", PRIMARY, "down-after-milliseconds", 1000)

    def _lines(self, own, ids):
        lines = sentinel_lines(self.primary, own, ids, down_after=120_000, failover_timeout=4000)
        return [*lines, f'sentinel auth-pass {PRIMARY} "{PASSWORD}"']

    def _knows_the_replica(self, sentinel):
        replicas = sentinel.command("SENTINEL SLAVES", PRIMARY)
        return replicas and replicas[0].get("master-link-status") == "ok"
