"""Records are stored packed, and those stored plain are packed later, with nothing lost."""

import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from impatience.protocol.codes import new_id
from impatience.races import packer, records
from impatience.races.packed import as_packed, as_plain
from impatience.runtime import packing
from impatience.runtime.steps import at_once
from tests.support.races import WIN, eventually, play, race
from tests.support.records import finished_race, lengthen
from tests.support.workers import Jobs

ACTIONS = st.sampled_from(["draw", "undo", "t13>f", "t1>t2 w>f"])
RUNS = st.fixed_dictionaries(
    {
        "name": st.text(),
        "moves": st.lists(ACTIONS),
        "timeline": st.lists(st.tuples(st.integers(0, 2**53), ACTIONS)),
        "of a later version": st.booleans(),
    }
)


@given(st.lists(RUNS, max_size=3))
def test_any_record_comes_back_byte_for_byte(runs):
    text = json.dumps({"record": {"players": runs}}, separators=(",", ":"), ensure_ascii=False).encode()
    assert as_plain(as_packed(text)) == text


def test_a_record_that_would_not_come_back_whole_is_not_packed():
    with pytest.raises(ValueError, match="whole"):
        as_packed(b'{"record":{"players":[{"moves":["a,b"],"timeline":[]}]}}')


def test_a_large_value_is_packed_and_unpacked_in_many_steps_and_never_in_part():
    text = " ".join(map(str, range(50_000))).encode()
    packed = at_once(packing.pack([text]))
    assert (*at_once(packing.unpack(packed)), packing.unpacked_size(packed)) == (text, len(text))
    assert min(len(list(packing.pack([text]))), len(list(packing.unpack(packed)))) > 20
    with pytest.raises(zlib.error):
        at_once(packing.unpack(packed[:-8]))


async def test_a_small_value_that_unpacks_to_much_is_opened_off_the_event_loop(server, monkeypatch):
    _, race_id = await finished_race(server)
    await lengthen(server, race_id, 9900)
    assert (await server.node.stores.archive.version(race_id)).size < records.LIGHT_BYTES
    openings = Jobs(monkeypatch, records.take_apart)
    await server.get(f"/api/races/{race_id}")
    assert len(openings.begun) == 1


async def test_records_are_plain_beside_a_released_node_and_packed_when_it_has_long_gone(
    server, shared_redis
):
    keys, archive, redis = server.node.stores.database.keys, server.node.stores.archive, shared_redis.command
    seen, turn = keys.name("format", "released-node"), packer.turn_key(server.node.stores.database)
    redis("ZADD", keys.nodes, server.now(), released := new_id())
    (ada,) = await race(server, 1)
    await play(ada, WIN["moves"])
    race_id = (await ada.phase("finished"))["race"]
    plain, served = await archive.version(race_id), await server.get(f"/api/races/{race_id}")
    redis("SET", keys.name("race:damaged"), '{"record":{}}')
    await ada.rematch()

    redis("ZREM", keys.nodes, released)
    await server.node.packer.pack_all()
    assert (await archive.version(race_id), plain.is_packed, redis("GET", keys.format)) == (plain, False, "1")

    await eventually(lambda: len(server.node.runtime.health.alive) == 1)
    assert redis("DEL", seen, turn) == 2  # As time would.
    await server.node.packer.pack_all()
    packed = await archive.version(race_id)
    assert (packed.is_packed, packed.expires_at, redis("GET", keys.format)) == (True, plain.expires_at, "2")
    assert packed.size < plain.size * 0.6
    assert (await server.get(f"/api/races/{race_id}")).body == served.body
    assert redis("GET", keys.name("race:damaged")) == '{"record":{}}'
    assert (await server.get(f"/api/races/{ada.room['race']}")).status == 403


async def test_packing_does_not_bring_back_a_record_that_was_replaced_or_has_gone(server, shared_redis):
    _, race_id = await finished_race(server)
    archive, key = server.node.stores.archive, server.node.stores.database.keys.name(f"race:{race_id}")
    first = await archive.version(race_id)
    await lengthen(server, race_id, 40)
    second = await archive.version(race_id)
    await archive.replace(race_id, first, b"stale")
    assert await archive.version(race_id) == second
    shared_redis.command("DEL", key)
    await archive.replace(race_id, second, b"stale")
    assert not shared_redis.command("EXISTS", key)
