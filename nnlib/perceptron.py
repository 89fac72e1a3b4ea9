"""One neuron with a step, and the rule that corrects it row by row."""

from .edge import Array, exact


@exact
def weighted_sum(x: Array, weights: Array, bias: float = 0) -> Array:
    """Multiply each input by its weight, add up, and add the bias."""
    return x @ weights + bias


@exact
def perceptron_output(x: Array, weights: Array, threshold: float) -> int:
    """1 if the weighted sum reaches the threshold, otherwise 0."""
    if x @ weights >= threshold:
        return 1
    return 0


@exact
def perceptron_update(weights: Array, x: Array, y: int, output: int, rate: float) -> Array:
    """The weights after one row, whose right answer was y."""
    error = y - output
    return weights + rate * x * error
