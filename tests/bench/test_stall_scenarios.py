"""The benchmark of sharing a node leaves nothing out, and takes no refusal for work."""

from typing import get_args

import pytest

from bench.server.errors import BenchError
from bench.stalls.scenarios import SCENARIOS
from bench.stalls.scenarios.scenario import Scenario
from bench.stalls.sockets import Answers, Socket
from impatience.app.http import http_app


async def test_every_request_and_every_route_has_a_scenario(server):
    handled = server.node.gateway.handlers
    types = {name for kind in handled for name in get_args(kind.model_fields["type"].annotation)}
    routes = {route.path for route in http_app(server.node).routes}
    assert {name for scenario in SCENARIOS for name in scenario.covers} == types | routes


async def test_a_scenario_must_be_served_and_reach_its_large_data(server):
    answers = Answers()
    socket = await Socket.open(server.port, answers=answers)
    await socket.ask("hello", protocol=1)
    with pytest.raises(BenchError, match="`sync` was refused"):
        await socket.ask("sync")
    socket.close()
    Scenario("", ["hello"], None, kilobytes=0.1).check(answers)
    with pytest.raises(BenchError, match="never served sync"):
        Scenario("", ["hello", "sync"], None, kilobytes=0).check(answers)
    with pytest.raises(BenchError, match="not 50 KB"):
        Scenario("", ["hello"], None, kilobytes=50).check(answers)
