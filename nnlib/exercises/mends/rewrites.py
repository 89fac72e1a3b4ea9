"""Small changes inside one expression: its operator, its order, its arguments or its index."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from ..syntax import Code, Offer, is_target, tokens
from .words import counters, other_attributes, other_constants, other_names

OPERATORS = "+", "-", "*", "/", "@"
COMPARISONS = ">=", ">", "<=", "<", "==", "!="
SYMBOL = re.compile(r"\*\*|//|[<>=!]=|\bis\b|\bin\b|[-+*/@%^&|<>]")
INDICES = ":, 1:", ":, 0", "1:", "0", "-1", ":-1", ":, :1", "::-1", ":, None", "0, :"
SLICES = ":", "1:", ":-1", "0", ":1", "-1", "::-1"


def rewrites(code: Code, node: Any, variables: dict[str, Any]) -> Iterator[Offer]:
    if rule := RULES.get(type(node)):
        yield from rule(code, node, variables)
    if not is_target(node):
        yield from _shortened(code, node)


def _shortened(code: Code, node: Any) -> Iterator[Offer]:
    """Something extra taken away: a sign, a term, a call or an index."""
    inner = [getattr(node, field, None) for field in ("left", "right", "operand", "value")]
    if isinstance(node, ast.Call):
        inner = [*node.args[:1], getattr(node.func, "value", None)]
    elif isinstance(node, ast.List | ast.Tuple | ast.BoolOp | ast.Compare):
        inner += getattr(node, "elts", getattr(node, "values", []))
    for child in inner:
        if isinstance(child, ast.expr):
            lost = len(tokens(code.of(node))) - len(tokens(code.of(child)))
            yield Offer("extra", 0.95 + 0.12 * lost, code.of(child))


def _operation(code: Code, node: Any, variables: dict[str, Any]) -> Iterator[Offer]:
    is_test = isinstance(node, ast.Compare)
    left, right = node.left, node.comparators[0] if is_test else node.right
    text, origin = code.of(node), code.span(node)[0]
    symbol = SYMBOL.search(text, code.span(left)[1] - origin, code.span(right)[0] - origin)
    if not symbol:
        return
    a, b = code.whole(left), code.whole(right)
    choices = [*COMPARISONS] if is_test else [*OPERATORS]
    # A tower of powers can take hours, so only a small or a misspelt power is tried.
    choices += ["**"] * (b in ("2", "3") or symbol[0] == "^" or a in ("e", "np.e", "math.e"))
    choices += ["&", "|"] * (isinstance(left, ast.Compare) or symbol[0] in "&|")
    idle = {"1": "*/", "0": "+-"}.get(b, "")  # `k * 1` is only a strange way to drop the 1
    for new in (word for word in choices + ["-"] * is_test if word not in idle):
        yield Offer("operator", 1, text[: symbol.start()] + new + text[symbol.end() :])
    if symbol[0] not in ("+", "*", "==", "**"):
        yield Offer("order", 1, f"{b} {symbol[0]} {a}")
    if symbol[0] == "@":
        yield from _products(a, b, "{} @ {}")
    if is_test and len(node.ops) > 1:  # y == 1 & p == 1
        yield Offer("brackets", 1, "(" + re.sub(r"\s*([&|])\s*", r") \1 (", text) + ")")


def _products(a: str, b: str, form: str) -> Iterator[Offer]:
    turned = [(x, x[:-2] if x.endswith(".T") else f"{x}.T") for x in (a, b)]
    for x, y in product(*turned):
        yield Offer("order", 1.8, form.format(x, y))
        yield Offer("order", 1.8, form.format(y, x))


def _logic(code: Code, node: ast.BoolOp, variables: dict[str, Any]) -> Iterator[Offer]:
    for word in (" and ", " or ", " & ", " | "):
        yield Offer("operator", 1, word.join(map(code.whole, node.values)))


def _exchanged(code: Code, node: ast.AST, items: list[Any]) -> Iterator[Offer]:
    for a, b in combinations(items[:5], 2):
        yield Offer("order", 1.2, code.swap(node, (a, code.of(b)), (b, code.of(a))))


def _call(code: Code, node: ast.Call, variables: dict[str, Any]) -> Iterator[Offer]:
    function, plain = code.whole(node.func), [code.of(argument) for argument in node.args]
    named = [code.of(keyword) for keyword in node.keywords]
    inside, given = ", ".join(plain), plain + named
    yield from _exchanged(code, node, node.args)
    for k in range(len(given)):
        yield Offer("extra", 1.5, f"{function}({', '.join(given[:k] + given[k + 1 :])})")
    if re.search("sum|mean|max|concatenate|insert|append|delete|stack", function):
        for extra in ("axis=0", "axis=1", "keepdims=True"):
            yield Offer("axis", 1.2, f"{function}({', '.join([*given, extra])})")
    if len(plain) > 1:
        yield Offer("brackets", 1, f"{function}({', '.join([f'({inside})', *named])})")
    if len(plain) == 1:
        yield Offer("operator", 1, f"{function} * ({inside})")
        yield from (Offer("argument", 1.6, f"{function}({first}, {inside})") for first in "01")
        yield Offer("order", 1.2, f"{re.sub(r'append$', 'insert', function)}(0, {inside})")
        yield Offer("argument", 1.6, f"{function}({inside}, 0)")
        yield Offer("argument", 1.6, f"{function}(({inside}, 1))")
    if plain:
        yield Offer("brackets", 1, f"{function}[{inside}]")
        yield Offer("order", 1.2, f"{re.sub(r'insert$', 'append', function)}({plain[-1]})")
    for name, k in product(variables, {0, len(plain)} if "." not in function else {len(plain)}):
        yield Offer("argument", 2.5, f"{function}({', '.join([*plain[:k], name, *given[k:]])})")
    if function.endswith(("dot", "matmul")) and len(plain) == 2:
        a, b = map(code.whole, node.args)
        yield Offer("operator", 1.2, f"{a} * {b}")
        yield from _products(a, b, function + "({}, {})")


def _subscript(code: Code, node: ast.Subscript, variables: dict[str, Any]) -> Iterator[Offer]:
    owner, index = code.whole(node.value), node.slice
    numbers = counters(variables)
    yield from (Offer("index", 1.4, f"{owner}[{new}]") for new in (*INDICES, *numbers))
    if not is_target(node):
        yield Offer("brackets", 1, f"{owner}({code.of(index)})")
    else:
        yield Offer("index", 1.4, owner)
    if isinstance(index, ast.Tuple):
        yield from _exchanged(code, node, index.elts)
        for item, new in product(index.elts, SLICES):
            yield Offer("index", 1.2, code.swap(node, (item, new)))
        yield from (Offer("index", 1.4, f"{owner}[{code.of(item)}]") for item in index.elts)
    else:
        for other in (":", *numbers):
            yield Offer("index", 1.3, f"{owner}[{other}, {code.of(index)}]")
            yield Offer("index", 1.3, f"{owner}[{code.of(index)}, {other}]")


def _sequence(code: Code, node: Any, variables: dict[str, Any]) -> Iterator[Offer]:
    yield from _exchanged(code, node, node.elts)
    if not node.elts:
        yield from (Offer("missing", 1.5, f"[{name}]") for name in variables)


def _choice(code: Code, node: ast.IfExp, variables: dict[str, Any]) -> Iterator[Offer]:
    return _exchanged(code, node, [node.body, node.orelse])


RULES: dict[type, Any] = {
    ast.Name: other_names, ast.Attribute: other_attributes, ast.Constant: other_constants,
    ast.BinOp: _operation, ast.Compare: _operation, ast.BoolOp: _logic, ast.Call: _call,
    ast.Subscript: _subscript, ast.List: _sequence, ast.Tuple: _sequence, ast.IfExp: _choice,
}  # fmt: skip
