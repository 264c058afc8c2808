"""Every scenario, in the order of running. Some use up what those before them need."""

from bench.stalls.scenarios import clubs, connections, pages, players, rooms, tournaments

SCENARIOS = [
    *pages.SCENARIOS,
    *connections.SCENARIOS,
    *rooms.SCENARIOS,
    *clubs.SCENARIOS,
    *tournaments.SCENARIOS,
    *players.SCENARIOS,
]
