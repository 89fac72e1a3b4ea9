"""The search for the line, judged against slips whose place is known."""

# ruff: noqa: E501
import ast
import random
import re

import pytest

from nnlib.exercises import EXERCISES, check
from nnlib.exercises.mends.align import right_answers

from .answers import RIGHT
from .cells import cell
from .lessons import TASKS
from .practice import FOLDER, answers

# Each exercise as it is first set. `classify` trains a network, so few of its variants can be tried.
SOLUTIONS = {t.name: t.solution for t in TASKS[::-1] if t.name in RIGHT and t.name != "classify"}
# Slips made on the text, which shares nothing with the search's own edits of the tree.
SLIPS = [
    (" + ", " - "), (" - ", " + "), (" * ", " / "), (" / ", " * "), (" @ ", " * "), (".T", ""),
    (" += ", " = "), (" -= ", " += "), ("1:]", ":-1]"), (":, 0]", ":, 1]"), (".copy()", ""),
    ("** 2", "* 2"), (">=", "<="), ("[-1]", "[0]"), ("axis=0", "axis=1"), ("np.sum", "np.mean"),
    ("np.log", "np.exp"), ("range(len", "range(1, len"), ("(1 - a)", "(1 - z)"), ("== 1", "== 0"),
]  # fmt: skip


def slipped(source, count, rng):
    """The source with a slip on each of `count` lines, and those lines' numbers."""
    lines = source.strip().split("\n")
    options = [(k, slip) for k, line in enumerate(lines) for slip in SLIPS if slip[0] in line]
    chosen = dict(rng.sample(options, len(options)))
    chosen = dict(list(chosen.items())[:count])
    for k, (old, new) in chosen.items():
        lines[k] = lines[k].replace(old, new, 1)
    return "\n".join(lines), sorted(k + 1 for k in chosen)


def underlined(report):
    return [run for place in report.places for run, marked in place.runs() if marked]


@pytest.mark.parametrize("name", SOLUTIONS)
def test_one_random_slip_is_pinned_to_its_line(name):
    rng = random.Random(name)
    for source, lines in dict(slipped(SOLUTIONS[name], 1, rng) for _ in range(3)).items():
        report = check(name, cell(source)[name])
        assert report.passed or [place.line for place in report.places] == lines, source


def test_two_random_slips_are_mostly_found_and_never_put_elsewhere():
    rng, found, wrong = random.Random(0), 0, 0
    for name, solution in SOLUTIONS.items():
        source, lines = slipped(solution, 2, rng)
        report = check(name, cell(source)[name])
        if len(lines) == 2 and not report.passed:
            assert {place.line for place in report.places} <= set(lines), source
            found, wrong = found + bool(report.line), wrong + 1
    assert wrong >= 5 and found >= 0.75 * wrong


def test_a_sample_of_beginners_answers_is_explained_and_none_is_mispinned():
    everything = [answer for path in sorted(FOLDER.glob("[0-9].txt")) for answer in answers(path)]
    sample = random.Random(0).sample([a for a in everything if "while" not in a.source], 20)
    reports = [answer.check() for answer in sample]
    for answer, report in zip(sample, reports, strict=True):
        assert not report.passed and not answer.is_mispinned(report), answer.source
    assert sum(bool(report.line or report.mistakes) for report in reports) >= 0.8 * len(sample)


def test_no_right_answer_is_refused_however_clumsy():
    right = answers(FOLDER.parent / "right_answers.txt")
    assert len(right) == 30 and [a.source for a in right if not a.check().passed] == []


@pytest.mark.parametrize("name", RIGHT)
def test_right_answers_pass_however_their_variables_are_named(name):
    for source in right_answers(EXERCISES[name]):
        tree = ast.parse(source)
        own = {n.id for n in ast.walk(tree) if isinstance(getattr(n, "ctx", 0), ast.Store)
               and isinstance(n, ast.Name)} | set(EXERCISES[name].names)  # fmt: skip
        renamed = re.sub(rf"(?<![.\w])({'|'.join(own)})\b", r"δ_\1", source)
        for text in (source, renamed):
            report = check(name, cell(text)[name])
            assert (report.passed, report.line, report.edit) == (True, None, "")


