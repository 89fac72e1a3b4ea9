"""Turn a caller's values into arrays and numbers, or say what is wrong with them."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def floats(values: ArrayLike, name: str = "the input") -> Array:
    """float32 stays float32; anything else becomes float64."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype} values")
        return array if array.dtype == np.float32 else array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, in equal rows: {error}") from None


def finite(values: ArrayLike, name: str) -> Array:
    array = floats(values, name)
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(
            f"{name} has a NaN or infinite value at position {where}. Fill it in or remove it."
        )
    return array


def vector(values: ArrayLike, name: str) -> Array:
    """A finite, flat copy."""
    array = finite(values, name).copy()
    if array.ndim != 1 or not len(array):
        raise ValueError(f"{name} must be a flat vector, but has shape {array.shape}. See unroll.")
    return array


def examples(X: ArrayLike, features: int | None = None) -> Array:
    """X as a finite (m, features) array with at least one row."""
    array = finite(X, "X")
    if array.ndim and len(array) == 0:
        raise ValueError("X has no rows. Give at least one example.")
    if array.ndim != 2 or array.shape[1] == 0:
        raise ValueError(
            f"X must have one row per example and one column per feature, but its shape is "
            f"{array.shape}. Write one example as [[x1, x2]], and one feature as [[x], [x]]."
        )
    if features is not None and array.shape[1] != features:
        raise ValueError(f"The network takes {features} features, but X has {array.shape[1]}.")
    return array


def labels(y: ArrayLike, rows: int) -> Array:
    """y as (rows,) numbers or words, with none missing."""
    array = np.asarray(y)
    if array.dtype.kind == "U" and not isinstance(y, np.ndarray):
        array = np.array(y, dtype=object)  # numpy has turned any NaN among the words into "nan"
    if array.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"y must have one label for each of the {rows} rows, with shape ({rows},) or "
            f"({rows}, 1), but its shape is {array.shape}."
        )
    array = array.ravel()
    if array.dtype.kind in "OT":
        values = array.tolist()
        kind = str if any(isinstance(value, str) for value in values) else Real
        for row, value in enumerate(values):
            if not isinstance(value, kind):
                raise ValueError(
                    f"y has a missing or odd label, {value!r}, at position {row}. "
                    "Labels must be all numbers or all words."
                )
        array = np.array(values)
    return finite(array, "y") if array.dtype.kind == "f" else array


def weights(thetas: Sequence[ArrayLike], X: ArrayLike) -> tuple[list[Array], Array]:
    """The matrices and X, in X's precision, once their shapes are known to fit together."""
    array = examples(X)
    checked: list[Array] = []
    units = array.shape[1]
    for index, given in enumerate(thetas):
        theta = finite(given, f"thetas[{index}]")
        if theta.ndim != 2 or theta.shape[1] != units + 1:
            raise ValueError(
                f"thetas[{index}] must be a matrix with {units + 1} columns (the bias, then "
                f"{units} weights), but its shape is {theta.shape}. "
                "thetas is a list with one matrix for each layer after the input."
            )
        checked.append(theta.astype(array.dtype, copy=False))
        units = len(theta)
    if not checked:
        raise ValueError("thetas is empty. Give one matrix for each layer after the input.")
    return checked, array


def targets(Y: ArrayLike, X: Array, outputs: int) -> Array:
    """Y as (m, outputs). A flat Y fits only a network with one output."""
    array = finite(Y, "Y").astype(X.dtype, copy=False)
    column = array[:, None] if array.ndim == 1 else array
    if column.shape != (len(X), outputs):
        raise ValueError(
            f"Y must have shape ({len(X)}, {outputs}), a row per example and a column per "
            f"output unit, but its shape is {array.shape}."
        )
    return column


def whole(value: Any, name: str, least: int) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(value)


def positive(value: Any, name: str, or_zero: bool = False) -> float:
    number = float(value) if isinstance(value, Real) else np.nan
    if not (0 < number < np.inf or (or_zero and number == 0)):
        if or_zero:
            raise ValueError(f"{name} must be a finite number, 0 or more, but it is {value!r}.")
        raise ValueError(f"{name} must be a finite number, above 0, but it is {value!r}.")
    return number
