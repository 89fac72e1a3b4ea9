"""Check a learner's function, say what went wrong, and carry it on. See docs/checker.md."""

from . import my
from .catalogue import EXERCISES
from .portfolio import PORTFOLIO
from .progress import progress
from .report import Report

__all__ = ["EXERCISES", "Report", "check", "my", "progress"]


def check(name: str, function: object) -> Report:
    """Try `function` (or, for a pencil question, an answer) against the exercise of this name."""
    if not isinstance(name, str) or name not in EXERCISES:
        known = ", ".join(EXERCISES)
        return Report(
            False, f"There is no exercise {name!r}. Give one of these in quotes: {known}."
        )
    return PORTFOLIO.check(name, function)
