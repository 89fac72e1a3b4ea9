"""Where two results first differ, and how to show them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..edge import Array


def numbers(value: Any) -> Array | None:
    """The value as an array of floats, or None if it is not one."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":
            return np.array([float(item) for item in array.ravel()]).reshape(array.shape)
        return array.astype(float) if array.dtype.kind in "biuf" else None
    except Exception:  # a learner may return anything
        return None


def difference(
    actual: Any, expected: Any, name: str = "the result", item: Callable[[int], str] | None = None
) -> tuple[str, bool] | None:
    """None if they agree. Otherwise a sentence, and whether at least the shapes are right."""
    if isinstance(expected, list):
        if not isinstance(actual, list | tuple) and getattr(actual, "ndim", 0) not in (1, 3):
            return (
                f"{name} should be a list of {len(expected)} matrices, but is {kind(actual)}",
                False,
            )
        if len(actual) != len(expected):
            return f"{name} should hold {len(expected)} matrices, not {len(actual)}", False
        found = [
            difference(a, e, item(k) if item else f"{name}[{k}]")
            for k, (a, e) in enumerate(zip(actual, expected, strict=True))
        ]
        wrong = [(k, d) for k, d in enumerate(found) if d]
        if not wrong:
            return None
        right = [item(k) for k, d in enumerate(found) if item and not d]
        aside = f" ({' and '.join(right)}: right)" if right else ""
        return wrong[0][1][0] + aside, all(d[1] for _, d in wrong)
    mine, theirs = numbers(actual), np.asarray(expected, dtype=float)
    if mine is None:
        return f"{name} should be {kind(theirs)}, but is {kind(actual)}", False
    if mine.size == 1 and theirs.ndim == 0:
        mine = mine.reshape(())
    if mine.shape != theirs.shape:
        return f"{name} should be {kind(theirs)}, but is {kind(mine)}", False
    apart = ~np.isclose(mine, theirs, rtol=2e-6, atol=1e-7, equal_nan=True)
    if not apart.any():
        return None
    index = np.unravel_index(apart.argmax(), apart.shape)
    where = f"entry {list(map(int, index))} of {name}" if index else name
    return f"{where} should be {theirs[index]:.7g}, but is {mine[index]:.7g}", True


def nearly(actual: Any, expected: Any) -> bool:
    """Do two arrays agree to about three digits?"""
    mine, theirs = numbers(actual), numbers(expected)
    if mine is None or theirs is None or mine.shape != theirs.shape:
        return False
    return bool(np.allclose(mine, theirs, rtol=2e-3, atol=1e-5))


def kind(value: Any) -> str:
    if isinstance(value, np.ndarray | float | int | np.number):
        return f"an array of shape {np.shape(value)}" if np.ndim(value) else "one number"
    return "None" if value is None else f"a {type(value).__name__}"


def show(value: Any) -> str:
    """A value with four significant digits, on one line for each matrix."""
    if callable(value):
        return value.__doc__ or "a function"
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim):
        matrices = any(isinstance(item, np.ndarray) and item.ndim == 2 for item in value)
        comma = ",\n        " if matrices else ", "
        inside = comma.join(map(show, list(value[:12]))) + ", …" * (len(value) > 12)
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    number = numbers(value)
    return f"{value!r:.80}" if number is None or number.ndim else f"{float(number):z.4g}"
