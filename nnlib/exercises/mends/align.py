"""Line a learner's function up with right answers, by the values that each works out.

A value that some right answer works out on the way is a landmark. The first line whose value is
no landmark is where the function probably leaves the road.
"""

import ast
from collections.abc import Hashable
from textwrap import indent
from types import FunctionType

import numpy as np

from ..attempts import Attempt, Case
from ..exercise import Exercise
from ..styles import styles_of
from ..watch import Limits
from .observe import Observation, mark
from .program import Program, compiled


def right_answers(exercise: Exercise) -> list[str]:
    head = f"def {exercise.name}({exercise.parameters}):\n"
    return [head + indent(body, "    ") for body in styles_of(exercise)]


class Landmarks:
    def __init__(self, exercise: Exercise, case: Case) -> None:
        self.runs = []
        for text in right_answers(exercise):
            program = Program(FunctionType(compiled(text), {}), {}, (text,))
            self.runs.append(Observation(program, program.texts, case, Limits()))
        self.marks = {mark(exercise.solution(*case))}.union(*(run.marks for run in self.runs))
        self.marks.discard(None)
        self.named = {value for run in self.runs for _, value in run.results()}
        for run in self.runs[:1]:  # a learner may give a line to any step of the lesson's way
            self.named |= {value for node, value in run.history if not isinstance(node, ast.Name)}
        # Some learners work with columns, or a row at a time, or fill an array that starts empty.
        arrays = {
            mark(value): value
            for run in self.runs
            for values in run.values.values()
            for value in values[:4]
            if isinstance(value, np.ndarray) and value.ndim
        }
        self.familiar = self.marks | {mark(argument) for argument in case}
        for value in arrays.values():
            self.familiar.update(map(mark, (value.T, value.ravel(), value * 0, *value)))

    def held(self, tried: Attempt) -> set[Hashable]:
        """The landmarks that a function returned, or had in its variables when it ended."""
        values = [tried.value, *(tried.watch.frame.f_locals.values() if tried.watch.frame else ())]
        values += [item for v in values if isinstance(v, list | tuple) for item in v[:6]]
        arrays = [v for v in values if isinstance(v, np.ndarray) and v.ndim == 2 and v.size]
        values += [array[:, 0] for array in arrays if array.flags.owndata]  # half filled in
        return self.marks.intersection(mark(v) for v in values if not isinstance(v, int))

    def strays(self, seen: Observation) -> list[ast.stmt]:
        """The statements that worked out something unfamiliar, in the order in which they did."""
        found = (statement for statement, value in seen.results() if value not in self.familiar)
        return list(dict.fromkeys(found))

    def oddness(self, seen: Observation) -> float:
        """How unlike the right answers a function's working is."""
        odd = {statement for statement, value in seen.results() if value not in self.marks}
        return 0.5 * len(self.strays(seen)) + 0.4 * len(odd)

    def undone(self, before: Observation, after: Observation) -> bool:
        """Did an edit change a line that had worked out just what a right answer does?"""
        kept = {ast.dump(statement) for code in after.codes for statement in code.statements()}
        right = {v for statement, v in before.results() if ast.dump(statement) not in kept}
        still = {value for _, value in after.results()} | _counts(after)
        return bool((right | _counts(before)) & self.named - still)


def _counts(seen: Observation) -> set[Hashable]:
    """What the function had counted up to when it ended."""
    ended = seen.attempt.watch.frame.f_locals.values() if seen.attempt.watch.frame else ()
    return {mark(value) for value in ended if type(value) is int and value > 1}
