"""Passes a method's arguments on, so that its signature is the only list of them."""

from __future__ import annotations

from collections.abc import Mapping


def keywords(scope: Mapping[str, object]) -> dict[str, object]:
    """A method's arguments, from its `locals()` before it has made any of its own."""
    return {name: value for name, value in scope.items() if name != "self"}
