"""The benchmark still speaks the server's protocol. Speed is never judged here."""

import json
import subprocess
import sys

from tests.support.browser import missing
from tests.support.released import ROOT


def test_a_tiny_run_has_every_move_acked_and_heard(tmp_path):
    contenders = "impatience,reordered,released,relay"
    options = f"--only paced --contenders {contenders} --players 24 --seconds 0.3 --rounds 1"
    command = [sys.executable, "-m", "bench.server", "--markdown", "--no-plot", "--out", tmp_path]
    done = subprocess.run([*command, *options.split()], cwd=ROOT, capture_output=True, text=True)
    if "git history" in done.stderr:
        missing(done.stderr)
    assert done.returncode == 0, done.stderr

    assert [path.name for path in tmp_path.iterdir()] == ["server-partial.json"]
    samples = json.loads((tmp_path / "server-partial.json").read_text())["samples"]["paced"]
    assert set(samples) == set(contenders.split(","))
    (ours,) = samples["impatience"]
    for (sample,) in samples.values():
        assert sample["sent"] == sample["acked"] == ours["sent"] > 0
        assert sample["heard"] == ours["heard"] > 0
    assert "| Players | 24 | 24 | 24 | 24 |" in done.stdout
