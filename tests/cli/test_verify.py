import gzip
import json

import pytest
from typer.testing import CliRunner

from impatience.cli import app
from impatience.engine import commitment
from tests.support.cases import CASES, load, win

DEAL = load("deals")[2]
LAID_OUT = {key: DEAL[key] for key in ("variant", "tableau", "stock")}
WIN = win("big-forty")


def run(*args, stdin=None):
    return CliRunner().invoke(app, [str(arg) for arg in args], input=stdin)


def verify(data):
    result = run("verify", "-", "--json", stdin=data if isinstance(data, bytes | str) else json.dumps(data))
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def test_deal_prints_the_deal_for_programs_and_for_people():
    assert json.loads(run("deal", DEAL["variant"], "--seed", DEAL["seed"], "--json").stdout) == DEAL
    assert "Stock, first drawn first: A♦ 3♣" in run("deal", "Big Forty", "--seed", "1").stdout
    unknown = run("deal", "spider", "--seed", "1")
    assert (unknown.exit_code, "Choose from big-forty" in unknown.stderr) == (2, True)


def test_verify_answers_every_reference_position():
    result = run("verify", CASES / "positions.jsonl", "--json")
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [{key: report[key] for key in report if key != "error"} for report in reports] == [
        case["expect"] for case in load("positions")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("shape", ["lines", "array", "pretty lines"])
def test_files_are_read_as_people_save_them(encoding, shape):
    records = [DEAL, WIN]
    if shape == "array":
        text = json.dumps(records, indent=2, ensure_ascii=False)
    else:
        indent = None if shape == "lines" else 2
        text = (
            "\n"
            + "\n\n".join(json.dumps(record, indent=indent, ensure_ascii=False) for record in records)
            + "\n "
        )
    assert verify(text.replace("\n", "\r\n").encode(encoding)) == verify(records)
    assert [report["status"] for report in verify(records)[1]] == ["playing", "won"]


def test_a_compressed_file_is_read_unless_it_is_cut_short():
    packed = gzip.compress(json.dumps(WIN).encode("utf-8-sig"))
    assert verify(packed) == verify(gzip.compress(packed)) == verify(WIN)
    code, reports, said = verify(packed[:-9])
    assert (code, reports, "damaged or cut short" in said) == (2, [], True)


def test_case_and_tens_do_not_matter():
    sloppy = json.dumps(LAID_OUT | {"moves": [" DRAW "]}).replace('"T', '"10').swapcase()
    assert verify(sloppy) == verify(DEAL | {"moves": ["draw"]})
    assert verify(sloppy)[0] == 0


def test_a_race_record_counts_once_for_each_player():
    players = [
        {"name": "Ada", "moves": WIN["moves"]},
        {"name": "Bo", "moves": ["draw", "t0>f"]},
        {"name": "Cy"},
    ]
    code, reports, _ = verify(WIN | {"players": players})
    assert (code, [(report["status"], report["error_at"]) for report in reports]) == (
        1,
        [("won", None), ("playing", 1), ("playing", None)],
    )
    assert reports[1]["error"].startswith("record 1, player 2 'Bo': Move 1, 't0>f':")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (LAID_OUT | {"stock": DEAL["stock"][1:]}, f"{DEAL['stock'][0]} is missing"),
        (LAID_OUT | {"stock": [*DEAL["stock"], "AS"]}, "AS is doubled"),
        (LAID_OUT | {"stock": ["1S"]}, "In the stock: '1S' is not a card"),
        (LAID_OUT | {"tableau": DEAL["tableau"][1:]}, "has 10 piles, not 9"),
        (DEAL | {"seed": "another"}, "not the deal that its seed gives"),
        (DEAL | {"commitment": commitment("another")}, "does not match its commitment"),
        (DEAL | {"moves": ["jump"]}, "'jump' is not a move"),
        ({"variant": "big-forty"}, 'needs a "seed"'),
        ({"seed": "1"}, 'no "variant"'),
        (7, "A record is a JSON object"),
    ],
)
def test_a_wrong_record_is_named_with_its_cause_and_the_rest_are_still_checked(record, cause):
    data = "\n".join(map(json.dumps, [WIN, record, WIN]))
    code, reports, _ = verify(data)
    assert (code, [report["valid"] for report in reports]) == (1, [True, False, True])
    for said in (reports[1]["error"], run("verify", "-", stdin=data).stdout.splitlines()[1]):
        assert said.startswith("record 2 (line 2): ")
        assert cause in said


@pytest.mark.parametrize(
    ("data", "cause"),
    [("", "no records"), ('{"a": 1}\n{"a": }', "Line 2, column 7"), (b'{"seed": "\xe9"}', "UTF-8")],
)
def test_a_file_that_cannot_be_read_exits_with_2(data, cause):
    code, reports, said = verify(data)
    assert (code, reports) == (2, [])
    assert cause in said


def test_a_missing_file_exits_with_2(tmp_path):
    assert [run("verify", path).exit_code for path in (tmp_path, tmp_path / "nothing")] == [2, 2]
