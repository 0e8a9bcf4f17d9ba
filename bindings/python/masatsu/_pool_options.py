"""Reads the settings and the `reset` options that the pool environments are given."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._errors import InputError
from ._records import Floats

OPTIONS = ("positions", "sunk", "player", "solids", "in_hand", "breaking", "winner", "scatter")
USUAL_NOISE = (0.25, 0.03, 0.02)


class Opening(NamedTuple):
    """How episodes begin. A list has one item for all the games, or one for each."""

    scatter: int | None
    players: list[int]
    starts: list[dict[str, Any]]
    """Empty for a random start."""


def whole(name: str, value: Any, least: int, most: int) -> int:
    if not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return operator.index(value)


def numbers(name: str, value: Any) -> Floats:
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return array.astype(np.float64, copy=False)
    except ValueError:
        pass
    raise InputError(f"{name} must be a number or a regular array of numbers, not {value!r}")


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "rgb_array"):
        raise InputError(f"render_mode must be 'rgb_array' or None, not {mode!r}")
    return mode


def read_noise(noise: Any) -> list[float]:
    errors = numbers("noise", noise)
    if errors.shape not in ((), (3,)):
        raise InputError(f"noise must be one number, or (angle, speed, tip), not {noise!r}")
    return (errors if errors.ndim else errors * USUAL_NOISE).tolist()


def read_options(options: Mapping[str, Any], count: int, balls: int, players: int) -> Opening:
    given = {key: value for key, value in options.items() if value is not None}
    for key in given:
        if key not in OPTIONS:
            raise InputError(f"there is no option {key!r}; there are {', '.join(OPTIONS)}")
        if "positions" not in given and key not in ("player", "scatter"):
            raise InputError(f"the option {key!r} needs 'positions'")

    def column(key: str, default: Any, choices: range, shape: tuple[int, ...] = ()) -> NDArray[Any]:
        rows = _rows(key, given.get(key, default), shape, count)
        if wrong := set(np.unique(rows).tolist()).difference(choices):
            raise InputError(f"{key} must be among {list(choices)}, not {min(wrong):g}")
        return rows.astype(bool if choices == range(2) and key != "player" else int)

    player = column("player", 0, range(players))
    if "positions" not in given:
        scatter = whole("scatter", given["scatter"], 1, balls - 1) if "scatter" in given else None
        return Opening(scatter, player.tolist(), [])
    if "scatter" in given:
        raise InputError("give the option 'positions' or 'scatter', not both")
    positions, left_out = given["positions"], np.zeros(balls, bool)
    if isinstance(positions, Mapping):
        positions, left_out = _by_number(positions, balls)
    columns = {
        "positions": _rows("positions", positions, (balls, 2), count),
        "sunk": column("sunk", left_out, range(2), (balls,)) | left_out,
        "player": player,
        "solids": column("solids", -1, range(-1, 2)),
        "in_hand": column("in_hand", False, range(2)),
        "breaking": column("breaking", False, range(2)),
        "winner": column("winner", -1, range(-1, 2)),
    }
    lists = {key: rows.tolist() for key, rows in columns.items()}
    starts = [
        {key: items[row % len(items)] for key, items in lists.items()}
        for row in range(max(map(len, lists.values())))
    ]
    return Opening(None, [], starts)


def _rows(name: str, value: Any, shape: tuple[int, ...], count: int) -> Floats:
    """One row for all the games, or one for each."""
    array = numbers(name, value)
    if array.shape not in (shape, (count, *shape)):
        each = f" or {(count, *shape)}" if count > 1 else ""
        raise InputError(f"{name} must have shape {shape}{each}, not {array.shape}")
    return array.reshape(-1, *shape)


def _by_number(places: Mapping[Any, Any], balls: int) -> tuple[Floats, NDArray[np.bool_]]:
    """Positions, and which balls were left out."""
    rows = {"cue": 0} | {str(number): number for number in range(balls)}
    positions, left_out = np.zeros((balls, 2)), np.ones(balls, bool)
    for name, place in places.items():
        if (row := rows.get(str(name))) is None:
            raise InputError(f"there is no ball {name!r}; there are 'cue' and 1 to {balls - 1}")
        if not left_out[row]:
            raise InputError(f"ball {name!r} has two positions")
        positions[row], left_out[row] = _rows(f"ball {name}'s position", place, (2,), 1)[0], False
    return positions, left_out
