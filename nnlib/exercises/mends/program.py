"""The source of a learner's function and its helpers, from which edited variants are built."""

import ast
import builtins
import linecache
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ..attempts import fresh
from ..surroundings import is_data, is_own

Texts = tuple[str, ...]
FILE = "<variant>"
# A variant runs thousands of times, so it may use only packages that do nothing but calculate.
PURE = {
    "builtins", "collections", "copy", "decimal", "fractions", "functools", "itertools", "math",
    "nnlib", "numpy", "operator", "_functools", "_operator", "scipy", "sklearn", "statistics",
}  # fmt: skip
EFFECTS = "print", "input", "open", "display", "breakpoint", "help", "exec", "get_ipython"


class Inert:
    """Stands in for `print`, `plt` and the like. Whatever is asked of it, it does nothing."""

    def __getattr__(self, name: str) -> "Inert":
        return self

    def __call__(self, *arguments: object, **keywords: object) -> "Inert":
        return self

    __enter__ = __exit__ = __call__


def harmless(value: Any) -> Any:
    """The value if it can only calculate, or else a stand-in."""
    if value is sys.modules["nnlib"]:
        return SimpleNamespace(**vars(value) | {"labs": Inert(), "pictures": Inert()})
    if isinstance(value, ModuleType):
        home = value.__name__
    else:
        owner = value if hasattr(value, "__name__") else type(value)
        home = getattr(owner, "__module__", None) or type(value).__module__
    shows = home.startswith(("nnlib.labs", "nnlib.pictures"))
    is_bound = not isinstance(getattr(value, "__self__", None), ModuleType | None)
    return value if home.split(".")[0] in PURE and not shows and not is_bound else Inert()


def short_range(*bounds: int) -> range:
    """Nothing could stop a variant that asked for `sum(range(10**12))`."""
    if len(range(*bounds)) > 100_000:
        raise OverflowError
    return range(*bounds)


BUILTINS = vars(builtins) | dict.fromkeys(EFFECTS, Inert()) | {"range": short_range}
BUILTINS["__import__"] = lambda *arguments: harmless(__import__(*arguments))


def definition(code: CodeType) -> tuple[str, int] | None:
    """The text of a `def` or lambda, and the line of its cell on which that starts."""
    source = "".join(linecache.getlines(code.co_filename))
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return None
    places = [(a, c) for a, _, c, d in code.co_positions() if a and c is not None and d]
    lambdas = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if min([node.lineno, *(n.lineno for n in node.decorator_list)]) == code.co_firstlineno:
                lines = source.split("\n")[node.lineno - 1 : node.end_lineno]
                margin = lines[0][: node.col_offset]
                return "\n".join(line.removeprefix(margin) for line in lines), node.lineno
        elif isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno:
            first, last = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
            if code.co_name == "<lambda>" and all(first <= place <= last for place in places):
                lambdas.append(ast.get_source_segment(source, node) or "")
    if not lambdas:
        return None
    return (f"({lambdas[-1]})" if "\n" in lambdas[-1] else lambdas[-1]), code.co_firstlineno


def function_code(source: str | ast.Module) -> CodeType:
    module = compile(source, FILE, "exec", dont_inherit=True)
    return [item for item in module.co_consts if isinstance(item, CodeType)][-1]


compiled = lru_cache(maxsize=64)(function_code)


class Program:
    """`texts[0]` is the function being checked, and the rest are the helpers that it calls."""

    def __init__(self, function: FunctionType, values: dict[str, Any], texts: Texts) -> None:
        self.texts, self.functions = texts, own_functions(function, values)
        self.trusted: set[int] = set()  # helpers that are known to be right
        self.aliases = {n: self.functions.index(v) for n, v in values.items() if is_own(v)}
        others = {"np": np, "nnlib": sys.modules["nnlib"]} | values
        self.shared = {n: harmless(v) for n, v in others.items() if not is_own(v)}
        self.data = [name for name, value in values.items() if is_data(value)]
        self.names = [
            next((n for n, k in self.aliases.items() if k == part), f.__name__)
            for part, f in enumerate(self.functions)
        ]

    def scope(self, codes: Sequence[CodeType], **extra: Any) -> tuple[dict[str, Any], Any]:
        """A new set of globals for these versions of the functions, and the first of them."""
        scope = {"__builtins__": BUILTINS, **self.shared, **extra}
        scope.update((n, fresh(scope[n])) for n in self.data if not isinstance(scope[n], Inert))
        built = []
        for code, original in zip(codes, self.functions, strict=True):
            built.append(FunctionType(code, scope, None, fresh(original.__defaults__ or ())))
            built[-1].__kwdefaults__ = original.__kwdefaults__
        scope.update((name, built[part]) for name, part in self.aliases.items())
        return scope, built[0]

    def build(self, texts: Texts) -> Callable[..., Any]:
        return self.scope([compiled(text) for text in texts])[1]


def own_functions(function: FunctionType, values: dict[str, Any]) -> list[FunctionType]:
    return list(dict.fromkeys([function, *filter(is_own, values.values())]))


def read(function: Any, values: dict[str, Any]) -> Program | None:
    """The function's program, or None if some of its source cannot be found."""
    if not is_own(function):
        return None
    found = [definition(f.__code__) for f in own_functions(function, values)]
    texts = tuple(item[0] for item in found if item)
    try:
        for text in texts:
            compiled(text)
    except SyntaxError:  # such as `nonlocal`, away from the function round it
        return None
    return Program(function, values, texts) if len(texts) == len(found) else None
