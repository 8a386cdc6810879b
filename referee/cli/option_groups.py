"""Options that several commands take, and that reach each of them as one value."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

T = TypeVar("T")


class _Group(NamedTuple):
    combine: Callable[..., Any]
    parameters: list[inspect.Parameter]


def group(combine: Callable[..., T], *left_out: str) -> T:
    """As the default of a command's parameter, this stands for the options that `combine` takes.

    The command is given what `combine` makes of them.
    """
    parameters = inspect.signature(combine).parameters.values()
    return cast(T, _Group(combine, [each for each in parameters if each.name not in left_out]))


def expanded(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with each group's options in its place."""
    own = inspect.signature(command).parameters.values()
    groups = {each.name: each.default for each in own if isinstance(each.default, _Group)}

    @wraps(command)
    def run(**given: Any) -> None:
        for name, (combine, parameters) in groups.items():
            given[name] = combine(**{each.name: given.pop(each.name) for each in parameters})
        command(**given)

    parameters = [
        part
        for each in own
        for part in (groups[each.name].parameters if each.name in groups else [each])
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
