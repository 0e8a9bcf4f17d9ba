"""Lists what a program can rely on in the installed package, one fact a line.

Run it to freeze a release's `names.txt`. Adding to the package only adds lines.
"""

import dataclasses
import inspect
import typing
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import masatsu
import masatsu.gym

PROTOCOLS = ("__copy__", "__deepcopy__", "__len__", "_repr_svg_")


def public_names() -> list[str]:
    facts = [f"BUILT_INS has {name}" for name in masatsu.BUILT_INS]
    facts += _value("__version__", masatsu.__version__)
    facts += [f"gym.ShotsEnv.{name}" for name in vars(masatsu.gym.ShotsEnv()) if name[0] != "_"]
    for prefix, module in ("", masatsu), ("gym.", masatsu.gym):
        for name in module.__all__:
            facts += _value(prefix + name, getattr(module, name))
    return sorted(set(facts))


def _value(path: str, value: Any) -> Iterator[str]:
    yield path
    if typing.get_origin(value):
        yield from _choices(path, value)
    elif inspect.isclass(value):
        yield from _class(path, value)
    elif inspect.isroutine(value):
        yield from _call(path, value)


def _choices(path: str, annotation: Any) -> Iterator[str]:
    if typing.get_origin(annotation) is typing.Literal:
        yield from (f"{path} can be {choice!r}" for choice in typing.get_args(annotation))


def _class(path: str, cls: type) -> Iterator[str]:
    for base in cls.__mro__[1:-1]:
        if not base.__module__.startswith(("masatsu._", "typing")):
            yield f"{path} extends {base.__name__}"
    for index, field in enumerate(getattr(cls, "_fields", ())):
        yield f"{path} unpacks {field} at {index} of {len(vars(cls)['_fields'])}"
    # The other classes are answers, which a program does not construct.
    if cls in (masatsu.World, masatsu.Friction, masatsu.gym.ShotsEnv):
        yield from _call(path, cls)
    if dataclasses.is_dataclass(cls):
        for field, annotation in typing.get_type_hints(cls).items():
            yield from _choices(f"{path}.{field}", annotation)

    for owner in cls.__mro__:
        if owner.__module__.startswith("masatsu"):
            for name in [*vars(owner), *inspect.get_annotations(owner)]:
                if not name.startswith("_") or name in PROTOCOLS:
                    yield from _member(f"{path}.{name}", cls, name)


def _member(path: str, cls: type, name: str) -> Iterator[str]:
    member = getattr(cls, name, None)
    if inspect.isroutine(member) and not isinstance(member, cached_property):
        # An instance method, seen from its class, still wants `self`.
        takes_self = inspect.isfunction(inspect.getattr_static(cls, name))
        yield from _call(path, partial(member, None) if takes_self else member)
    else:
        yield path
        if isinstance(member, property) and member.fset:
            yield f"{path} can be set"


def _call(path: str, function: Callable[..., Any]) -> Iterator[str]:
    parameters = inspect.signature(function).parameters.values()
    required = [each.name for each in parameters if each.default is each.empty]
    yield f"{path}({', '.join(required)})"
    for index, each in enumerate(parameters):
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{path} takes {each.name} at {index}"
        if each.kind is not each.POSITIONAL_ONLY:
            default = "" if each.default is each.empty else repr(each.default)
            yield f"{path} takes {each.name}={default}"


if __name__ == "__main__":
    print(*public_names(), sep="\n")
