from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nnlib
from nnlib.datasets import GATES, gate


def learn(name, **options):
    return nnlib.train_perceptron(gate(name).X, gate(name).y, **options)


def test_the_first_epoch_is_the_worked_example():
    first = learn("AND").steps[:4]
    assert [s.x.tolist() for s in first] == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert [(s.sum, s.output) for s in first] == [(0, 0)] * 4
    assert [s.error for s in first] == [0, 0, 0, 1]
    assert first[-1].new_weights.tolist() == [0.1, 0.1]


@pytest.mark.parametrize(
    ("name", "learn_bias", "weights", "bias", "updates"),
    [
        ("AND", False, [0.5, 0.5], -1, 5),
        ("OR", False, [1, 1], -1, 18),
        ("AND", True, [0.4, 0.4], -0.6, 4),
        ("NAND", True, [-0.2, -0.1], 0.2, 28),
    ],
)
def test_gates_that_are_learned(name, learn_bias, weights, bias, updates):
    result = learn(name, learn_bias=learn_bias)
    assert result.converged
    assert (result.weights.tolist(), result.bias, result.updates) == (weights, bias, updates)


def test_epoch_six_is_clean():
    assert learn("AND").mistakes == [1, 1, 1, 1, 1, 0]


def test_firing_by_mistake_counts_as_a_mistake_too():
    assert learn("AND", rate=1).mistakes[:3] == [1, 3, 3]


@pytest.mark.parametrize(
    ("name", "options"),
    [("NAND", {}), ("AND", {"rate": 1}), ("XOR", {}), ("XOR", {"learn_bias": True})],
)
def test_gates_that_are_not(name, options):
    result = learn(name, **options)
    assert (result.converged, result.epochs) == (False, 100)


def in_fractions(name, rate, threshold, learn_bias, epochs):
    w1, w2, b, updates = 0, 0, -threshold, 0
    for _ in range(epochs):
        for (x1, x2), y in zip([(0, 0), (0, 1), (1, 0), (1, 1)], GATES[name], strict=True):
            error = y - (x1 * w1 + x2 * w2 + b >= 0)
            w1, w2, b = (
                w1 + rate * x1 * error,
                w2 + rate * x2 * error,
                b + rate * error * learn_bias,
            )
            updates += error != 0
    return [float(w1), float(w2)], float(b), updates


def plain_floats(weights, x, y, output, rate):
    return weights + rate * x * (y - output)


@given(
    st.sampled_from(list(GATES)),
    st.integers(1, 100),
    st.integers(-20, 20),
    st.booleans(),
    st.sampled_from([nnlib.perceptron_update, plain_floats]),
)
def test_learning_matches_exact_fractions(name, hundredths, tenths, learn_bias, update):
    rate, threshold = Fraction(hundredths, 100), Fraction(tenths, 10)
    result = learn(
        name,
        rate=float(rate),
        threshold=float(threshold),
        learn_bias=learn_bias,
        max_epochs=20,
        update=update,
    )
    exact = in_fractions(name, rate, threshold, learn_bias, 20)
    assert (result.weights.tolist(), result.bias, result.updates) == exact


@given(st.sampled_from(list(GATES)), st.booleans(), st.integers(1, 20), st.integers(0, 10**6))
def test_solved_holds_of_the_final_weights_under_any_rule(name, learn_bias, twentieths, seed):
    p, q, r = np.random.default_rng(seed).choice([0, 0, 1, -1], 3)

    def rule(w, x, y, output, rate):
        return w + rate * x * (y - p * output) + q * output + r * rate * y

    result = learn(name, rate=twentieths / 20, learn_bias=learn_bias, max_epochs=25, update=rule)
    wrong = ((gate(name).X @ result.weights + result.bias).round(9) >= 0) != gate(name).y
    assert result.wrong_rows == wrong.sum()
    assert not (result.converged and wrong.any())


@given(st.integers(-20, 20), st.integers(-20, 20))
def test_a_sum_on_the_threshold_fires(a, b):
    weights, threshold = [a * 0.1, b * 0.1], (a + b) / 10
    assert nnlib.perceptron_output([1, 1], weights, threshold) == 1
    assert nnlib.perceptron_output([1, 1], weights, threshold + 1e-9) == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"y": [0, 1, 2, 1]}, "only 0 and 1"),
        ({"y": [0, 1]}, "one label for each"),
        ({"rate": 0}, "rate"),
        ({"threshold": np.nan}, "threshold"),
        ({"max_epochs": 0}, "max_epochs"),
    ],
)
def test_bad_input(options, words):
    with pytest.raises(ValueError, match=words):
        nnlib.train_perceptron(**{"X": gate().X, "y": gate().y} | options)
