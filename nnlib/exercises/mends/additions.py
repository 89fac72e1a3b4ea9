"""Small things put round one expression: a sign, a call, an index, a factor or brackets."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate, product
from typing import Any

import numpy as np

from ..syntax import Code, Offer, expressions, is_target
from .rewrites import INDICES
from .words import counters, sizes

ARITHMETIC = ast.BinOp, ast.UnaryOp, ast.Compare
Shape = tuple[int, ...]
# Each row is a kind of edit, its cost, and its forms.
Forms = list[tuple[str, float, list[str]]]
NUMBER: Forms = [
    ("missing", 1.8, ["{} ** 2", "{} / 2", "2 * {}", "1 - {}", "nnlib.sigmoid({})"]),
    ("missing", 2.2, ["1 / {}", "1 + {}", "{} - 1", "np.log({})", "np.exp({})", "abs({})"]),
]
WHOLE: Forms = [("number", 1.3, ["{} + 1", "{} - 1", "range({})"])]
ARRAY: Forms = [
    ("index", 1.4, [f"{{}}[{index}]" for index in INDICES[:3]]),
    ("index", 2, [f"{{}}[{index}]" for index in INDICES[3:-1]]),
    ("missing", 1.6, ["np.sum({})", "np.mean({})", "len({})", "range(len({}))", "{}.shape"]),
    ("missing", 2, ["{}.sum(axis=0)", "{}.mean(axis=0)", "{}.ravel()", "{}.astype(float)", "[{}]"]),
]
LIST: Forms = [
    ("index", 1.5, ["{}[-1]", "{}[0]", "{}[1:]", "{}[:-1]"]),
    ("order", 1.4, ["{}[::-1]"]),
    ("missing", 1.5, ["np.array({})", "sum({})", "len({})", "range(len({}))", "enumerate({})"]),
    ("missing", 2, ["np.array({}, dtype=float)"]),
]


def additions(code: Code, node: ast.expr, value: Any, variables: dict[str, Any]) -> Iterator[Offer]:
    """What could be missing round an expression that had this value."""
    text, parent = code.whole(node), code.parents[node]
    if isinstance(node, ast.Constant) and isinstance(value, int | float):  # 1 for 1 / m
        yield from _joined(text, (), parent, variables)
    is_filled = is_target(parent) and getattr(parent, "value", None) is node
    if getattr(parent, "func", None) is node or isinstance(node, ast.Constant) or is_filled:
        return
    if callable(value):
        yield from (Offer("argument", 1.2, f"{text}({name})") for name in ("", *variables))
        return
    is_array = isinstance(value, np.ndarray) and value.ndim > 0
    is_signed = isinstance(node, ast.UnaryOp) or isinstance(parent, ast.UnaryOp)
    is_list = isinstance(value, list | tuple | range)
    is_number = is_array or isinstance(value, int | float | np.number)
    forms = NUMBER * is_number + WHOLE * isinstance(value, int | np.integer)
    forms += [("sign", 1.2 + 0.5 * isinstance(value, int), ["-{}"])] * (is_number and not is_signed)
    forms += [("transpose", 1.1 + isinstance(parent, ast.Subscript), ["{}.T"])] * is_array
    forms += ARRAY * is_array + LIST * is_list
    for kind, cost, templates in forms:
        yield from (Offer(kind, cost, template.format(text)) for template in templates)
    if isinstance(node, ast.Subscript) and isinstance(parent, ast.Assign):
        yield from (Offer("number", 2, number) for number in "01")
    if is_array or is_list:
        if isinstance(parent, ast.Assign | ast.Tuple):
            yield Offer("copy", 1, f"{text}.copy()")
        yield from (Offer("index", 1.4, f"{text}[{k}]") for k in counters(variables))
    if is_number and not isinstance(parent, ast.Attribute | ast.Subscript | ast.Slice):
        yield from _joined(text, np.shape(value), parent, variables)


def _joined(text: str, shape: Shape, parent: ast.AST, variables: dict[str, Any]) -> Iterator[Offer]:
    """A variable as one more factor or term. Each goes only at the end of a product or a sum."""
    operator = getattr(parent, "op", None) if isinstance(parent, ast.BinOp) else None
    cost = 2 if isinstance(parent, ast.stmt | ast.Lambda) else 2.3
    fitting = {
        name: np.ndim(value)
        for name, value in variables.items()
        if isinstance(value, float | int | np.number | np.ndarray)
        and np.shape(value) in ((), shape, shape[-1:])
    }
    if not isinstance(operator, ast.Mult | ast.MatMult):
        divisors = [name for name, ndim in fitting.items() if not ndim]
        yield from (Offer("missing", cost, f"{text} * {name}") for name in fitting)
        yield from (Offer("missing", cost, f"{text} / {name}") for name in divisors)
        yield from (Offer("missing", cost + 0.3, f"{text} / {size}") for size in sizes(variables))
    if not isinstance(operator, ast.Add):
        for name, form in product(fitting, ("{0} + {1}", "{0} - {1}", "{1} - {0}")):
            yield Offer("missing", cost + 0.2, form.format(text, name))


def bracketings(code: Code, node: ast.expr) -> Iterator[Offer]:
    """A pair of round brackets put in or taken out, or one bracket moved."""
    text, origin = code.of(node), code.span(node)[0]
    if "#" in text or len(text) > 300:
        return
    depth = [0, *accumulate((c in "([{") - (c in ")]}") for c in text)]
    inner = [code.span(n) for n in expressions(node) if isinstance(code.parents[n], ARITHMETIC)]
    pairs = [(m.start(), depth.index(depth[m.start()], m.end())) for m in re.finditer(r"\(", text)]
    starts = sorted({start - origin for start, _ in inner} | {start for start, _ in pairs})
    ends = sorted({end - origin for _, end in inner} | {end for _, end in pairs})

    def is_balanced(start: int, end: int) -> bool:
        return start < end and depth[start] == depth[end] == min(depth[start:end])

    def is_group(start: int) -> bool:  # as opposed to a call's bracket
        return not re.match(r"[\w)\]]", text[start - 1 : start])

    for start, end in product(starts, ends):
        if (
            is_group(start)
            and is_balanced(start, end)
            and re.search(r".[-+*/@<>=]", text[start:end])
        ):
            yield Offer("brackets", 1, f"{text[:start]}({text[start:end]}){text[end:]}")
    for start, end in pairs:
        head, inside, tail = text[:start], text[start + 1 : end - 1], text[end:]
        if is_group(start):
            yield Offer("brackets", 1.1, head + inside + tail)
        for to in ends:
            if to > end and is_balanced(end, to):
                yield Offer("brackets", 1.2, f"{head}({inside}{text[end:to]}){text[to:]}")
            elif to < end - 1 and is_balanced(start + 1, to):
                yield Offer("brackets", 1.2, f"{text[:to]}){text[to : end - 1]}{tail}")
        for to in starts if is_group(start) else ():
            if is_balanced(to, start):
                yield Offer("brackets", 1.2, f"{text[:to]}({text[to:start]}{inside}){tail}")
            elif is_balanced(start + 1, to):
                yield Offer("brackets", 1.2, f"{head}{text[start + 1 : to]}({text[to:end]}{tail}")
