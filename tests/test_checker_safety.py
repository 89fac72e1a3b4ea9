"""What `check` does with endless loops, with the notebook's variables, and with the screen."""

import io
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from nnlib.exercises import attempts, check
from nnlib.exercises.watch import Limits
from nnlib.pictures import theme

from .cells import cell

ENDLESS = {
    "plain": ("def f(z):\n    k = 0\n    while k < 2:\n        print('k is', k)", "Line 3 of `f`"),
    "one line": ("def f(z):\n    while True: pass", "Line 2 of `f`"),
    "round a loop that ends": (
        "def f(z):\n    while True:\n        for v in z:\n            g(v)", "Line 2 of `f`"),
    "inside a loop that would": (
        "def f(z):\n    for v in z:\n        while v:\n            g(v)", "Line 3 of `f`"),
    "in a helper": ("def h():\n    while 1:\n        pass\ndef f(z):\n    h()", "Line 2 of `h`"),
    "in a generator": ("def f(z):\n    while True:\n        yield z", "Line 2 of `f`"),
    "under a bare except": (
        "def f(z):\n    while True:\n        try:\n            for v in z:\n                try:\n"
        "                    g(v)\n                except:\n                    pass\n"
        "        except:\n            pass", "Line 2 of `f`"),
    "caught, with the right answer": (
        "def f(z):\n    try:\n        while True:\n            pass\n    except BaseException:\n"
        "        return g(z)", "Line 3 of `f`"),
    "a list that grows": (
        "def f(z):\n    z = list(z)\n    for v in z:\n        z.append(v)", "Line 3 of `f`"),
    "an array that doubles": (
        "def f(z):\n    while True:\n        z = np.append(z, z)", "Line 2 of `f`"),
    "a number that squares": (
        "def f(z):\n    n = 3\n    while n:\n        n *= n", "Line 3 of `f`"),
}  # fmt: skip


@pytest.fixture
def impatient(monkeypatch):
    """Fewer steps than a learner gets, and a search cut short, to keep these tests quick."""
    monkeypatch.setattr(attempts.attempt, "__defaults__", (Limits(steps=20_000, size=10**6),))
    monkeypatch.setattr("nnlib.exercises.mends.search.WORK", 100_000)


@pytest.mark.parametrize("case", ENDLESS)
def test_an_endless_loop_is_stopped_at_its_line(case, impatient):
    source, place = ENDLESS[case]
    report = check("sigmoid", cell(source)["f"])
    assert report.mistakes == ("a loop that does not end",)
    assert f"round this loop.\n{place}" in report.message
    assert len(report.message) < 2000 and ("k is 0" in report.message) == (case == "plain")


def test_a_forgotten_step_is_stopped_and_mended_with_the_usual_limits():
    source = (
        "def f(x, w, b):\n    i = 0\n    while i < len(x):\n        b += x[i] * w[i]\n    return b"
    )
    report = check("weighted_sum", cell(source)["f"])
    assert report.line == 3 and "i += 1" in report.edit


def test_a_slow_answer_is_not_endless(monkeypatch):
    source = "def f(z):\n    for _ in range(200_000):\n        pass\n    return g(z)"
    assert check("sigmoid", cell(source)["f"]).passed
    monkeypatch.setattr(attempts.attempt, "__defaults__", (Limits(seconds=0),))
    assert check("sigmoid", cell("def f(z):\n    return [g(v) for v in z]")["f"]).passed


def test_a_list_put_inside_itself_is_stopped():
    source = "def f(z):\n    out = []\n    for v in [*z, *z]:\n        out.append(out)\n    return np.array(out)"  # noqa: E501
    assert "inside itself" in check("relu", cell(source)["f"]).message


def test_a_debuggers_tracer_is_put_back(impatient):
    def tracer(*_):
        return None

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        check("sigmoid", cell(ENDLESS["under a bare except"][0])["f"])
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)


def test_the_notebook_is_left_as_it_was(capsys, tmp_path):
    names = cell(
        f"""
history, table, calls, drawn = [], np.zeros(2), 0, []
class Chart:
    def plot(self):
        drawn.append(1)
chart = Chart()
def note(z):
    history.append(z)
def f(z):
    global calls, latest
    calls, latest = calls + 1, z
    table[0] += 1
    note(z)
    print(z)
    chart.plot()
    with open({str(tmp_path / "log")!r}, "a") as file:
        file.write("x")
    return 1 / (1 - np.exp(-z))
"""
    )
    report = check("sigmoid", names["f"])
    assert (names["history"], names["calls"], names["table"].any()) == ([], 0, False)
    assert "latest" not in names and capsys.readouterr() == ("", "")
    assert all(f"changes `{name}`" in report.message for name in ("history", "table", "calls"))
    # What cannot be copied is used once for each case, and never by the search.
    assert len(names["drawn"]) == len((tmp_path / "log").read_text()) == 5
    assert report.line == 10


