"""Annotations resolve at run time, as serialisers and validators need."""

import dataclasses
from typing import get_args, get_type_hints

import pytest

import masatsu

PUBLIC = [getattr(masatsu, name) for name in masatsu.__all__]
RECORDS = [each for each in PUBLIC if dataclasses.is_dataclass(each)]


@pytest.mark.parametrize("record", RECORDS)
def test_a_record_has_a_hint_for_each_field(record: type) -> None:
    assert list(get_type_hints(record)) == [field.name for field in dataclasses.fields(record)]
    assert record.__module__ == "masatsu"


def test_hints_are_the_types_themselves() -> None:
    assert "sunk" in get_args(get_type_hints(masatsu.Body)["state"])
    assert get_type_hints(masatsu.Zone)["shape"] is masatsu.Shape
    assert get_type_hints(masatsu.Outcomes)["errors"] == list[masatsu.ShotError]
    assert get_type_hints(masatsu.Motion) == {"position": masatsu.Point, "velocity": masatsu.Point}
