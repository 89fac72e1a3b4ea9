"""Time to reach a cost, for `nnlib.train` and its peers."""

import math
import statistics
import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import ThreadpoolController

import nnlib
from nnlib import datasets
from nnlib.edge import Array
from nnlib.fitting.labels import encode
from nnlib.fitting.scaling import Scaling

from .peers import PEERS, Arrived, Race
from .report import ms, seconds, table

SEEDS = range(5)
OURS = {"nnlib L-BFGS": nnlib.lbfgs, "nnlib fmincg": nnlib.fmincg}


@dataclass(frozen=True)
class Task:
    name: str
    X: Array
    y: Array
    hidden: int
    lam: float
    target: float


def tasks() -> list[Task]:
    digits, tumours, xor = datasets.digits(), datasets.tumours(), datasets.gate("XOR")
    middle = digits.X.reshape(-1, 28, 28)[:, 4:24, 4:24].reshape(-1, 400)
    scaled = Scaling.learn(tumours.X).apply(tumours.X)
    three = scaled[:, [tumours.feature_names.index(name) for name in datasets.THREE_FEATURES]]
    return [
        Task("digits 400-25-10", middle, digits.y, 25, 1, 0.28),
        Task("digits 784-100-10", digits.X, digits.y, 100, 1, 0.25),
        Task("tumours 30-10-1", scaled, tumours.y, 10, 1, 0.085),
        Task("tumours 3-3-1", three, tumours.y, 3, 0.1, 0.1),
        Task("XOR 2-10-1", xor.X.astype(float), xor.y, 10, 0.004, 0.2),
    ]


def settled(action: Callable[[], object]) -> float:
    time.sleep(0.2)  # idle threads of the last library spin for a while, and would slow this one
    once = seconds(action, 1)
    return once if once > 0.6 else seconds(action, 3 if once > 0.02 else 9)


def peer_time(peer: Callable[[Race], None], race: Race) -> float:
    def run() -> None:
        try:
            peer(race)
        except Arrived:
            return
        raise TimeoutError

    try:
        return settled(run)
    except TimeoutError:
        return math.inf


def contest(task: Task) -> dict[str, float]:
    times = defaultdict(list)
    for seed in (0, *SEEDS):  # the first round only warms up
        train = partial(
            nnlib.train,
            task.X,
            task.y,
            task.hidden,
            task.lam,
            seed=seed,
            standardize=False,
            progress=False,
        )
        for name, optimizer in OURS.items():
            arrivals = np.flatnonzero(
                np.array(train(max_iter=250, optimizer=optimizer).costs) <= task.target
            )
            run = (
                partial(train, max_iter=arrivals[0], optimizer=optimizer) if len(arrivals) else None
            )
            times[name].append(settled(run) if run else math.inf)
        with warnings.catch_warnings(action="ignore"):  # untrained, it may give one answer to all
            start = train(max_iter=0).thetas
        race = Race(task.X, encode(task.y, None)[0], start, task.lam, task.target)
        for name, peer in PEERS.items():
            times[name].append(peer_time(peer, race))
            times[f"{name}, centred"].append(peer_time(peer, race.centred()))
    return {name: statistics.median(values[1:]) for name, values in times.items()}


def standings(results: list[dict[str, float]]) -> Iterator[list[str]]:
    for name in OURS:
        yield [name, *(ms(times[name]) for times in results)]
    for name in PEERS:
        yield [name, *(f"{ms(t[name])} ({ms(t[f'{name}, centred'])})" for t in results)]
    for name in OURS:
        leads = [
            [min(t[peer + inputs] for peer in PEERS) / t[name] for inputs in ("", ", centred")]
            for t in results
        ]
        yield [
            f"**Fastest peer ÷ {name}**",
            *(f"**{raw:.2f}** ({centred:.2f})" for raw, centred in leads),
        ]
    yield [
        "**SciPy CG ÷ nnlib fmincg**",
        *(f"**{t['SciPy CG'] / t['nnlib fmincg']:.2f}**" for t in results),
    ]


def one_call(task: Task) -> list[str]:
    """`cost_and_gradient` beside the five matrix products that it cannot do without."""
    Y = encode(task.y, None)[0].astype(task.X.dtype)
    sizes = task.X.shape[1], task.hidden, Y.shape[1]
    thetas = [theta.astype(task.X.dtype) for theta in nnlib.random_thetas(sizes)]
    W1, W2 = (np.ascontiguousarray(theta[:, 1:]) for theta in thetas)

    def products() -> object:
        a = task.X @ W1.T
        delta = a @ W2.T
        return delta.T @ a, (delta @ W2).T @ task.X

    f, x = nnlib.objective(thetas, task.X, Y, task.lam), nnlib.unroll(thetas)
    calls = products, lambda: f(x), lambda: nnlib.cost_and_gradient(thetas, task.X, Y, task.lam)
    floor, *ours = np.median([[seconds(call, 20) for call in calls] for _ in range(7)], axis=0)
    return [task.name, ms(floor), *(f"{taken / floor:.2f}" for taken in ours)]


def main(chosen: list[Task]) -> None:
    # SciPy brings its own BLAS, whose threads fight numpy's. Its best is with one.
    pools = ThreadpoolController()
    theirs = [pool["filepath"] for pool in pools.info() if "scipy.libs" in pool["filepath"]]
    with pools.select(filepath=theirs).limit(limits=1):
        table(
            "Milliseconds to reach the target cost (in brackets: the peer given centred inputs)",
            ["", *(f"{task.name}, to {task.target}" for task in chosen)],
            standings([contest(task) for task in chosen]),
        )
    table(
        "One cost and gradient, as a multiple of its matrix products",
        ["", "Products, ms", "`objective`'s f, as in training", "`cost_and_gradient`"],
        [one_call(task) for task in chosen if task.X.size > 10**5],
    )
