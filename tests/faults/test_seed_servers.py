"""A URL names several servers of a cluster, and no one of them is needed."""

import asyncio
import contextlib

from impatience.runtime.storage import seed_servers
from impatience.runtime.storage.database import Database
from impatience.runtime.storage.keys import Keys
from tests.faults.chaos import frozen
from tests.faults.setups import Cluster, catch_up, reserve_port
from tests.faults.test_urls import complaint_about
from tests.faults.waiting import insist
from tests.support.races import eventually, race


def url_of(cluster, *ports):
    return f"rediss://{cluster.login}{','.join(f'127.0.0.1:{port}' for port in ports)}?{cluster.trust}"


async def test_nodes_start_and_run_whichever_server_is_down(start_server, key_prefix, caplog, monkeypatch):
    with Cluster() as cluster:
        first, vital, last = cluster.shards
        assert cluster.owner_of(cluster.slot_of(Keys(key_prefix).format)) is vital
        url = url_of(cluster, reserve_port(cluster), first.port, vital.port, last.port)
        assert "password" in await complaint_about(url.replace("s3cret", "s3cret2"))

        with frozen(first.process):
            await (await Database.open(url, key_prefix)).aclose()

        running = await start_server(url_of(cluster, vital.port))
        ada, _ = await race(running)
        replica = await asyncio.to_thread(cluster.add_replica, vital)
        await asyncio.to_thread(catch_up, replica, vital)
        vital.kill()
        with monkeypatch.context() as patch:
            patch.setattr(seed_servers, "FAILOVER_SECONDS", 0)
            assert f"connecting to 127.0.0.1:{vital.port}" in await complaint_about(url)

        starting = asyncio.create_task(start_server(url))
        await eventually(lambda: "Waiting for a shard" in caplog.text)
        replica.command("CLUSTER", "FAILOVER", "TAKEOVER")
        started = await starting
        await insist(lambda: ada.move("draw"))
        await ada.reconnect(started.url)
        assert ada.room["board"]["seq"] == 1
        await asyncio.gather(running.aclose(), started.aclose())


async def test_several_servers_must_be_of_a_cluster(own_redis):
    with contextlib.ExitStack() as stack:
        port, closed = reserve_port(stack), reserve_port(stack)
        own_redis.command("CONFIG", "SET", "bind", "127.0.0.1", "port", port)
        complaint = await complaint_about(f"redis://127.0.0.1:{closed},127.0.0.1:{port}")
    assert f"127.0.0.1:{port} is not in a Cluster" in complaint
