"""Evens out the noise in readings of a value that wanders."""

from collections.abc import Sequence


def smooth(readings: Sequence[tuple[float, float]], drifts: Sequence[float]) -> list[float]:
    """The likeliest values, by a Kalman filter run forwards and then corrected backwards.

    Each reading is a value and its variance. Its drift is the variance of the step that led to it.
    """
    filtered = [readings[0]]
    for (reading, noise), drift in zip(readings[1:], drifts[1:], strict=True):
        value, variance = filtered[-1]
        gain = (variance + drift) / (variance + drift + noise)
        filtered.append((value + gain * (reading - value), gain * noise))
    values = [filtered[-1][0]]
    for (value, variance), drift in zip(filtered[-2::-1], drifts[:0:-1], strict=True):
        values.append(value + (values[-1] - value) * variance / (variance + drift))
    return values[::-1]
