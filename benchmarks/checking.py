"""How often, and how quickly, the checker explains the practice answers under tests/data/."""

import statistics
import time
from pathlib import Path

from tests.practice import FOLDER, answers

from .report import ms, table


def row(path: Path) -> list[object]:
    """An answer counts if it is named or pinned, and is pinned to no wrong line."""
    pinned, explained, mispinned, accepted, times = 0, 0, 0, 0, []
    for answer in answers(path):
        began = time.perf_counter()
        report = answer.check()
        times.append(time.perf_counter() - began)
        is_wrong = answer.is_mispinned(report)
        pinned += bool(report.line) and not is_wrong
        explained += bool(report.line or report.mistakes) and not is_wrong
        mispinned += is_wrong
        accepted += report.passed
    middle, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return [path.stem, len(times), explained, pinned, mispinned, accepted, ms(middle), ms(slow)]


def main() -> None:
    header = "Set", "Answers", "Named or pinned", "Pinned", "Mispinned", "Accepted"
    rows = map(row, sorted(FOLDER.glob("*.txt")))
    table("Checking wrong answers", [*header, "Median (ms)", "95th percentile (ms)"], rows)


if __name__ == "__main__":
    main()
