"""Run a learner's function once, and record all that it did."""

import contextlib
import copy
import dis
import io
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from types import GeneratorType
from typing import Any

import numpy as np

from .watch import Limits, Watch

Case = tuple[Any, ...]
PATIENT = Limits()


@dataclass(frozen=True)
class Attempt:
    value: Any
    error: BaseException | None
    arguments: Case  # as the function left them
    watch: Watch  # which counted the lines that ran
    printed: str


class Screen(io.StringIO):
    """Keeps only the start of what is printed."""

    ROOM = 500

    def write(self, text: str) -> int:
        super().write(text[: self.ROOM - self.tell()])
        return len(text)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    with (
        contextlib.redirect_stdout(Screen()),
        contextlib.redirect_stderr(Screen()),
        warnings.catch_warnings(),
        np.errstate(all="ignore"),
    ):
        warnings.simplefilter("ignore")
        yield


def attempt(function: Callable[..., Any], case: Case, limits: Limits = PATIENT) -> Attempt:
    """Call the function on a copy of the case."""
    arguments, value, error = fresh(case), None, None
    with contextlib.redirect_stdout(Screen()) as screen, Watch(limits) as watch:
        try:
            value = _listed(function(*arguments))
        except KeyboardInterrupt:
            raise
        except BaseException as caught:
            error = caught
    error = watch.stop or error
    return Attempt(fresh(value), error, arguments, watch, screen.getvalue())


def fresh(value: Any, depth: int = 2) -> Any:
    """A deep copy, made quickly for the usual kinds. What cannot be copied is shared."""
    if type(value) is np.ndarray and value.dtype.kind != "O":
        return value.copy()
    if type(value) in (list, tuple) and depth and len(value) < 1000:
        return type(value)([fresh(item, depth - 1) for item in value])
    if isinstance(value, float | int | np.generic):
        return value
    try:
        return copy.deepcopy(value)
    except Exception:
        return value


def _listed(value: Any) -> Any:
    """A generator, map or reversed list is as good an answer as a list."""
    if isinstance(value, tuple):
        return tuple(map(_listed, value))
    if isinstance(value, GeneratorType):  # watched, so it ends
        return list(value)
    return list(islice(value, 10_000)) if isinstance(value, Iterator) else value


def is_stub(function: Callable[..., Any]) -> bool:
    """Does the function's body do nothing at all?"""
    # Each version of Python has its own instructions for doing nothing, so ask this one.
    idle = {i.opname for i in dis.get_instructions(lambda: None)} | {"NOP"}
    code = getattr(function, "__code__", None)
    return code is not None and all(i.opname in idle for i in dis.get_instructions(code))
