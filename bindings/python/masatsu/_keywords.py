"""Passes a method's arguments on, so that its signature is the only list of them."""

from __future__ import annotations

from collections.abc import Mapping

from ._records import Drive, Heights, WallMotion

_COMPOUNDS = {
    "heights": (Heights, ["min", "max", "rows"]),
    "drive": (Drive, ["velocity", "max_force"]),
    "motion": (WallMotion, ["velocity", "pivot", "spin", "reverse_every"]),
}


def keywords(scope: Mapping[str, object]) -> dict[str, object]:
    """A method's arguments, from its `locals()` before it has made any of its own."""
    given = {name: value for name, value in scope.items() if name != "self"}
    for name in _COMPOUNDS:
        if name in given:
            given[name] = _parts(name, given[name])
    return given


def _parts(name: str, value: object) -> object:
    """The native module takes a height map, a drive or a motion as the list of its parts."""
    record, parts = _COMPOUNDS[name]
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, record):
        return [getattr(value, part) for part in parts]
    optional = set(parts) if record is WallMotion else set()
    if isinstance(value, Mapping) and set(value) | optional == set(parts):
        return [value.get(part) for part in parts]
    found = f"of {list(value)}" if isinstance(value, Mapping) else type(value).__name__
    raise TypeError(f"{name} must be a dict of {'any of ' if optional else ''}{parts}, not {found}")
