"""Check a learner's function, and say what went wrong. See docs/checker.md."""

from . import networks, neurons, pencil, scores
from .checker import examine
from .exercise import Exercise
from .report import Report

__all__ = ["EXERCISES", "Report", "check"]

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for table in (neurons, networks, scores, pencil)
    for exercise in table.EXERCISES
}


def check(name: str, function: object) -> Report:
    """Try `function` (or, for a pencil question, an answer) against the exercise of this name."""
    if not isinstance(name, str) or name not in EXERCISES:
        known = ", ".join(EXERCISES)
        return Report(
            False, f"There is no exercise {name!r}. Give one of these in quotes: {known}."
        )
    exercise = EXERCISES[name]
    if not exercise.cases:
        return pencil.examine(exercise, function)
    return examine(exercise, function, EXERCISES)
