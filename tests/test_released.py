"""Learners' copies of the released lessons, solved, and the released docs' examples still run.

The files in data/released hold their code as of commit 0090032, and are never edited.
"""

import doctest
import subprocess
import sys
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "data" / "released"


@pytest.mark.parametrize("path", sorted(RELEASED.iterdir()), ids=lambda path: path.stem)
def test_released_code_still_runs(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if path.suffix == ".doctest":
        failed, tried = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
        assert tried and not failed
    else:
        # Some libraries' deprecation warnings are user warnings too.
        warnings = "-W", "error::UserWarning", "-W", "ignore::DeprecationWarning"
        subprocess.run([sys.executable, "-X", "utf8", *warnings, path], check=True)
