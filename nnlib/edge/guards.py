"""Decorators that make a plain formula safe to call. A lesson shows the formula without them."""

import functools
import inspect
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .validation import Array, floats, labels

Formula = Callable[..., Any]


def takes_any_numbers(formula: Callable[[Array], Array]) -> Callable[[ArrayLike], Array]:
    """Accept lists and whole numbers. exp(1000) is then silently infinite, and 1 / it is 0."""

    @functools.wraps(formula)
    @np.errstate(over="ignore")
    def guarded(z: ArrayLike) -> Array:
        return formula(floats(z))

    return guarded


def safe_beyond(reach: float, far: Formula) -> Callable[[Formula], Formula]:
    """Where z is further than `reach` from 0 and rounding spoils a cost, use its `far` form."""

    def guard(formula: Formula) -> Formula:
        @functools.wraps(formula)
        def guarded(z: ArrayLike, Y: ArrayLike) -> Array:
            z, Y = floats(z), floats(Y)
            near = formula(z.astype(float).clip(-reach, reach), Y)
            costs: Any = np.where(np.abs(z) > reach, far(z, Y), near)
            return costs[()]  # one number for one number

        return guarded

    return guard


def as_decimals(values: ArrayLike) -> Any:
    """Each number as the decimal that was meant: 0.30000000000000004 becomes 0.3."""
    array = floats(values)
    digits = np.finfo(array.dtype).precision - 1
    decimals = [Decimal(f"{value:.{digits}g}") for value in array.ravel().tolist()]
    return np.array(decimals, dtype=object).reshape(array.shape)[()]


def exact(formula: Formula) -> Formula:
    """Calculate in decimal, as with a pencil.

    In binary, ten steps of 0.1 fall just short of 1, so a neuron that sits exactly on its
    threshold would give the wrong answer.
    """

    @functools.wraps(formula)
    def guarded(*arguments: ArrayLike, **named: ArrayLike) -> Any:
        decimals = {name: as_decimals(value) for name, value in named.items()}
        result = formula(*map(as_decimals, arguments), **decimals)
        if isinstance(result, np.ndarray):
            return result.astype(float)
        return float(result) if isinstance(result, Decimal) else result

    return guarded


def takes_labels(formula: Formula) -> Formula:
    """For f(y, classes): y may be flat or a column, and must hold only those classes."""

    @functools.wraps(formula)
    def guarded(y: ArrayLike, classes: ArrayLike) -> Any:
        flat, known = np.ravel(y), np.asarray(classes)
        if strays := flat[~(flat[:, None] == known).any(axis=1)].tolist():
            raise ValueError(f"The label {strays[0]!r} is not among the classes {classes!s}.")
        return formula(flat, known)

    return guarded


def takes_paired_labels(
    needs: Callable[[Array], bool] = lambda y: True, otherwise: str = ""
) -> Callable[[Formula], Formula]:
    """For a score f(y, answers): both become flat arrays of one kind, and y meets its `needs`."""

    def guard(formula: Formula) -> Formula:
        signature = inspect.signature(formula)

        @functools.wraps(formula)
        def guarded(*arguments: Any, **named: Any) -> Any:
            y, answers, *rest = signature.bind(*arguments, **named).args
            answers = labels(answers, np.size(answers))
            y = labels(y, len(answers))
            if not len(y):
                raise ValueError("There are no answers to score.")
            if (y.dtype.kind in "US") != (answers.dtype.kind in "US"):
                raise ValueError(
                    f"y holds labels such as {y[0].item()!r}, but the answers are such as "
                    f"{answers[0].item()!r}. Use the labels that the model was trained with."
                )
            if not needs(y):
                raise ValueError(otherwise)
            return formula(y, answers, *rest)

        return guarded

    return guard
