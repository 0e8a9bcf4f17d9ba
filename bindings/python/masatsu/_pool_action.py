"""A stroke of the cue as the pool environments' action."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._pool_options import numbers
from ._records import Numbers

# What an action of 1 is: direction, speed, side, height, elevation, and the cue ball's x and y.
SCALES = (180.0, 8.0, 0.5, 0.5, 60.0, 1.27, 0.635)


def stroke_action(
    direction: float | Numbers,
    speed: float,
    side: float,
    height: float,
    elevation: float,
    place: Numbers | None,
) -> NDArray[np.float32]:
    """Five numbers, or seven if there is a `place` for the cue ball."""
    heading = numbers("direction", direction)
    if heading.shape == (2,) and heading.any():
        heading = np.degrees(np.arctan2(heading[1], heading[0]))
    if heading.shape or not math.isfinite(heading):
        raise InputError(f"direction must be degrees or a nonzero (x, y), not {direction!r}")
    stroke = {"speed": speed, "side": side, "height": height, "elevation": elevation}
    for (name, value), most in zip(stroke.items(), SCALES[1:], strict=False):
        least = -most if name in ("side", "height") else 0
        if not least <= value <= most:
            hint = "; give `aim` a max_speed" if name == "speed" and value > most else ""
            raise InputError(f"{name} must be from {least:g} to {most:g}, not {value}{hint}")
    action = [math.remainder(heading, 360), 2 * speed - SCALES[1], side, height, elevation]
    if place is not None:
        spot = numbers("place", place)
        if spot.shape != (2,) or not np.isfinite(spot).all():
            raise InputError(f"place must be a finite (x, y), not {place!r}")
        action += spot.tolist()
    return np.divide(action, SCALES[: len(action)]).clip(-1, 1).astype(np.float32)
