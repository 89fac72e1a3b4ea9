"""Small changes to whole statements: their operator, their indentation and their order."""

import ast
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..syntax import SYMBOLS, Code, Edit, Offer

BLOCKS = ast.For, ast.While, ast.If


def statement_edits(code: Code, node: ast.stmt) -> Iterator[Edit]:
    if isinstance(code.function, ast.FunctionDef):
        yield from (code.edit(node, offer) for offer in _reworded(code, node))
        if not code.lines[node.lineno - 1][: node.col_offset].strip():  # it starts its line
            yield from _moved(code, node)
            yield from _completed(code, node)


def habits(code: Code) -> tuple[Edit, ...]:
    """`&` for every `and`, last first, since whoever writes it for arrays once does so again."""
    tests = [n for n in code.loaded if isinstance(n, ast.BoolOp) and isinstance(n.op, ast.And)]
    return tuple(
        code.edit(node, Offer("operator", 1, " & ".join(map(code.whole, node.values))))
        for node in sorted(tests, key=code.span, reverse=True)
    )


def _reworded(code: Code, node: ast.stmt) -> Iterator[Offer]:
    if isinstance(node, ast.Assign | ast.AugAssign):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        name, value = code.of(target), code.of(node.value)
        value = f"({value})" if "\n" in value else value
        idle = {"0": ("+", "-"), "1": ("*", "/")}.get(value, ())
        for symbol in (s for s in ("", *SYMBOLS.values()) if s not in idle):
            yield Offer("assignment", 1, f"{name} {symbol}= {value}")
        if isinstance(node.value, ast.Call):  # rows = rows.append(row)
            yield Offer("extra", 1.5, value)
        owner = code.of(getattr(target, "value", target))
        yield Offer("assignment", 1.5, f"{owner}.append({value})")
        if isinstance(node, ast.AugAssign) and type(node.op) in SYMBOLS:
            yield Offer("copy", 0.9, f"{name} = {name} {SYMBOLS[type(node.op)]} ({value})")
    if isinstance(node, ast.Expr):
        text, value_node = code.of(node), node.value
        if text.startswith("print(") and isinstance(value_node, ast.Call):
            yield from (Offer("return", 1, f"return {code.of(a)}") for a in value_node.args)
            return
        yield Offer("return", 1, f"return {text}")
        if isinstance(value_node, ast.Compare):
            yield Offer("assignment", 1, text.replace("==", "=", 1))
        kept = [n for n in ast.walk(node) if isinstance(n, ast.Name | ast.Subscript)]
        for name in dict.fromkeys(map(code.of, kept)):  # a result that was thrown away
            yield Offer("assignment", 1.3, f"{name} = {text}")
    if not isinstance(node, BLOCKS):
        yield Offer("extra", 2.2, "pass")


def _siblings(code: Code, node: ast.AST) -> list[Any]:
    parent = code.parents[node]
    blocks = (getattr(parent, field, []) for field in ("body", "orelse", "finalbody"))
    return next(block for block in blocks if node in block)


def _moved(code: Code, node: Any) -> Iterator[Edit]:
    block, parent = _siblings(code, node), code.parents[node]
    k = block.index(node)

    def move(last: Any, after: int, indent: int, cost: float) -> Edit:
        """Put the lines from this statement to the `last` after a line, at a new indentation."""
        first, end = node.lineno - 1, last.end_lineno
        margin = code.lines[indent - 1][: -len(code.lines[indent - 1].lstrip())]
        moved = textwrap.indent(textwrap.dedent("\n".join(code.lines[first:end])), margin)
        lines = [*code.lines[: min(after, first)], *code.lines[end:after], moved]
        lines += [*code.lines[after:first], *code.lines[max(after, end) :]]
        start = code.span(node)[0]
        at = start, start + len(code.lines[first].strip())
        return Edit("indentation", cost, code.part, 0, code.text, "\n".join(lines), at=at)

    if isinstance(parent, BLOCKS):
        yield move(block[-1], parent.end_lineno or 0, parent.lineno, 1 + 0.3 * (len(block) - k - 1))
        yield move(node, parent.end_lineno or 0, parent.lineno, 1.4)
        yield move(node, parent.lineno - 1, parent.lineno, 1.4)
    if k and isinstance(above := block[k - 1], BLOCKS):
        if isinstance(above, ast.If) and not above.orelse:
            margin = " " * node.col_offset
            new = f"else:\n{margin}    " + code.of(node).replace("\n", "\n    ")
            yield replace(code.edit(node, Offer("missing", 1.3, new)), at=code.span(node))
        for count, last in enumerate(block[k : k + 4]):
            yield move(last, above.end_lineno or 0, above.body[0].lineno, 1 + 0.2 * count)
    if k and isinstance(node, ast.Expr) and isinstance(node.value, ast.UnaryOp | ast.BinOp):
        start, end = code.span(block[k - 1])[1], code.span(node)[1]  # a formula cut in two
        old = code.text[start:end]
        yield Edit("brackets", 0.8, code.part, start, old, f" {code.of(node)}", at=code.span(node))
    for below in block[k + 1 : k + 4]:
        yield move(node, below.end_lineno, node.lineno, 2)
        if isinstance(below, ast.For | ast.While):
            for last in block[k : block.index(below)]:
                cost = 1.4 + 0.2 * (block.index(last) - k)
                yield move(last, below.body[0].lineno - 1, below.body[0].lineno, cost)
    for earlier in block[max(k - 3, 0) : max(k - 1, 0)]:
        yield move(node, earlier.lineno - 1, node.lineno, 2.2)


def _completed(code: Code, node: Any) -> Iterator[Edit]:
    """A short line that was left out: a return, a counter's step, a copy, or a value passed on."""
    start, end = code.span(node)
    text, margin = code.text[start:end], code.lines[node.lineno - 1][: node.col_offset]
    at = start, start + len(code.lines[node.lineno - 1].strip())

    def edit(kind: str, cost: float, new: str) -> Edit:
        return Edit(kind, cost, code.part, start, text, new, at=at)

    names = dict.fromkeys(n.id for n in ast.walk(node) if isinstance(n, ast.Name))
    if node is getattr(code.function, "body", [])[-1] and not isinstance(node, ast.Return):
        at = end - len(text.split("\n")[-1].lstrip()), end
        yield from (edit("return", 1.2, f"{text}\n{margin}return {name}") for name in names)
    if isinstance(node, ast.While):
        inner = code.lines[node.body[0].lineno - 1][: node.body[0].col_offset]
        at = start, code.span(node.test)[1]
        for name in (n.id for n in ast.walk(node.test) if isinstance(n, ast.Name)):
            yield from (edit("missing", 0.7, f"{text}\n{inner}{name} {s}= 1") for s in "+-")
    if isinstance(node, ast.Assign | ast.AugAssign):
        target = code.of(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        name = target.split("[")[0]
        if name in code.parameters or (name != target and f"for {name} in" in code.text):
            yield edit("copy", 1.8, f"{name} = {name}.copy()\n{margin}{text}")
        yield from _started(code, node, target)


def _started(code: Code, node: ast.Assign | ast.AugAssign, total: str) -> Iterator[Edit]:
    """A total in a loop that never began at 0, and perhaps is not added to."""
    loop = code.parents[node]
    if isinstance(loop, ast.For | ast.While) and total.isidentifier():
        start, margin = code.span(loop)[0], " " * loop.col_offset
        added = code.swap(loop, (node, f"{total} += {code.whole(node.value)}"))
        new = f"{total} = 0\n{margin}{added}"
        yield Edit("missing", 1.8, code.part, start, code.of(loop), new, at=code.span(node))
