"""Pieces of right answers, put into the learner's own words.

A right answer's expression is matched with a learner's variable if they held the same values.
"""

import ast
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice, product
from typing import Any

from ..syntax import SYMBOLS, Code, Offer, expressions, is_target, tokens
from .align import Landmarks
from .observe import Observation, mark


def pieces(
    landmarks: Landmarks, seen: Observation, code: Code, statement: ast.stmt
) -> Iterator[tuple[ast.expr, Offer]]:
    """Pieces to go in place of parts of this statement, or to be added to them."""
    sites = [node for node in expressions(statement) if seen.variables.get(node)]
    words = _words(max((seen.variables[site] for site in sites), key=lambda v: len(v[0])))
    text = code.of(statement)  # of two words for one value, prefer the one that the line uses
    words = dict(sorted(words.items(), key=lambda item: (item[0] not in text, len(item[0]))))
    given = code.parameters if code.part == 0 else []
    whole: dict[str, bool] = {}  # for each piece, whether it gives the final answer
    terms: dict[str, None] = {}  # each with the operator that joined it on
    for run in landmarks.runs:
        translator = _Translator(run, words, given)
        for node, values in run.values.items():
            parent = run.codes[0].parents[node]
            for text in translator.options(node) if values and not callable(values[0]) else ():
                if len(tokens(text)) > 1:
                    whole[text] = isinstance(parent, ast.Return)
                    if getattr(parent, "right", None) is node and type(parent.op) in SYMBOLS:
                        terms[f"{SYMBOLS[type(parent.op)]} ({text})"] = None
    counted = {text: Counter(tokens(text)) for text in whole}
    for site in sites:
        values, old = seen.values.get(site, []), Counter(tokens(code.of(site)))
        if values and mark(values[0]) is None and not isinstance(values[0], list):
            continue
        for text, new in counted.items():
            kept = sum(min(count, new[token]) for token, count in old.items())
            if not whole[text] or 2 * kept >= new.total():  # never the answer out of nothing
                cost = 2.2 + 0.25 * (old.total() - kept) + 0.2 * (new.total() - kept)
                yield site, Offer("borrowed", cost, text)
        for term in terms if values and not isinstance(site, ast.Constant) else ():
            cost = 2.1 + 0.15 * len(tokens(term))
            yield site, Offer("borrowed", cost, f"{code.whole(site)} {term}")


def _words(visits: list[dict[str, Any]]) -> dict[str, set[Hashable]]:
    """Each variable, or item of a list, with the values that it had at a statement."""
    words: dict[str, set[Hashable]] = {}
    for variables in visits:
        counters = {name: value for name, value in variables.items() if type(value) is int}
        indices = {"-1": -1, "0": 0, **counters}
        indices |= {f"{n} {s:+}": v + s for n, v in counters.items() for s in (1, -1)}
        for name, value in variables.items():
            words.setdefault(name, set()).add(mark(value))
            for index, k in indices.items() if isinstance(value, list) else ():
                item = value[k] if -len(value) <= k < len(value) else None
                words.setdefault(f"{name}[{index}]", set()).add(mark(item))
    return {word: marks for word, marks in words.items() if marks != {None}}


class _Translator:
    """Says a right answer's expressions with the learner's variables."""

    def __init__(self, run: Observation, words: dict[str, set[Hashable]], given: list[str]) -> None:
        self.run, self.code, self.words = run, run.codes[0], words
        self.parameters = dict(zip(self.code.parameters, given, strict=False))
        self.known: dict[ast.AST, list[str]] = {}
        self.definitions: dict[str, ast.expr] = {}
        for node in reversed(self.code.statements()):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                self.definitions[node.targets[0].id] = node.value
        self.locals = {n.id for n in self.code.parents if isinstance(n, ast.Name) and is_target(n)}

    def options(self, node: Any) -> list[str]:
        if node not in self.known:
            self.known[node] = []  # a definition may lead back to itself
            self.known[node] = list(dict.fromkeys([*self._named(node), *self._rebuilt(node)]))[:3]
        return self.known[node]

    def _named(self, node: Any) -> list[str]:
        if isinstance(node, ast.Name) and node.id in self.parameters.keys() - self.locals:
            return [self.parameters[node.id]]
        if isinstance(node, ast.Constant):
            return []
        marks = {mark(value) for value in self.run.values.get(node, ())} - {None}
        shared = {word: len(held & marks) for word, held in self.words.items() if held & marks}
        return sorted(shared, key=lambda word: -shared[word])[:2]

    def _rebuilt(self, node: Any) -> list[str]:
        if isinstance(node, ast.Name) and node.id in (*self.locals, *self.code.parameters):
            definition = self.definitions.get(node.id)
            return self.options(definition) if definition and not self._named(node) else []
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            return []
        children = [n for n in expressions(node) if self._holder(n) is node]
        choices = islice(product(*map(self.options, children)), 3)
        return [
            self.code.swap(node, *((n, _kept_whole(t)) for n, t in zip(children, c, strict=True)))
            for c in choices
        ]

    def _holder(self, node: ast.AST) -> ast.AST:
        parent = self.code.parents[node]
        return parent if parent in self.run.statement else self._holder(parent)


def _kept_whole(text: str) -> str:
    return text if text.replace(".", "").isalnum() else f"({text})"
