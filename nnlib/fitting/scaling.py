"""Put every column on the same scale."""

from dataclasses import dataclass

import numpy as np

from ..edge import Array


@dataclass(frozen=True)
class Scaling:
    """Subtract `mean` and divide by `spread`, column by column."""

    mean: Array
    spread: Array

    @classmethod
    def learn(cls, X: Array) -> "Scaling":
        """The mean and standard deviation of each column. A constant column keeps its size."""
        low, high = X.min(axis=0).astype(float), X.max(axis=0).astype(float)
        span = np.where(high > low, high - low, 1)
        unit = (X - low) / span  # from 0 to 1, so that squaring cannot overflow
        spread = np.where(high > low, unit.std(axis=0) * span, 1)
        return cls((low + unit.mean(axis=0) * span).astype(X.dtype), spread.astype(X.dtype))

    def apply(self, X: Array) -> Array:
        return (X - self.mean) / self.spread

    def undo(self, X: Array) -> Array:
        return X * self.spread + self.mean
