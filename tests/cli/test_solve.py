import contextlib
import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from impatience.cli import app
from impatience.engine import replay
from tests.support.cases import CASES, load, win

WIN = win("big-forty")
STARTED = WIN | {"moves": WIN["moves"][:10]}
LOST = next(case for case in load("verdicts") if case["verdict"] == "lost")
ILLEGAL = WIN | {"moves": ["w>f"]}


def solve(records, *flags, seconds=600):
    arguments = ["solve", "-", "--seconds", str(seconds), *flags]
    return CliRunner().invoke(app, arguments, input=json.dumps(records))


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_file_gets_one_verdict_a_line_and_no_bar_off_a_terminal():
    result = CliRunner().invoke(app, ["solve", str(CASES / "verdicts.jsonl"), "--seconds", "600", "--json"])
    assert (result.exit_code, result.stderr) == (0, "")
    assert [line["verdict"] for line in lines(result)] == [case["verdict"] for case in load("verdicts")]


def test_the_moves_go_on_from_the_last_position():
    started, won, lost = lines(solve([STARTED, WIN, LOST], "--json"))
    assert replay(STARTED | {"moves": STARTED["moves"] + started["moves"]}).game.status == "won"
    assert (won, lost) == ({"verdict": "won", "moves": []}, {"verdict": "lost", "moves": None})


def test_too_little_time_is_unknown():
    deal = {"variant": "forty-thieves-4", "seed": "1"}
    assert lines(solve(deal, "--json", seconds=1e-9)) == [{"verdict": "unknown", "moves": None}]
    assert "unknown. No win was found" in solve(deal, seconds=1e-9).stdout


def test_an_invalid_record_is_named_and_the_rest_are_solved():
    result = solve([ILLEGAL, {"variant": "spider", "seed": "1"}, STARTED], "--json")
    illegal, unheard_of, sound = lines(result)
    assert (result.exit_code, sound["verdict"]) == (1, "won")
    assert (illegal["verdict"], illegal["moves"]) == ("unknown", None)
    assert illegal["error"] == "record 1: Move 0, 'w>f': The waste is empty."
    assert "spider" in unheard_of["error"]


def test_people_get_sentences():
    started, nearly, *others = solve(
        [STARTED, WIN | {"moves": WIN["moves"][:-1]}, WIN, LOST, ILLEGAL]
    ).stdout.splitlines()
    assert started.startswith("record 1: can be won in ")
    assert nearly == f"record 2: can be won in 1 move: {WIN['moves'][-1]}"
    assert others == [
        "record 3: already won.",
        "record 4: cannot be won.",
        "record 5: invalid. Move 0, 'w>f': The waste is empty.",
    ]


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf"])
def test_senseless_seconds_are_refused(seconds):
    result = solve(WIN, seconds=seconds)
    assert (result.exit_code, "--seconds must be a number above 0" in result.stderr) == (2, True)


def test_a_missing_file_exits_with_2(tmp_path):
    result = CliRunner().invoke(app, ["solve", str(tmp_path / "none.json")])
    assert (result.exit_code, "cannot read" in result.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_a_bar_while_the_results_stay_in_their_pipe():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "impatience", "solve", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **pipes) as process:
        os.close(terminal)
        process.stdin.write(json.dumps([LOST] * 3).encode())
        process.stdin.close()
        shown = b""
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        assert process.stdout.read().splitlines() == [b'{"verdict": "lost", "moves": null}'] * 3
    assert b"Solving" in shown
    assert b"3/3" in shown
