"""`impatience arena`, with bots in real processes."""

import json
import signal
import subprocess
import sys
from itertools import chain, cycle
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from typer.testing import CliRunner

from impatience.arena import model
from impatience.cli import app
from impatience.engine import Game, Move, Sight, get_variant, replay
from impatience.solver.grading import grade_seed
from tests.support.races import WIN

COMMAND = [sys.executable, "-m", "impatience", "arena", "--grade", "any"]

BOTS = """
import os, random, sys, time

def choose(board):
    print("thinking")
    return random.choice(board.legal_moves())

def dawdler(board):
    time.sleep(0.002)
    return draws(board)

def draws(board):
    home = [move for move in board.legal_moves() if str(move).endswith(">f")]
    return home[:1] or ("DRAW" if board.stock else None)

def raises(board):
    return "draw" if board.stock > 10 else 1 / 0

def hangs(board):
    print(os.getpid())
    while True: pass

def cheats(board): return ["draw", "t0>t0"]
def babbles(board): return "e4"
def halves(board): from impatience.engine import Move; return Move(0.5, 1)
def dies(board): os._exit(3)
async def awaits(board): pass

deals = 0
def tires(board):
    global deals
    deals += 1
    return None if deals < 3 else hangs(board)
"""


@pytest.fixture(autouse=True)
def bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(BOTS)


def arena(*args, deals=2, grade="any"):
    return CliRunner().invoke(app, ["arena", "--deals", str(deals), "--grade", grade, *args])


def report(*args, **options):
    result = arena(*args, "--json", **options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_levels_race_on_graded_deals_and_every_result_replays():
    said = report(deals=3, grade=" Easy")
    assert {bot["name"] for bot in said["bots"]} == {"casual", "steady", "sharp"}
    assert said["bots"] == sorted(said["bots"], key=lambda bot: -bot["races_won"])
    assert len({race["seed"] for race in said["races"]}) == 3
    for race in said["races"]:
        assert grade_seed("big-forty", race["seed"], ["easy"])
        for run in race["runs"]:
            game = replay({"variant": "big-forty", "seed": race["seed"], "moves": run["moves"]}).game
            assert (game.home, game.status == "won") == (run["home"], run["status"] == "won")
        by_place = sorted(race["runs"], key=lambda run: run["place"])
        assert by_place == sorted(race["runs"], key=lambda run: (-run["home"], run["time_ms"]))
    for bot in said["bots"]:
        runs = [run for race in said["races"] for run in race["runs"] if run["name"] == bot["name"]]
        assert bot["races_won"] == sum(run["place"] == 1 for run in runs)
        assert bot["games_won"] == sum(run["status"] == "won" for run in runs)


def test_a_random_bot_races_alike_each_time_and_its_prints_stay_out_of_the_json():
    command = [*COMMAND, "mine.py", "--deals", "3", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "thinking" in done.stderr
    assert json.loads(done.stdout)["races"] == report("mine.py", deals=3)["races"]


def test_the_clock_goes_by_the_pace_and_not_by_thinking():
    quick, slow = (
        report(bot, "--pace", pace)["races"]
        for bot, pace in (("mine:dawdler", "sharp"), ("mine:draws", "casual"))
    )
    times = [sum(race["runs"][0]["time_ms"] for race in races) for races in (quick, slow)]
    assert 1000 < times[0] < times[1]


def test_a_bot_that_goes_round_in_circles_runs_out_of_time():
    game = Game.from_seed("big-forty", WIN["seed"])
    for move in WIN["moves"]:
        game.push(move)
        empty = [number for number, pile in enumerate(game.tableau) if not pile]
        single = [number for number, pile in enumerate(game.tableau) if len(pile) == 1]
        if empty and single:
            break
    moves = chain(game.history, cycle([Move(single[0], empty[0]), Move(empty[0], single[0])]))
    circler = SimpleNamespace(name="circler", pace="sharp", choose=lambda board, luck: [next(moves)])
    run = model.race(game.variant, WIN["seed"], [circler]).runs["circler"]
    assert (run.ending, run.result.home, run.result.won) == ("out_of_time", game.home, False)


def test_a_bot_is_told_neither_the_stock_nor_the_seed():
    told = []
    spy = SimpleNamespace(name="spy", pace="sharp", choose=lambda *args: told.append(args))
    model.race(get_variant("big-forty"), "a secret", [spy])
    ((board, luck),) = told
    assert (type(board), "a secret" in luck) == (Sight, False)


def test_the_same_bot_twice_gets_two_rows():
    lines = arena("sharp", "SHARP", "--variant", "Big Forty").stdout.splitlines()
    assert lines[0] == "Big Forty, grade any, 2 deals"
    assert sorted(line.split("  ")[0] for line in lines[3:]) == ["sharp", "sharp (2)"]


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("cheats", "at move 2, mine.py:cheats played t0>t0, which is illegal."),
        ("babbles", "gave a wrong answer. 'e4' is not a move."),
        ("halves", "gave a wrong answer. 't0.5>t1' is not a move."),
        ("dies", "ended its process, with exit code 3."),
    ],
)
def test_a_fault_is_named(function, words):
    result = arena(f"mine.py:{function}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr.splitlines()[0]


def test_an_exception_comes_with_the_board_and_the_bots_own_traceback():
    result = arena("mine.py:raises", "--json")
    fault = json.loads(result.stdout)["fault"]
    assert (
        fault["message"]
        == "On deal 'arena-1', at move 3, mine.py:raises raised ZeroDivisionError: division by zero"
    )
    assert str(Sight.of(replay(fault).game)) in result.stderr
    assert (result.exit_code, result.stderr.count('File "'), "1 / 0" in result.stderr) == (1, 1, True)


def test_a_bot_that_hangs_is_stopped():
    before = psutil.Process().children()
    result = arena("mine.py:hangs", "--seconds", "0.1")
    assert (result.exit_code, "gave no answer in 0.1 s" in result.stderr) == (1, True)
    assert not [
        child
        for child in psutil.Process().children()
        if child not in before and "spawn_main" in str(child.cmdline())
    ]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stuck_bot_ends_with_the_arena_and_ctrl_c_keeps_the_results(how):
    command = [*COMMAND, "mine.py:tires", "--seconds", "99"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert psutil.pid_exists(int(process.stderr.readline()))
        process.send_signal(how)
        out, err = process.communicate()  # The bot holds standard error open for as long as it lives.
    if how == signal.SIGINT:
        assert (process.returncode, err) == (130, "impatience: interrupted after 2 of 20 deals.\n")
        assert "2 deals" in out


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["shrap"], "shrap was not found. Name a level (casual, steady, sharp)"),
        (["absent.py"], "there is no file"),
        (["mine.py:best"], "has no function best(board)"),
        (["mine:awaits"], "awaits is async"),
        (["broken"], "raised ModuleNotFoundError: No module named 'absent'"),
        (["--variant", "chess"], "There is no game called 'chess'"),
        (["--grade", "tough"], "--grade must be one of easy, "),
        (["--pace", "fast"], "--pace must be one of casual, "),
        (["--seconds", "nan"], "--seconds must be above 0"),
    ],
)
def test_what_cannot_begin_exits_with_2(args, words):
    Path("broken.py").write_text("import absent")
    result = arena(*args)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr.splitlines()[0]
