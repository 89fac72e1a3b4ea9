"""A function's text with its syntax tree, and edits to that text."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple, cast

Span = tuple[int, int]
TOKEN = re.compile(r"\d+\.?\d*(?:e-?\d+)?|\w+|\*\*=?|//|[-+*/<>=!]=|\S")
SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
ATOMS = ast.Name, ast.Constant, ast.Call, ast.Attribute, ast.Subscript, ast.List, ast.ListComp


class Offer(NamedTuple):
    """New text for some node. The cost is 1 for the commonest slips, and more for rarer ones."""

    kind: str
    cost: float
    new: str


@dataclass(slots=True)
class Edit:
    kind: str
    cost: float
    part: int  # which function: 0 is the one being checked, and the rest are its helpers
    start: int
    old: str
    new: str
    bracket: bool = False  # it is an expression, which must stay in one piece
    at: Span | None = None  # what to underline, if not the tokens that change

    @property
    def written(self) -> str:
        return f"({self.new})" if self.bracket else self.new

    def apply(self, text: str, origin: int = 0) -> str:
        start = self.start - origin
        return text[:start] + self.written + text[start + len(self.old) :]

    def before(self, span: Span) -> Span:
        """Where a span of the edited text was before the edit."""
        end, growth = self.start + len(self.written), len(self.written) - len(self.old)
        if span[1] <= self.start:
            return span
        return (span[0] - growth, span[1] - growth) if span[0] >= end else self.place()

    def place(self) -> Span:
        """The tokens that change. Where some are only added, the token beside them."""
        if self.at:
            return self.at
        skipped = () if self.kind == "brackets" else ("(", ")")
        old, new = (
            [t for t in TOKEN.finditer(text) if t[0] not in skipped] or [*TOKEN.finditer(text)]
            for text in (self.old, self.new)
        )
        first, last = 0, len(old)
        while first < last and new and old[first][0] == new[0][0]:
            first, new = first + 1, new[1:]
        while first < last and new and old[last - 1][0] == new[-1][0]:
            last, new = last - 1, new[:-1]
        if first == last:
            short = len(self.old) < 30 and "\n" not in self.old
            if short:
                return self.start, self.start + len(self.old)
            first, last = max(first - 1, 0), max(first, 1)
        return self.start + old[first].start(), self.start + old[last - 1].end()


class Code:
    """One `def` or lambda."""

    def __init__(self, text: str, part: int = 0) -> None:
        self.text, self.part = text, part
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.top = top = ast.parse(text).body[0]
        self.function: ast.FunctionDef | ast.Lambda = cast(Any, getattr(top, "value", top))
        self.parents: dict[ast.AST, Any] = {
            child: node for node in ast.walk(top) for child in ast.iter_child_nodes(node)
        }
        self.loaded = [n for n in self.parents if isinstance(n, ast.expr) and not is_target(n)]
        self._spans: dict[ast.AST, Span] = {}
        self.parameters = [argument.arg for argument in self.function.args.args]

    def span(self, node: Any) -> Span:
        if node not in self._spans:
            start = self._offset(node.lineno, node.col_offset)
            self._spans[node] = start, self._offset(node.end_lineno, node.end_col_offset)
        return self._spans[node]

    def _offset(self, line: int, column: int) -> int:
        # The tree counts columns in bytes, and a name such as δ takes two.
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def of(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def whole(self, node: ast.AST) -> str:
        """The node's text, in brackets if it could otherwise come apart."""
        return self.of(node) if isinstance(node, ATOMS) else f"({self.of(node)})"

    def swap(self, node: ast.AST, *changes: tuple[ast.AST, str]) -> str:
        """The node's text, with new text for some nodes inside it."""
        text, origin = self.of(node), self.span(node)[0]
        for (start, end), new in sorted(((self.span(n), t) for n, t in changes), reverse=True):
            text = text[: start - origin] + new + text[end - origin :]
        return text

    def edit(self, node: ast.AST, offer: Offer) -> Edit:
        is_value = isinstance(node, ast.expr) and not is_target(node)
        start, end = self.span(node)
        old = self.text[start:end]
        return Edit(offer.kind, offer.cost, self.part, start, old, offer.new, is_value)

    def statements(self) -> list[ast.stmt]:
        """In reading order, without the docstring. A lambda has one: itself."""
        if isinstance(self.function, ast.Lambda):
            return [self.top]
        found = [
            node
            for node in ast.walk(self.function)
            if isinstance(node, ast.stmt)
            and node is not self.function
            and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        ]
        return sorted(found, key=self.span)


def is_target(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def expressions(node: ast.AST) -> Iterator[ast.expr]:
    """A statement's own expressions, outermost first. Slices and f-strings are not among them."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt | ast.JoinedStr | ast.arguments | ast.match_case):
            continue
        is_index = isinstance(node, ast.Subscript) and child is node.slice
        if isinstance(child, ast.expr) and not (
            isinstance(child, ast.Slice | ast.Starred | ast.Lambda)
            or (is_index and isinstance(child, ast.Tuple))
        ):
            yield child
        yield from expressions(child)


def tokens(text: str) -> list[str]:
    """The words, numbers and operators, without punctuation."""
    return [t for t in TOKEN.findall(text) if t not in ("(", ")", "[", "]", ",", ".", "np")]
