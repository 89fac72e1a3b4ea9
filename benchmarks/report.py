"""Timing and printing, shared by the benchmarks."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any


def timed(action: Callable[[], Any]) -> tuple[Any, float]:
    """An action's result, and its time in seconds."""
    began = time.perf_counter()
    return action(), time.perf_counter() - began


def seconds(action: Callable[[], object], repeats: int = 5) -> float:
    """The median time of an action."""
    return statistics.median(timed(action)[1] for _ in range(repeats))


def ms(time_taken: float) -> str:
    return f"{1000 * time_taken:.{0 if time_taken >= 0.01 else 1}f}"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, a row at a time as they are measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
