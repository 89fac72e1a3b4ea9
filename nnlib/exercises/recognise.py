"""Name a mistake, but only where the evidence shows it."""

import ast
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .attempts import Attempt, Case, attempt
from .compare import differs
from .exercise import Exercise, Mistake
from .mends.search import Variant
from .surroundings import Surroundings

PRINTED = Mistake(
    "print in place of return",
    "Your function shows its answer on the screen but hands nothing back, so no other code can "
    "use it. It needs `return`.",
)
NO_RETURN = Mistake(
    "no return",
    "Your function hands back None. Every way through it must end with `return` and the result.",
)
ENDLESS = Mistake(
    "a loop that does not end",
    "Your function was still going round a loop long after it should have finished, so the "
    "checker stopped it. What is meant to end the loop, and does that ever happen?",
)
ONE_NUMBER = Mistake(
    "one number at a time",
    "Your function is right for a single number, but it is given a whole array. `if`, `max` and "
    "the `math` module take one number, and numpy's functions take every entry at once.",
)
IN_PLACE = (
    "inputs changed in place",
    "Your function changed `{}`, which belongs to its caller. `+=`, `-=` and assigning to a slice "
    "all alter the original array. Build a new one, or work on a `.copy()`.",
)
ONE_SIZE = (
    "right for one size only",
    "Your function is right when `{}` is {}, and wrong for every other size that was tried.",
)
FIXED_SIZE = Mistake(
    ONE_SIZE[0],
    "A number in your code stands for a size, but that size changes from one case to the next.",
)
LEFTOVER = Mistake(
    "a variable from another cell",
    "Your function should work from its arguments alone, whatever other cells have left behind.",
)


def known(exercise: Exercise, tries: Sequence[Attempt], mend: Variant | None) -> list[Mistake]:
    """For the result, or each half of it, the mistake in the table that explains every case."""
    edits = mend.edits if mend else ()
    if any(edit.part for edit in edits):  # the table's advice is not about a helper
        return []
    found: dict[int | None, Mistake] = {}
    for mistake in exercise.mistakes:
        if mistake.part in found or (mistake.mended_by and not any(map(mistake.mended_by, edits))):
            continue
        behaves = (_explains(exercise, tries, b, mistake.part) for b in mistake.behaviours)
        if any(behaves) or (mistake.mended_by and not mistake.behaviours):
            found[mistake.part] = mistake
    return list(found.values())


def _explains(
    exercise: Exercise, tries: Sequence[Attempt], behaviour: Callable[..., Any], part: int | None
) -> bool:
    seen_wrong = False
    for tried, case in zip(tries, exercise.cases, strict=True):
        model = attempt(behaviour, case)
        if tried.error or model.error:
            if type(tried.error) is not type(model.error):
                return False
            continue
        value, answer = tried.value, exercise.solution(*case)
        if part is not None:
            if not isinstance(value, tuple | list) or len(value) != len(answer):
                return False
            value, answer = value[part], answer[part]
        if differs(value, model.value):
            return False
        seen_wrong |= differs(value, answer)
    return seen_wrong


def one_number(exercise: Exercise, function: Callable[..., Any]) -> list[Mistake]:
    """Would the function be right if it were called on each entry in turn?"""
    for case in exercise.cases:
        tried = attempt(np.vectorize(function, otypes=[float]), case)
        if tried.error or exercise.gaps(tried.value, exercise.solution(*case)):
            return []
    return [ONE_NUMBER]


def nothing_returned(tried: Attempt, source: str) -> list[Mistake]:
    """None may also be what a `return` was given, and then `return` is not what is missing."""
    body = getattr(ast.parse(source).body[0], "body", [ast.Return()]) if source else [None]
    if tried.error or tried.value is not None or isinstance(body[-1], ast.Return):
        return []
    return [PRINTED if tried.printed else NO_RETURN]


def one_size(exercise: Exercise, right: Sequence[bool], mend: Variant | None) -> list[Mistake]:
    """Is there a size that all the right cases have, and that no wrong case has?"""
    if mend and not any(edit.kind in ("size", "name", "borrowed", "index") for edit in mend.edits):
        return []  # the slip is something else, which happens to do no harm in those cases
    sizes = [_sizes(exercise, case) for case in exercise.cases]
    for name in sizes[0]:
        good = [size.get(name) for size, ok in zip(sizes, right, strict=True) if ok]
        bad = [size.get(name) for size, ok in zip(sizes, right, strict=True) if not ok]
        # With only one of something, most slips in a loop or a sum do no harm.
        if bad and len(good) > 1 and len(set(good)) == 1 and good[0] not in (1, *bad):
            return [Mistake(ONE_SIZE[0], ONE_SIZE[1].format(name, good[0]))]
    return [FIXED_SIZE] if mend and any(edit.kind == "size" for edit in mend.edits) else []


def _sizes(exercise: Exercise, case: Case) -> dict[str, int]:
    sizes = {}
    for name, value in zip(exercise.names, case, strict=True):
        if isinstance(value, list | np.ndarray):
            sizes[f"len({name})"] = len(value)
        if isinstance(value, np.ndarray) and value.ndim == 2:
            sizes[f"{name}.shape[1]"] = value.shape[1]
    return sizes


def is_leftover(around: Surroundings, mend: Variant | None) -> bool:
    """Does the mend do away with one of the notebook's variables?"""
    if not mend:
        return False
    kept = {getattr(n, "id", "") for text in mend.texts for n in ast.walk(ast.parse(text))}
    return not kept.issuperset(around.read())
