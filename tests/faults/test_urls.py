"""A Redis that cannot be used gets one clear line, which never holds a password."""

import contextlib

import pytest

from impatience.runtime.errors import StartupError
from impatience.runtime.storage.database import Database
from tests.faults.setups import PRIMARY, Sentinels, reserve_port


@pytest.fixture
def closed_port():
    with contextlib.ExitStack() as stack:
        yield reserve_port(stack)


async def complaint_about(url):
    with pytest.raises(StartupError) as caught:
        await Database.open(url, "test")
    line = str(caught.value)
    assert not any(word in line for word in ("s3cret", "w4tch", "\n"))
    return line


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("redis://:s3cret/x@127.0.0.1:{port}", "%2F"),
        ("redis://:s3cret#x@127.0.0.1:{port}", "%23"),
        ("redis://127.0.0.1:{port}?password=x@s3cret", "%40"),
        ("redis://ada:s3cret", "Write it as redis[s]://"),
        ("redis://:[s3cret]@127.0.0.1:{port}", "Write it as redis[s]://"),
        (":s3cret@127.0.0.1:{port}", "Write it as redis[s]://"),
        ("redis+sentinel://:s3cret@127.0.0.1:{port}", "/name"),
        ("redis+sentinel://ada:s3cret/races", "/name"),
        ("redis://:s3cret@127.0.0.1:{port}?colour=s3cret", "An option"),
        ("rediss://:s3cret@127.0.0.1:{port}?ssl_cert_reqs=s3cret", "An option"),
        ("redis://127.0.0.1:{port}/prod", "must be a number"),
        ("redis://127.0.0.1:{port}/1/2", "must be a number"),
        ("redis://127.0.0.1:{port}/-1", "must be a number"),
        ("redis+sentinel://127.0.0.1:{port}/races/prod", "must be a number"),
        ("redis://:s3cret@127.0.0.1:{port}/0", "at redis://127.0.0.1:{port}/0: "),
        ("redis://:s3cret@127.0.0.1:{port},127.0.0.1:s3cret", "Write it as redis[s]://"),
        ("redis://:s3cret@,", "Write it as redis[s]://"),
        ("redis://:s3cret@127.0.0.1:{port},127.0.0.1:{port}/prod", "must be a number"),
        ("redis://:s3cret,w4tch@127.0.0.1:{port}, localhost:{port}", "; localhost:{port}: "),
        ("redis://127.0.0.1:{port}?password=s3cret", "at redis://127.0.0.1:{port}: "),
        ("redis+sentinel://:s3cret@127.0.0.1:{port}/races?sentinel_password=w4tch", "no Sentinel"),
    ],
)
async def test_a_bad_url(url, advice, closed_port):
    assert advice.format(port=closed_port) in await complaint_about(url.format(port=closed_port))


async def test_wrong_passwords_certificates_and_names(patient):
    with Sentinels() as setup:
        url, watcher = setup.url, f"127.0.0.1:{setup.sentinels[0].port}"
        assert "password" in await complaint_about(url.replace("s3cret", "s3cret2"))
        assert "password" in await complaint_about(url.replace("w4tch", "w4tch2"))
        assert "certificate" in await complaint_about(url.replace(setup.trust, ""))
        assert "No such master" in await complaint_about(url.replace(f"/{PRIMARY}?", "/other?"))
        plain = f"rediss://:{url.rpartition('=')[2]}@{watcher}?{setup.trust}"
        assert "it is a Sentinel" in await complaint_about(plain)


@pytest.mark.parametrize(("policy", "warns"), [("noeviction", False), ("volatile-lru", True)])
async def test_a_redis_that_would_evict_rooms_is_warned_of(own_redis, caplog, policy, warns):
    own_redis.command("CONFIG", "SET", "maxmemory", "100mb", "maxmemory-policy", policy)
    await (await Database.open(own_redis.url, "test")).aclose()
    assert ("noeviction" in caplog.text) == warns
