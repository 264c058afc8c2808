"""Strategies for input that is wrong, and nearly right."""

from hypothesis import strategies as st

ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=20)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=3),
    max_leaves=6,
)

MESSAGES = [
    {"type": "hello", "protocol": 1, "name": "Ada", "token": "x"},
    {"type": "create", "variant": "big-forty", "seed": "x", "time_limit": 60, "countdown": 0, "undo": "free"},
    {"type": "create", "variant": "big-forty", "ghost": {"race": "x", "player": "x"}},
    {"type": "configure", "variant": "big-forty", "listed": True, "grade": "any"},
    {"type": "join", "code": "K7M2QX", "next": True},
    {"type": "watch", "code": "K7M2QX"},
    {"type": "move", "race": "x", "seq": 1, "moves": ["t2>f", "t3>t2x2"]},
    {"type": "undo", "race": "x", "seq": 1},
    {"type": "rematch", "race": "x", "same": True},
    {"type": "review", "race": "x", "player": "x"},
    {"type": "cancel", "id": 1, "request": "x"},
    {"type": "follow_leaderboard", "id": "x", "variant": "big-forty", "period": "2026-01", "offset": 1},
    {"type": "chat", "text": "hello"},
    {"type": "rename", "name": "Ada"},
    {"type": "add_bot", "level": "sharp"},
]


@st.composite
def damaged(draw, samples):
    """A sample with one part, at any depth, dropped or replaced."""

    def damage(value):
        if not value or not isinstance(value, dict | list) or draw(st.integers(0, 5)) == 5:
            return draw(JSON)
        copy = value.copy()
        key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
        if draw(st.integers(0, 4)) == 4:
            del copy[key]
        else:
            copy[key] = damage(copy[key])
        return copy

    return damage(draw(st.sampled_from(samples)))
