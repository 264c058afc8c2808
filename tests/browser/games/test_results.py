"""The client works a race's result out as the server's engine does."""

from random import Random

from impatience.engine.results import Result, best_attempt, places, winners
from tests.support.cases import load


async def test_reference_results(rules):
    cases = load("results")
    first_fault = """({ record }) => {
      const variant = variants[record.variant];
      const timelines = record.players.map((run) => new rules.Timeline(variant, record, run));
      const [found] = rules.discrepancies(variant, record, timelines);
      return found ? { seat: found.seat, field: found.field } : null;
    }"""
    found = await rules(first_fault, cases)
    assert [(case["why"], fault) for case, fault in zip(cases, found, strict=True)] == [
        (case["why"], case["wrong"]) for case in cases
    ]


async def test_places_and_winners_are_the_engines(rules):
    random = Random(1)

    def result():
        home = random.choice([0, 1, 52])
        flags = {flag: random.random() < 0.2 for flag in ("removed", "cut_short")}
        return {"home": home, "time_ms": random.choice([1, 2]) * bool(home), "won": home == 52} | flags

    fields = [[result() for _ in range(random.randint(1, 4))] for _ in range(300)]
    by_seat = [{seat: Result(**each) for seat, each in enumerate(field)} for field in fields]
    assert await rules("(field) => [rules.places(field), rules.winners(field)]", fields) == [
        [list(places(results).values()), [seat in winners(results) for seat in results]]
        for results in by_seat
    ]


async def test_the_best_attempt_is_the_engines(rules):
    random = Random(2)

    def run():
        actions, standing = [], 0
        for _ in range(random.randrange(15)):
            action = random.choice(["draw", "t0>f", "t1>f t2>f", "restart", *["undo"] * 2 * bool(standing)])
            standing = {"restart": 0, "undo": standing - 1}.get(action, standing + 1)
            actions.append(action)
        return actions

    runs = [run() for _ in range(300)]
    assert await rules("(actions) => rules.bestAttempt(actions)", runs) == list(map(best_attempt, runs))
