import pytest

from impatience.protocol import codes
from tests.support.cases import load
from tests.support.races import lobby


@pytest.mark.parametrize("case", load("codes"), ids=lambda case: case["why"])
def test_a_code_is_found_as_people_type_and_paste_it(case):
    assert codes.parse_code(case["text"]) == case["code"]


@pytest.mark.parametrize("kind", ["ROOM", "WATCH", "LEAGUE", "RESERVED"])
def test_every_code_that_is_handed_out_is_read_back(kind):
    for _ in range(200):
        code = codes.new_code(getattr(codes, f"{kind}_CODE_LENGTH"))
        assert codes.parse_code(code.lower()) == codes.parse_code(f"https://cards.example/r/{code}.") == code


async def test_a_pasted_sentence_joins_and_watches(server):
    (ada,), bo, cy = await lobby(server, 1), await server.client("Bo"), await server.client("Cy")
    code, watch_code = ada.room["code"], ada.room["watch_code"]
    assert (await bo.join(f"快来\u200e{server.url}/cards/r/{code}一起玩！"))["code"] == code
    full_width = "".join(chr(ord(char) + 0xFEE0) for char in watch_code)
    assert (await cy.watch(f"「{full_width}」"))["code"] == watch_code