CASES = {
    "the bias column left in": (
        "layer_sums", "def f(theta, a):\n    return a @ theta.T + theta[:, 0]", 2, ["theta.T"]),
    "rows for columns": (
        "layer_sums",
        "def f(theta, a):\n    bias, weights = theta[0], theta[1:]\n    return a @ weights.T + bias",
        2, ["theta[0]", "theta[1:]"]),
    "both nudged up": (
        "numerical_gradient",
        """def f(J, x, eps):
    slopes = []
    for i in range(len(x)):
        up, down = x.copy(), x.copy()
        up[i] += eps
        down[i] += eps
        slopes.append((J(up) - J(down)) / (2 * eps))
    return slopes""", 6, ["+="]),
    "a matrix product for a star": (
        "hidden_delta", "def f(θ, δ, z, a):\n    return (δ @ θ[:, 1:]) @ (a * (1 - a))", 2, ["@"]),
    "counting from 1": (
        "layer_gradient",
        """def f(theta, delta, a, lam):
    penalised = theta.copy()
    penalised[:, 1] = 0
    return (delta.T @ np.c_[np.ones(len(a)), a] + lam * penalised) / len(a)""", 3, ["1"]),
    "a formula over two lines": (
        "squared_error", 'def f(h, Y):\n    """Doc."""\n    return (h\n        + Y) ** 2 / 2', 4, ["+"]),
    "the second of two lambdas": (
        "output_delta", "\nother, f = (lambda h, Y: h - Y), (lambda h, Y: h * Y)", 1, ["*"]),
    "a function inside another": (
        "output_delta",
        "def make():\n    def f(h, Y):\n        d = h * Y\n        return d\n    return f\nf = make()",
        2, ["*"]),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_the_slip_is_underlined_and_no_other_mistake_is_named(case):
    name, source, line, marked = CASES[case]
    report = check(name, cell(source)["f"])
    assert (report.line, underlined(report), report.mistakes) == (line, marked, ())


def test_the_edit_mends_the_function_and_stays_folded():
    report = check("relu", cell("def f(z):\n    keep = z < 0\n    return z * keep")["f"])
    lines = [line[2:] for line in report.edit.split("\n") if not line.startswith("-")]
    assert check("relu", cell("\n".join(lines))["f"]).passed
    assert "Line 2 of `f`:\n    keep = z < 0\n             ^\n" in report.message
    assert "z >" not in report.message + repr(report)
    outside, inside = report._repr_html_().split("<details>")
    assert "z &gt;" in inside and "z &gt;" not in outside and ">&lt;</u>" in outside


def test_a_slip_in_a_helper_is_pinned_there_and_a_right_helper_is_left_alone():
    names = cell("def squash(z):\n    top = 1\n    return top / (1 - np.exp(-z))")
    cell("def f(z):\n    return squash(z) * (1 - squash(z))", names)
    report = check("sigmoid_slope", names["f"])
    assert (report.places[0].function, report.line) == ("squash", 3)

    cell("def weighted_sum(x, w, b):\n    return x @ w + b", names)
    cell("def f(x, w, t):\n    return weighted_sum(x, w, t) >= 0", names)
    assert [p.function for p in check("perceptron_output", names["f"]).places] == ["f"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("sigmoid", "def f(z):\n    return z"),
        ("relu", "def f(z):\n    return 0"),
        ("r_squared", "def f(y, predicted):\n    return np.corrcoef(y, predicted)[0, 1]"),
        ("weighted_sum", "def f(x, w, b):\n    z = max(x.max(), w.min()) % 7\n    return z"),
    ],
)
def test_writing_the_answer_over_the_learners_is_no_small_edit(name, source):
    assert check(name, cell(source)["f"]).line is None


def test_without_source_a_mistake_is_still_named():
    report = check("sigmoid", eval("lambda z: 1 / (1 + np.exp(z))", cell("")))
    assert (report.mistakes, report.line) == (("flipped sign",), None)


def test_the_same_answer_gets_the_same_reply():
    f = cell("def f(y, p):\n    top = np.sum(y - p) ** 2\n    return top / np.var(y) - 1")["f"]
    assert check("r_squared", f) == check("r_squared", f)


def test_a_mend_claims_only_the_cases_that_it_was_tried_on():
    source = "def f(t, d, a, lam):\n    return np.c_[d.mean(axis=0), d.T @ a * len(a)]"
    report = check("layer_gradient", cell(source)["f"])
    assert report.line == 2 and "first 4 test cases" in report.message
