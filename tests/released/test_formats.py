"""What any release has stored opens, whole, in this one."""

import contextlib
import gzip
import json
import re

import pytest

from impatience.runtime.storage.backup import restore_backup
from impatience.runtime.storage.database import FORMAT, Database
from tests.released.sample import SAMPLES, look


def assert_holds(found, expected, path=""):
    """Later versions may add fields, and change none."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        for index, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{path}[{index}]")
    else:
        assert found == expected, path


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
async def test_a_stored_sample_opens(start_server, shared_redis, key_prefix, tmp_path, version):
    sample = json.loads((SAMPLES / f"format-{version}.json").read_text())
    lines = gzip.decompress((SAMPLES / f"format-{version}.jsonl.gz").read_bytes())
    ageless = tmp_path / "sample.jsonl.gz"
    ageless.write_bytes(gzip.compress(re.sub(rb'"expires_at":\d+', b'"expires_at":null', lines)))
    async with contextlib.aclosing(await Database.open(shared_redis.url, key_prefix)) as database:
        await restore_backup(database, ageless)

    server = await start_server()
    server.skip((sample["now"] - server.now()) / 1000)
    ada = await server.client(token=sample["token"])
    await ada.join(sample["seen"]["room"]["code"])
    assert_holds(await look(server, ada, sample["seen"]["routes"]), sample["seen"])
    await ada.undo()
    await ada.undo()
    assert (ada.room["board"]["stock"], ada.room["board"]["undoable"]) == (12, 0)
