"""Not every edit that makes the cases pass shows the learner where they slipped."""

import ast
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, cast

import numpy as np

from ..attempts import Attempt
from ..compare import differs
from ..syntax import Code, Edit, expressions, is_target, tokens
from .observe import Observation, mark
from .program import Texts

WRAPPING = "missing", "borrowed", "sign", "transpose"


def is_small(before: Texts, after: Texts, edits: Sequence[Edit], exercise: str) -> bool:
    """Is it still the learner's function, with the answer neither written over it nor round it?"""
    old, new = _body(before), _body(after)
    kinds = {edit.kind for edit in edits}
    if new[exercise] > old[exercise]:  # it calls the library's answer
        return False
    # To leave a variable unused is to step round the line that made it, which may hold the slip.
    lost_names = _needed(before) - _needed(after)
    if len(lost_names) > (kinds <= {"extra", "name"} and len(edits) == 1):
        return False
    if len(edits) == 1 and "borrowed" not in kinds:
        return True
    lost, kept, added = (old - new).total(), (old & new).total(), len(new - old)
    return not added or (lost < kept and added <= kept) or (not lost and added < 2 * kept)


def _body(texts: Texts) -> Counter[str]:
    words: Counter[str] = Counter()
    for code in map(Code, texts):
        for statement in code.statements():
            if isinstance(code.function, ast.Lambda):
                words.update(tokens(ast.unparse(code.function.body)))
            elif code.parents[statement] is code.function:
                words.update(tokens(ast.unparse(statement)))
    del words["return"]
    return words


def _needed(texts: Texts) -> set[tuple[int, str]]:
    """Each function's own variables on which its result depends."""
    found = set()
    for code in map(Code, texts, range(len(texts))):
        sources: dict[str, set[str]] = defaultdict(set)
        for statement in code.statements():
            names = [n for n in expressions(statement) if isinstance(n, ast.Name)]
            if isinstance(statement, ast.Assign | ast.AugAssign | ast.For):
                targets = getattr(statement, "targets", None) or [cast(Any, statement).target]
                changed = [name for target in targets for name in _owners(target)]
            elif isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
                changed = _owners(statement.value.func)  # rows.append(row)
            else:
                changed = ["return"]  # or a test, which steers what is returned
            for name in changed:
                sources[name].update(n.id for n in names)
        needed, waiting = set(), {"return"}
        while waiting:
            needed |= waiting
            waiting = {name for w in waiting for name in sources[w]} - needed
        stored = {n.id for n in code.parents if isinstance(n, ast.Name) and is_target(n)}
        found |= {(code.part, name) for name in needed & stored - set(code.parameters)}
    return found


def _owners(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Tuple):
        return [name for item in node.elts for name in _owners(item)]
    if isinstance(node, ast.Subscript | ast.Attribute):
        return _owners(node.value)
    return [getattr(node, "id", "")]


def _edited(seen: Observation, before: Texts) -> set[ast.expr]:
    """The expressions of the statements that are new."""
    old = {ast.dump(statement) for text in before for statement in Code(text).statements()}
    new = {s for code in seen.codes for s in code.statements() if ast.dump(s) not in old}
    return {node for node, statement in seen.statement.items() if statement in new}


def makes_up(seen: Observation, before: Texts, edits: Sequence[Edit], usual: set[Hashable]) -> bool:
    """Does an edit only make up for a wrong value that some earlier line still works out?"""
    wrapping = [edit for edit in edits if edit.bracket and edit.kind in WRAPPING]
    kept = {word for edit in wrapping for word in tokens(edit.old) if word in tokens(edit.new)}
    names = {n for n in _edited(seen, before) if isinstance(n, ast.Name) and n.id in kept}
    return any(node in names and value not in usual for node, value in seen.history)


def is_neutral(seen: Observation, before: Texts) -> bool:
    """Does an edit turn a wrong factor into 1, as `h + (1 - h)` does, and so hide it?"""
    formulas = (
        seen.values.get(node, [])
        for node in _edited(seen, before)
        if isinstance(node, ast.BinOp | ast.Compare | ast.Subscript)
        or (isinstance(node, ast.Call) and "ones" not in ast.unparse(node.func))
    )
    return any(
        len(values) > 0 and all(mark(v) and not differs(v, np.ones(np.shape(v))) for v in values)
        for values in formulas
    )


def is_jammed(before: Texts, after: Texts, tries: Iterable[Attempt]) -> bool:
    """Does an edited `if` always go the same way? Then the edit only shut something off."""
    old, new = (
        [n for text in texts for n in ast.walk(ast.parse(text)) if isinstance(n, ast.If)]
        for texts in (before, after)
    )
    tests = {ast.dump(node.test) for node in old}
    lines = [(n.lineno, n.body[0].lineno) for n in new if ast.dump(n.test) not in tests]
    runs: Counter[int] = Counter()
    for tried in tries if lines else ():
        for (_, line), (rounds, _) in tried.watch.visits.items():
            runs[line] += rounds
    return any(test != body and not 0 < runs[body] < runs[test] for test, body in lines)
