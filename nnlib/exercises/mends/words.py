"""One name, function or number in place of another."""

import ast
import difflib
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ... import activations, costs, metrics, network
from ..syntax import Code, Offer, is_target

SIBLINGS = [
    "sum mean len max size count_nonzero", "max min maximum minimum argmax", "var std mean median",
    "exp log log2 log10 log1p exp2 expm1 sqrt square abs", "zeros ones empty eye arange array",
    "zeros_like ones_like zeros copy", "dot multiply outer matmul inner cross", "any all sum",
    "hstack vstack column_stack concatenate stack", "c_ r_", "append extend", "sorted reversed",
    "sigmoid sigmoid_slope tanh", "shape size T", "logical_and logical_or", "cumsum sum prod",
    "zip enumerate", "range len", "int float round", "add subtract", "reshape transpose",
]  # fmt: skip
COMMON = " ".join([*SIBLINGS, "where clip insert delete ravel astype power forward"]).split()
HOMES = {"np": np, "math": math} | {
    module.__name__: module for module in (activations, costs, metrics, network)
}


def sizes(variables: dict[str, Any]) -> Iterator[str]:
    for name, value in variables.items():
        if isinstance(value, list) or (isinstance(value, np.ndarray) and value.ndim):
            yield f"len({name})"
        if isinstance(value, np.ndarray) and value.ndim == 2:
            yield f"{name}.shape[1]"


def counters(variables: dict[str, Any]) -> list[str]:
    return [name for name, value in variables.items() if isinstance(value, int | np.integer)]


def other_names(code: Code, node: ast.Name, variables: dict[str, Any]) -> Iterator[Offer]:
    is_local, parent = node.id in variables, code.parents[node]
    if not is_local and not is_target(node):
        yield from _siblings(node.id, "")
    if getattr(parent, "func", None) is node or node.id in ("np", "nnlib", "math"):
        yield from (Offer("name", 1.5, name) for name, v in variables.items() if callable(v))
        return
    alike = difflib.get_close_matches(node.id.lower(), [name.lower() for name in variables], 2)
    read = {getattr(other, "id", "") for other in code.loaded}
    if is_target(node):
        if isinstance(parent, ast.Assign | ast.AugAssign):
            yield from (Offer("name", 1.7 + 0.6 * (node.id in read), name) for name in variables)
            yield from (Offer("index", 1.4, f"{node.id}[{k}]") for k in counters(variables))
        return
    is_count = isinstance(variables.get(node.id, 0), int | np.integer)
    for name, held in variables.items():
        # The name that was meant is often spelt much the same, or has been left unused.
        cost = 1 + 0.5 * is_local - 0.3 * (name.lower() in alike) - 0.3 * (name not in read)
        yield Offer("name", cost, name)
        if isinstance(held, list):
            yield from (Offer("name", 1.9, f"{name}[{k}]") for k in (-1, *counters(variables)))
        elif is_local and is_count and isinstance(held, np.ndarray):
            yield Offer("index", 1.8, f"{name}[{node.id}]")
    yield from (Offer("number", 2.5, number) for number in ("0", "1", "2"))
    yield from (Offer("name", 2, size) for size in sizes(variables) if is_count)
    if not is_local:
        yield Offer("function", 1.5, "np")


def _siblings(name: str, owner: str) -> Iterator[Offer]:
    """The same function from another module, or a function that is easily confused with it."""
    family = [word for group in SIBLINGS if name in group.split() for word in group.split()]
    for word in dict.fromkeys([name, *family, name.lower(), name.replace("ln", "log")]):
        cost = 1 if word == name else 1.3
        yield Offer("function", cost, f"{owner}.{word}" if owner else word)
        for home, module in HOMES.items():
            if home != owner and word in vars(module) and (word == name or home != "math"):
                # Calling the library in place of a helper would hide a slip in the helper.
                yield Offer("function", cost + 2.5 * ("." in home), f"{home}.{word}")


def other_attributes(code: Code, node: ast.Attribute, variables: dict[str, Any]) -> Iterator[Offer]:
    owner = code.whole(node.value)
    yield from _siblings(node.attr, owner)
    if node.attr in ("size", "shape"):
        yield Offer("function", 1.3, f"len({owner})")
    if node.attr not in dir(HOMES.get(owner, np.ndarray)):  # misspelt, perhaps
        for word in [*difflib.get_close_matches(node.attr, COMMON, 3), "T"]:
            yield Offer("function", 1.2, f"{owner}.{word}")


def other_constants(code: Code, node: ast.Constant, variables: dict[str, Any]) -> Iterator[Offer]:
    value = node.value
    if isinstance(value, str) and value.isdigit():
        yield Offer("number", 1, value)
    if isinstance(value, int | float):
        for number in dict.fromkeys([value + 1, value - 1, 0, 1, 2, -1, 0.5, -value]):
            yield Offer("number", 1.3, repr(number))
        yield from (Offer("number", 1.3, new) for new in (repr(float(value)), "np.e"))
        for name, held in variables.items():
            is_size = type(held) is int and type(value) is int and value > 1
            yield Offer("size" if is_size else "name", 1.8 + (not np.isscalar(held)), name)
            if isinstance(held, np.ndarray) and held.ndim == 1:
                yield from (Offer("name", 1.8, f"{name}[{k}]") for k in (0, *counters(variables)))
        if type(value) is int:
            yield from (Offer("size", 1.8, size) for size in sizes(variables))
