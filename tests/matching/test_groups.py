"""Who is matched with whom."""

from hypothesis import given
from hypothesis import strategies as st

from impatience.matching.model import Ticket, bot_for, groups


def ticket(name, rating=1500, since=0, variant="big-forty"):
    return Ticket("node", name, name, variant, rating, since)


def matched(tickets, now):
    return ["".join(each.player for each in group) for group in groups(tickets, now)]


def test_four_go_at_once_and_fewer_wait_a_moment_for_more():
    four = [ticket(name, since=index) for index, name in enumerate("abcd")]
    assert matched(four, 3) == ["abcd"]
    assert matched(four[:3], 1500) == []
    assert matched(four[:3], 1501) == ["abc"]
    assert matched(four[:1], 10**9) == []


def test_the_longest_waiter_takes_the_nearest_in_rating():
    ratings = {"b": 1410, "c": 1450, "d": 1520, "e": 1560, "f": 1580}
    others = [ticket(name, rating, since=1) for name, rating in ratings.items()]
    assert matched([*others, ticket("a")], 1) == ["adce"]


def test_the_window_widens_with_waiting():
    pair = [ticket("a", 1500), ticket("b", 2000, since=5000)]
    assert (matched(pair, 9999), matched(pair, 10_000)) == ([], ["ab"])


def test_games_are_never_mixed():
    assert matched([ticket("a"), ticket("b", variant="forty-thieves")], 10**6) == []


@given(st.lists(st.tuples(st.integers(1000, 1300), st.integers(0, 3000)), max_size=40), st.randoms())
def test_nobody_is_in_two_groups_and_every_node_finds_the_same(players, random):
    tickets = [ticket(f"{number:02}", *player) for number, player in enumerate(players)]
    found = list(groups(tickets, 3000))
    seated = [each for group in found for each in group]
    assert len(seated) == len(set(seated))
    assert all(2 <= len(group) <= 4 for group in found)
    assert list(groups(random.sample(tickets, len(tickets)), 3000)) == found
    assert len(tickets) - sum(map(len, groups(tickets, 60_000))) <= 1


def test_a_stronger_player_gets_a_stronger_bot():
    assert [bot_for(rating) for rating in (900, 1500, 1550, 2400)] == ["casual", "casual", "steady", "sharp"]
