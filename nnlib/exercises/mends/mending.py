"""Set up the search, and turn its mend into places to underline and an edit to unfold."""

import ast
import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ..attempts import Attempt, attempt
from ..compare import show
from ..exercise import Exercise
from ..report import Place
from ..syntax import Code
from ..watch import Limits
from .program import Program, compiled
from .search import Search, Variant


def find_mend(
    exercise: Exercise, program: Program, tries: Sequence[Attempt], course: Mapping[str, Exercise]
) -> Variant | None:
    # An edit may well make a loop endless, so a variant gets little longer than the original took.
    steps = max((t.watch.steps + t.watch.calls // 4 for t in tries if not t.error), default=500)
    limits = Limits(steps=min(1000 + 3 * steps, 30_000), seconds=1, size=100_000)
    function = program.build(program.texts)
    for tried, case in zip(tries[:3], exercise.cases, strict=False):
        again = attempt(function, case, limits)
        is_same = tried.value is None or show(again.value) == show(tried.value)
        if type(again.error) is not type(tried.error) or not is_same:
            return None  # the source is not the whole story, so edits of it would prove nothing

    scope = program.scope([compiled(text) for text in program.texts])[0]
    for name, part in program.aliases.items():
        if part and name in course and _solves(course[name], scope[name], limits):
            program.trusted.add(part)

    # A learner may leave the later cases for later, and then does not use the last argument.
    code = Code(program.texts[0])
    used = {getattr(node, "id", "") for node in code.loaded}
    if exercise.basic and not used.issuperset(code.parameters[-1:]):
        stage = replace(exercise, cases=exercise.cases[: exercise.basic])
        mend = Search(stage, program, limits).run()
        return replace(mend, partial=True) if mend else None
    return Search(exercise, program, limits).run()


def _solves(exercise: Exercise, function: Callable[..., object], limits: Limits) -> bool:
    for case in exercise.cases:
        tried = attempt(function, case, limits)
        if exercise.gaps(tried.value, exercise.solution(*case)) or exercise.spoiled(tried, case):
            return False
    return bool(exercise.cases)


def places(program: Program, mend: Variant) -> tuple[Place, ...]:
    """One for each line that the edits touch, in reading order."""
    spans: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for k, edit in enumerate(mend.edits):
        span = edit.place()
        for earlier in reversed(mend.edits[:k]):
            span = earlier.before(span) if earlier.part == edit.part else span
        text = program.texts[edit.part]
        origin = text.rfind("\n", 0, span[0]) + 1
        line = text.count("\n", 0, origin) + 1
        spans.setdefault((edit.part, line), []).append((span[0] - origin, span[1] - origin))
    return tuple(
        Place(program.names[part], line, program.texts[part].split("\n")[line - 1], (*found,))
        for (part, line), found in sorted(spans.items())
    )


def changes(program: Program, mend: Variant) -> str:
    """The lines to take out, marked -, and those to put in, marked +."""
    lines = []
    for texts in zip(program.texts, mend.texts, strict=True):
        old, new = (ast.unparse(ast.parse(text)).split("\n") for text in texts)
        difference = list(difflib.unified_diff(old, new, n=1, lineterm=""))[3:]
        lines += ["…" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in difference]
    return "\n".join(lines)
