"""The docs' examples run, and their links lead somewhere."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from .lessons import PATHS
from .screen import LABS

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text("utf-8")
    for path in [
        ROOT / "README.md",
        ROOT / "CHANGELOG.md",
        ROOT / "notebooks/glossary.md",
        *sorted(ROOT.glob("docs/*.md")),
    ]
}


def pages_with(mark):
    chosen = [path for path, page in PAGES.items() if mark in page]
    return pytest.mark.parametrize("path", chosen, ids=lambda path: path.name)


@pages_with(">>>")
def test_examples_print_what_the_page_says(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pages_with("```python")
def test_recipes_run(path, tmp_path):
    script = tmp_path / "recipes.py"
    script.write_text("\n".join(re.findall(r"```python\n(.*?)```", PAGES[path], re.S)), "utf-8")
    assert subprocess.run([sys.executable, script], cwd=tmp_path).returncode == 0


@pages_with("](")
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[path]):
        target = (path.parent / file).resolve() if file else path
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_lab_lesson_and_page_is_listed():
    assert all(f"`{name}(" in PAGES[ROOT / "docs/api.md"] for name in LABS)
    for path in [*PATHS, *list(PAGES)[1:]]:
        assert f"]({path.relative_to(ROOT).as_posix()})" in PAGES[ROOT / "README.md"]
