"""Everything else that a learner waits for, at the usual size and at ten times it."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import psutil
from nbclient import NotebookClient

import nnlib
from nnlib import datasets
from nnlib.classroom.command import lessons as lesson_files
from nnlib.exercises import EXERCISES, check
from nnlib.tables import read_table

from .report import ms, seconds, table

PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"  # kB, on Linux


def imports() -> Iterator[list[str]]:
    def load(module: str) -> float:
        return seconds(partial(subprocess.check_call, [sys.executable, "-c", f"import {module}"]))

    for ours, theirs in (("nnlib", "numpy"), ("nnlib.labs", "matplotlib.pyplot, ipywidgets")):
        taken = load(ours)
        yield [f"`{ours}`", ms(taken), f"{taken / load(theirs):.2f} × `{theirs}`"]


def lessons(folder: Path) -> Iterator[list[str]]:
    us = psutil.Process()
    cores = us.cpu_affinity()
    us.cpu_affinity(cores[:1])  # the kernel inherits this
    for path in lesson_files():
        lesson = nbformat.read(path, as_version=4)
        lesson.cells.append(nbformat.v4.new_code_cell(PEAK))
        began = time.perf_counter()
        NotebookClient(lesson).execute(cwd=folder, stderr=subprocess.DEVNULL)
        peak = int(lesson.cells[-1].outputs[0].text) * 1024 / 1e6
        yield [path.stem, f"{time.perf_counter() - began:.1f}", f"{peak:.0f}"]
    us.cpu_affinity(cores)


def peak_megabytes(action: Callable[[], object]) -> float:
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def tables(folder: Path) -> Iterator[list[str]]:
    for rows, suffix in (
        (500, "csv"),
        (5000, "csv"),
        (50_000, "csv"),
        (500_000, "csv"),
        (500, "xlsx"),
        (5000, "xlsx"),
    ):
        rng, path = np.random.default_rng(0), folder / f"table.{suffix}"
        frame = pd.DataFrame(rng.normal(50, 20, (rows, 12)).round(4)).add_prefix("x")
        frame["soil"], frame["kind"] = rng.choice(["clay", "sand", "loam"], (2, rows))
        getattr(frame, "to_csv" if suffix == "csv" else "to_excel")(path, index=False)
        ours, repeats = partial(read_table, path, "kind"), 1 if rows > 10**5 else 3
        taken = seconds(ours, repeats)
        plain = seconds(partial(pd.read_csv if suffix == "csv" else pd.read_excel, path), repeats)
        size = f"{rows:,} rows, {path.stat().st_size / 1e6:.2f} MB of .{suffix}"
        yield [size, ms(taken), f"{taken / plain:.1f}", f"{peak_megabytes(ours):.0f}"]


def calls(folder: Path) -> Iterator[list[str]]:
    data, path = datasets.digits(), folder / "model.npz"
    models = [nnlib.train(data.X, data.y, n, max_iter=1, standardize=False) for n in (100, 1000)]
    batches = data.X, np.tile(data.X, (10, 1))
    yield [
        "`predict`, 5,000 digits",
        *(ms(seconds(partial(models[0].predict, X))) for X in batches),
    ]
    saves, loads = [], []
    for model in models:
        saves.append(ms(seconds(partial(model.save, path))))
        loads.append(ms(seconds(partial(nnlib.load_model, path))))
    yield ["`save`, 784-100-10", *saves]
    yield ["`load_model`", *loads]
    slowest = max(
        seconds(partial(check, name, answer), 3)
        for name, exercise in EXERCISES.items()
        for answer in (exercise.solution, *(b for m in exercise.mistakes for b in m.behaviours))
    )
    yield ["`check`, the slowest of all known answers", ms(slowest), ""]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table("Import, in a new process", ["", "ms", "Ratio"], imports())
        table(
            "Each lesson on one core, kernel start included",
            ["", "Seconds", "Peak MB"],
            lessons(folder),
        )
        table("`read_table`, 14 columns", ["", "ms", "÷ plain pandas", "Peak MB"], tables(folder))
        table("Other calls, in ms", ["", "Usual size", "Ten times it"], calls(folder))
