"""Passes a method's arguments on, so that its signature is the only list of them."""

from __future__ import annotations

from collections.abc import Mapping

from ._records import Heights

_GRID = ("min", "max", "rows")


def keywords(scope: Mapping[str, object]) -> dict[str, object]:
    """A method's arguments, from its `locals()` before it has made any of its own."""
    given = {name: value for name, value in scope.items() if name != "self"}
    if "heights" in given:
        given["heights"] = _height_map(given["heights"])
    return given


def _height_map(heights: object) -> object:
    """The native module takes one as the list of its parts."""
    if heights is None or isinstance(heights, str):
        return heights
    if isinstance(heights, Heights):
        return [getattr(heights, part) for part in _GRID]
    if isinstance(heights, Mapping) and set(heights) == set(_GRID):
        return [heights[part] for part in _GRID]
    found = f"of {list(heights)}" if isinstance(heights, Mapping) else type(heights).__name__
    raise TypeError(f"heights must be a dict of {list(_GRID)}, not {found}")
