"""Fitting coefficients to tracked positions."""

import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from . import _native
from ._errors import InputError
from ._records import Floats, Numbers, Point
from ._world import World

TrackLike: TypeAlias = str | os.PathLike[str] | Numbers | Mapping[str, Numbers]
"""A file; rows of `(t, x, y)` or `(t, x)`; or such rows for each of several bodies, by name."""


class FitWarning(UserWarning):
    """A coefficient is undetermined, a track was left out, or the model fits poorly."""


class Parameter(NamedTuple):
    """A fitted coefficient and its standard error. Both are `None` if it is undetermined."""

    value: float | None
    error: float | None


@dataclass(frozen=True, kw_only=True, slots=True)
class FittedTrack:
    """One track's launch, at `time`, and how well it fits."""

    name: str
    used: bool
    axes: Literal["xy", "x", "y"]
    points: int
    rms: float | None
    time: float
    position: Point
    velocity: Point
    spin: tuple[float, float, float]


@dataclass(frozen=True, kw_only=True, slots=True)
class Fit:
    """Fitted coefficients, and how well they fit. A notebook shows its plot."""

    parameters: dict[str, Parameter]
    rms: float
    """The root mean square distance from a measured position to the fitted one."""
    tracks: list[FittedTrack] = field(repr=False)
    warnings: list[str]
    _svg: str = field(repr=False)

    def to_svg(self) -> str:
        """Plots of the tracks, the fitted paths and the residuals."""
        return self._svg

    def _repr_svg_(self) -> str:
        return self._svg


def fit(
    tracks: TrackLike | Iterable[TrackLike],
    scene: World | str | os.PathLike[str] | None = None,
    free: str | Iterable[str] = "floor.friction",
    *,
    body: str | None = None,
    start: float | None = None,
    end: float | None = None,
    columns: str | Sequence[str] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    fps: float | None = None,
    scale: float | None = None,
) -> Fit:
    """Fits the coefficients with the keys in `free`, and each track's launch and spin.

    With no `scene`, a track is of one disc on an open floor, in metres and seconds. A NaN is a
    missed frame. `columns`, `decimal`, `fps` and `scale` say what a file leaves unsaid, and have no
    effect on arrays. Each of the result's `warnings` is also issued as a `FitWarning`.
    """
    if scene is not None and not isinstance(scene, World):
        scene = World.load(scene, seed=0)
    choices = {
        "free": [free] if isinstance(free, str) else list(free),
        "body": body,
        "start": start,
        "end": end,
        "columns": columns if columns is None or isinstance(columns, str) else ",".join(columns),
        "decimal": decimal,
        "fps": fps,
        "scale": scale,
    }
    table = None if scene is None else scene._table
    text, svg = _native.fit(list(_sources(tracks)), table, choices)
    report = json.loads(text)
    for warning in report["warnings"]:
        warnings.warn(warning, FitWarning, stacklevel=2)
    return Fit(
        parameters={key: Parameter(**each) for key, each in report["parameters"].items()},
        rms=report["rms"],
        tracks=[
            FittedTrack(
                **each | {key: tuple(each[key]) for key in ("position", "velocity", "spin")}
            )
            for each in report["tracks"]
        ],
        warnings=report["warnings"],
        _svg=svg,
    )


def _sources(tracks: Any) -> Iterator[tuple[str, bytes] | tuple[str, str, Floats]]:
    for number, track in enumerate(_listed(tracks)):
        if isinstance(track, str | os.PathLike):
            yield os.fspath(track), Path(track).read_bytes()
        else:
            bodies = track if isinstance(track, Mapping) else {"": track}
            for name, rows in bodies.items():
                yield f"track {number}", str(name), _rows(f"track {number}", rows)


def _listed(tracks: Any) -> list[Any]:
    """One track is told from several by its first item, which is a row of numbers."""
    if isinstance(tracks, str | os.PathLike | Mapping):
        return [tracks]
    items = list(np.asarray(tracks) if hasattr(tracks, "__array__") else tracks)
    return [items] if items and np.asarray(items[0], dtype=object).ndim == 1 else items


def _rows(name: str, rows: Any) -> Floats:
    wanted = f"{name} must be a file, or rows of (t, x, y) or (t, x)"
    try:
        array = np.asarray(rows, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"{wanted}: {error}") from None
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise InputError(f"{wanted}, not of shape {array.shape}")
    padded = np.full((len(array), 3), np.nan)
    padded[:, : array.shape[1]] = array
    return padded
