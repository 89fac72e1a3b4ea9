"""A progress bar that appears only when a run is slow."""

import time
from collections.abc import Callable

QUIET = 3.0  # seconds


def run_with_bar(advance: Callable[[], bool], costs: list[float], total: int) -> None:
    """Call `advance`, which adds to `costs`, until it returns False."""
    quiet_until = time.monotonic() + QUIET
    while time.monotonic() < quiet_until:
        if not advance():
            return
    from tqdm import tqdm

    with tqdm(desc="Training", total=total, initial=len(costs) - 1) as bar:
        going = True
        while going:
            going = advance()
            bar.set_postfix(cost=costs[-1], refresh=False)
            bar.update(len(costs) - 1 - bar.n)
