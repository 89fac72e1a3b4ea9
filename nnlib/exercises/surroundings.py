"""What a function takes from the rest of the notebook, and a copy that cannot disturb it."""

import builtins
import contextlib
import dis
import pickle
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NoReturn

from .attempts import fresh
from .watch import is_learners


def is_own(value: object) -> bool:
    """Is it a function that the learner wrote?"""
    return isinstance(value, FunctionType) and is_learners(value.__code__.co_filename)


def is_data(value: object) -> bool:
    return not callable(value) and not isinstance(value, ModuleType)


def global_names(code: CodeType, action: str = "LOAD") -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == f"{action}_GLOBAL":
            yield instruction.argval
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from global_names(inner, action)


def outer_values(function: FunctionType) -> dict[str, Any]:
    """Everything that the function reads from outside itself, apart from Python's built-ins."""
    code, scope = function.__code__, function.__globals__
    values = {name: scope[name] for name in global_names(code) if name in scope}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not yet given a value
            values[name] = cell.cell_contents
    return values


def _no_input(*_: object) -> NoReturn:
    raise EOFError("Nobody can type during a check. Use the function's arguments.")


class Surroundings:
    """`function` is a twin of the learner's, with twins of its helpers and copies of its data."""

    def __init__(self, function: Any) -> None:
        self.values: dict[str, Any] = {}  # the originals of all that it and its helpers read
        self._scopes: dict[int, dict[str, Any]] = {}
        self._twins: dict[FunctionType, FunctionType] = {}
        self._copies: dict[str, tuple[dict[str, Any], bytes]] = {}
        self._assigned: set[str] = set()
        self.function = self._twin(function) if is_own(function) else function

    def _twin(self, function: FunctionType) -> FunctionType:
        if function in self._twins:
            return self._twins[function]
        code = function.__code__
        scope = self._scopes.setdefault(
            id(function.__globals__), {"__builtins__": vars(builtins) | {"input": _no_input}}
        )
        cells = {name: CellType() for name in code.co_freevars}
        twin = FunctionType(code, scope, None, fresh(function.__defaults__), (*cells.values(),))
        twin.__kwdefaults__ = fresh(function.__kwdefaults__)
        self._twins[function] = twin
        self._assigned.update(global_names(code, "STORE"))
        for name, value in outer_values(function).items():
            self.values.setdefault(name, value)
            copied = self._twin(value) if is_own(value) else fresh(value)
            if name in cells:
                cells[name].cell_contents = copied
            elif name not in scope:
                scope[name] = copied
                if is_data(value):
                    self._copies[name] = scope, _frozen(copied)
        return twin

    def read(self) -> list[str]:
        """The notebook's variables that it reads. Modules and functions are not counted."""
        return sorted(self._copies)

    def changed(self) -> list[str]:
        """Those that the calls so far would have changed."""
        altered = {n for n, (scope, was) in self._copies.items() if _frozen(scope.get(n)) != was}
        return sorted(altered | self._assigned)


def _frozen(value: object) -> bytes:
    try:
        return pickle.dumps(value)
    except Exception:
        return b""
