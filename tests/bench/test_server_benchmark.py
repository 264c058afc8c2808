"""The benchmark still speaks the server's protocol. Speed is never judged here."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_tiny_run_has_every_move_acked_and_heard(tmp_path):
    options = "--only paced --contenders impatience,relay --players 24 --seconds 0.3 --rounds 1"
    command = [sys.executable, "-m", "bench.server", "--markdown", "--no-plot", "--out", tmp_path]
    done = subprocess.run([*command, *options.split()], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    assert [path.name for path in tmp_path.iterdir()] == ["server-partial.json"]
    samples = json.loads((tmp_path / "server-partial.json").read_text())["samples"]["paced"]
    (ours,), (relay,) = samples["impatience"], samples["relay"]
    assert ours["sent"] == ours["acked"] == relay["sent"] == relay["acked"] > 0
    assert ours["heard"] == relay["heard"] > 0
    assert "| Players | 24 | 24 |" in done.stdout
