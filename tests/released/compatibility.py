"""What it means for a later answer to keep an earlier one: it may add, but not drop or change."""


def losses(released, today, path=""):
    """A line for each part of the `released` JSON value that `today` lacks or has changed."""
    if isinstance(released, dict) and isinstance(today, dict):
        lost = []
        for key, value in released.items():
            lost += losses(value, today[key], f"{path}/{key}") if key in today else [f"{path}/{key} is gone"]
        return lost
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        pairs = enumerate(zip(released, today, strict=True))
        return [line for index, pair in pairs for line in losses(*pair, f"{path}/{index}")]
    # In Python 1 == 1.0 == True, but a client in another language can tell them apart.
    same = type(released) is type(today) and released == today
    return [] if same else [f"{path} was {released!r}, and is {today!r}"]


def assert_keeps(released, today):
    lost = losses(released, today)
    assert not lost, "\n".join(lost)
