"""What was written against a release still works."""

import re
from pathlib import Path

import pytest
from public_names import public_names

RELEASES = sorted((Path(__file__).parents[3] / "tests/released").glob("[0-9]*"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def still_holds(fact: str, now: set[str]) -> bool:
    """An argument that was required may since have been given a default."""
    if fact.endswith("="):
        return any(other.startswith(fact) for other in now)
    if call := re.fullmatch(r"([\w.]+\()(.*)\)", fact):
        calls = [other[len(call[1]) : -1] for other in now if other.startswith(call[1])]
        return any(set(required.split(", ")) <= {"", *call[2].split(", ")} for required in calls)
    return False


def test_its_names_are_all_there(release):
    released = (release / "python/names.txt").read_text(encoding="utf-8").splitlines()
    now = set(public_names())
    assert [fact for fact in released if fact not in now and not still_holds(fact, now)] == []


@pytest.mark.parametrize("page", ["manual.md", "readme.md"])
def test_its_examples_run(release, page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    text = (release / "python" / page).read_text(encoding="utf-8")
    exec("".join(re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)), {})
    assert re.match(r"[1-9]\d* ", capsys.readouterr().out)
