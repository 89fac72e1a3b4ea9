"""The functions g that turn a unit's sum z into its output a, and their slopes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, floats


def step(z: ArrayLike) -> Array:
    """1 where z is 0 or more, and 0 elsewhere."""
    return (floats(z) >= 0).astype(int)


def sigmoid(z: ArrayLike) -> Array:
    """Squash each number in z into the range from 0 to 1."""
    with np.errstate(over="ignore"):  # exp(1000) is infinity, and 1 / infinity is rightly 0
        return 1 / (1 + np.exp(-floats(z)))


def sigmoid_slope(z: ArrayLike) -> Array:
    """How steeply the sigmoid climbs at z."""
    a = sigmoid(z)
    return a * (1 - a)


def slope_from_output(z: Array, a: Array) -> Array:
    """The sigmoid's slope at the place where its output is a."""
    return a * (1 - a)


def relu(z: ArrayLike) -> Array:
    """z where it is positive, and 0 elsewhere."""
    return np.maximum(floats(z), 0)


def relu_slope(z: Array, a: Array) -> Array:
    return (z > 0).astype(z.dtype)


def tanh_slope(z: Array, a: Array) -> Array:
    return 1 - a * a


def identity(z: Array) -> Array:
    return z


def identity_slope(z: Array, a: Array) -> Array:
    return np.ones_like(z)


@dataclass(frozen=True)
class Activation:
    """A function g(z) and its slope(z, a).

    The slope also receives a = g(z), from which it is often quicker to work out.
    """

    name: str
    g: Callable[[Array], Array]
    slope: Callable[[Array, Array], Array]


SIGMOID = Activation("sigmoid", sigmoid, slope_from_output)
TANH = Activation("tanh", np.tanh, tanh_slope)
RELU = Activation("ReLU", relu, relu_slope)
IDENTITY = Activation("identity", identity, identity_slope)
ACTIVATIONS = {activation.name: activation for activation in (SIGMOID, TANH, RELU, IDENTITY)}