def test_no_variant_assigns_to_a_module():
    names = cell("def f(z):\n    z.shape = (1, -1)\n    return z")
    before = dict(vars(names["np"]))
    check("relu", names["f"])
    assert all(vars(names["np"])[name] is value for name, value in before.items())


def test_nobody_is_asked_for_input():
    report = check("sigmoid", cell("def f(z):\n    return g(float(input('z? ')))")["f"])
    assert "Nobody can type" in report.message


@pytest.mark.parametrize(
    "body",
    [
        "return h - y",
        "return h - y[5]",
        "print(h - y)",
        "return [d - y for d in h]",
        "return aid(h)",
    ],
)
def test_a_variable_from_another_cell_is_mentioned_on_every_kind_of_failure(body, impatient):
    names = cell(f"y = 1\ndef aid(h):\n    return h - y\ndef f(h, Y):\n    {body}")
    assert "reads `y`" in check("output_delta", names["f"]).message


def test_a_leftover_is_not_taken_for_the_mistake_that_it_resembles():
    source = "y = 1\nf = lambda z, Y: -Y * np.log(g(z)) - (1 - y) * np.log(1 - g(z))"
    report = check("cross_entropy", cell(source)["f"])
    assert report.mistakes == ("a variable from another cell",) and "(1 - Y)" in report.edit


def test_a_constant_is_no_fault_but_a_table_that_fills_up_is():
    report = check("sigmoid", cell("e = 2.718281828\nf = lambda z: 1 / (1 + e**-z)")["f"])
    assert report.passed and "reads `e`" in report.message
    assert "reads" not in check("sigmoid", cell("f = lambda z: g(np.array(z))")["f"]).message
    source = "c = np.zeros((2, 2))\ndef f(y, p):\n    np.add.at(c, (y, p), 1)\n    return c"
    report = check("confusion_matrix", cell(source)["f"])
    assert not report.passed and "changes `c`" in report.message


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("weighted_sum", "f = lambda x, w, b: x[0] * w[0] + x[1] * w[1] + b", "`len(x)` is 2"),
        ("penalty", "f = lambda t, lam: lam / 2 * (np.sum(t[0][:, 1:] ** 2) + np.sum(t[1][:, 1:] ** 2))", "`len(thetas)` is 2"),  # noqa: E501
        ("layer_sums", "f = lambda t, a: np.c_[np.ones(4), a] @ t.T", "`len(a)` is 4"),
        ("layer_sums", "f = lambda t, a: np.c_[np.ones(50), a] @ t.T", "stands for a size"),
    ],
)  # fmt: skip
def test_being_right_for_one_size_is_said(name, source, words):
    assert words in check(name, cell(source)["f"]).message


def test_a_report_prints_on_a_windows_console(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    print(check("output_delta", cell("f = lambda h, Y: Y - h")["f"]), [check("relu", None)])
    assert b"flipped sign" in console.buffer.getvalue()


def test_the_html_keeps_text_as_text_and_has_the_themes_colours():
    source = "def f(z):\n    print('<img src=x> `a`\\n\\n<b>')\n    return -g(z)  # <script>$x$"
    page = BeautifulSoup(check("sigmoid", cell(source)["f"])._repr_html_(), "html.parser")
    assert not page.find(["img", "b", "script"])
    assert "<img src=x> `a`" in page.text and "# <script>$x$" in page.text
    assert all(colour in page.div["style"] for colour in (theme.WRONG, theme.INK, theme.PAPER))


def test_checking_does_not_load_matplotlib():
    code = (
        "import sys; from nnlib.exercises import check; print(check('relu', abs).passed);"
        "print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"False"]


def test_in_a_real_kernel():
    cells = [
        "import numpy as np\nfrom nnlib.exercises import check\nseen = []",
        "%time pass\ndef g(z):\n    return 1 / (1 + np.exp(-z))",
        "# mine\ndef f(z):\n    a = g(z)\n    seen.append(a)\n    return a * (1 + a)",
        "report = check('sigmoid_slope', f)\nreport",
        "report.line, seen, check('relu', lambda z: np.minimum(z, 0)).line",
    ]
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(text) for text in cells])
    NotebookClient(book, timeout=120).execute()
    (shown,), (numbers,) = book.cells[-2].outputs, book.cells[-1].outputs
    assert BeautifulSoup(shown.data["text/html"], "html.parser").u.text == "+"
    assert numbers.data["text/plain"] == "(4, [], 1)"
    assert all(word in shown.data["text/plain"] for word in ("^", "changes `seen`"))
