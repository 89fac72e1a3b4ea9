"""Which exercises are done, as the saved lessons show it."""

from pathlib import Path
from urllib.parse import quote

from . import saved
from .portfolio import PORTFOLIO


def standing(folder: Path) -> dict[Path, list[tuple[str, bool]]]:
    """For each saved lesson that has exercises, each one's name and whether its answer passes."""
    lessons = {}
    for path in saved.lessons(folder):
        passed = [(name, PORTFOLIO.judge(name, a).passed) for name, a in saved.answers(path)]
        done = {name: (name, True) in passed for name, _ in passed}  # one may be checked twice
        if done:
            lessons[path] = list(done.items())
    return lessons


def progress() -> None:
    """Show the map of the course, with a dot for each exercise, and say where to carry on."""
    from IPython.display import Markdown, display

    from ..pictures import course_map

    furthest: dict[str, tuple[Path, list[tuple[str, bool]]]] = {}
    for path, marks in sorted(standing(Path.cwd()).items(), key=lambda p: sum(m[1] for m in p[1])):
        furthest[path.name[:2]] = path, marks  # of two copies of a lesson, the fuller one
    lessons = [furthest[number] for number in sorted(furthest)]
    display(course_map({path.name[:2]: [done for _, done in marks] for path, marks in lessons}))
    display(Markdown(advice(lessons)))


def advice(lessons: list[tuple[Path, list[tuple[str, bool]]]]) -> str:
    total = sum(len(marks) for _, marks in lessons)
    left = [(path, name) for path, marks in lessons for name, done in marks if not done]
    if not lessons:
        return "No lessons are saved in this folder, so there is no progress to show."
    if not left:
        return f"**You have passed all {total} exercises.**"
    path, name = left[0]
    return (
        f"**Exercises passed: {total - len(left)} of {total}.** "
        f"Carry on with `{name}` in [lesson {path.name[:2]}]({quote(path.name)})."
    )
