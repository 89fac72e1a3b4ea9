"""Other libraries, minimising the same cost from the same weights until it reaches a target."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import torch
from scipy.optimize import minimize
from sklearn.neural_network import MLPClassifier

import nnlib
from nnlib.edge import Array

LIMIT = 5000  # iterations


class Arrived(Exception):
    pass


@dataclass(frozen=True)
class Race:
    X: Array
    Y: Array
    thetas: list[Array]
    lam: float
    target: float

    def centred(self) -> "Race":
        """The same network and cost, with the inputs' mean moved into the first biases."""
        mean, first = self.X.mean(axis=0), self.thetas[0].copy()
        first[:, 0] += first[:, 1:] @ mean
        return replace(self, X=self.X - mean, thetas=[first, *self.thetas[1:]])

    def watch(self, result: Any) -> Any:
        if result[0] <= self.target:
            raise Arrived
        return result


def scipy(race: Race, method: str) -> None:
    """SciPy has no network, so it gets ours, in the float64 that it works in."""
    f = nnlib.objective(race.thetas, race.X.astype(float), race.Y, race.lam)
    x0, options = nnlib.unroll(race.thetas).astype(float), {"maxiter": LIMIT}
    minimize(lambda x: race.watch(f(x)), x0, jac=True, method=method, tol=0, options=options)


def scikit_learn(race: Race, dtype: type) -> None:
    starts: list[Array] = [theta.astype(dtype) for theta in race.thetas]

    class Peer(MLPClassifier):
        def _init_coef(self, *_: object) -> tuple[Array, Array]:
            theta = starts.pop(0)
            return theta[:, 1:].T, theta[:, 0]

        def _loss_grad_lbfgs(self, *arguments: object) -> Any:
            return race.watch(super()._loss_grad_lbfgs(*arguments))

    hidden = [len(theta) for theta in race.thetas[:-1]]
    peer = Peer(hidden, "logistic", solver="lbfgs", alpha=race.lam, max_iter=LIMIT, tol=0)
    peer.fit(race.X.astype(dtype, copy=False), race.Y.squeeze())


def pytorch(race: Race) -> None:
    tensor = partial(torch.as_tensor, dtype=torch.float32)
    X, Y = tensor(race.X), tensor(race.Y)
    weights = [tensor(theta[:, 1:].copy()).requires_grad_() for theta in race.thetas]
    biases = [tensor(theta[:, 0].copy()).requires_grad_() for theta in race.thetas]
    optimizer = torch.optim.LBFGS(
        [*weights, *biases], max_iter=LIMIT, history_size=10, line_search_fn="strong_wolfe"
    )

    def closure() -> Any:
        optimizer.zero_grad()
        z = torch.nn.functional.linear(X, weights[0], biases[0])
        for W, b in zip(weights[1:], biases[1:], strict=True):
            z = torch.nn.functional.linear(z.sigmoid(), W, b)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(z, Y, reduction="sum")
        J = (loss + race.lam / 2 * sum(W.square().sum() for W in weights)) / len(X)
        J.backward()
        race.watch([J.item()])
        return J

    optimizer.step(closure)


PEERS: dict[str, Callable[[Race], None]] = {
    "PyTorch L-BFGS, float32": pytorch,
    "scikit-learn, float32": partial(scikit_learn, dtype=np.float32),
    "scikit-learn, float64": partial(scikit_learn, dtype=np.float64),
    "SciPy L-BFGS-B": partial(scipy, method="L-BFGS-B"),
    "SciPy CG": partial(scipy, method="CG"),
}
