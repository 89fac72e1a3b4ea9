import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

import nnlib
from nnlib.costs import SIGMOID_SQUARED_ERROR, cross_entropy

SIZES = st.lists(st.integers(1, 5), min_size=2, max_size=5)
SEEDS = st.integers(0, 10**6)


def problem(sizes, seed, m=7):
    rng = np.random.default_rng(seed)
    X, Y = rng.normal(size=(m, sizes[0])), rng.integers(0, 2, (m, sizes[-1]))
    return nnlib.random_thetas(sizes, seed), X, Y


@given(SIZES, SEEDS)
def test_forward_matches_one_neuron_at_a_time(sizes, seed):
    thetas, X, _ = problem(sizes, seed, 2)
    layers = nnlib.forward(thetas, X)
    assert [a.shape for a in layers] == [(2, n) for n in sizes]
    for row, a in enumerate(X.tolist()):
        for theta, ours in zip(thetas, layers[1:], strict=True):
            sums = [sum(w * x for w, x in zip(unit, [1, *a], strict=True)) for unit in theta]
            a = [1 / (1 + math.exp(-z)) for z in sums]
            assert ours[row] == pytest.approx(a, abs=1e-13)


@given(
    SIZES,
    SEEDS,
    st.sampled_from([0, 0.3, 5]),
    st.sampled_from([nnlib.SIGMOID, nnlib.TANH, nnlib.RELU, nnlib.IDENTITY]),
    st.sampled_from([nnlib.CROSS_ENTROPY, nnlib.SQUARED_ERROR, SIGMOID_SQUARED_ERROR]),
)
def test_gradients_match_finite_differences(sizes, seed, lam, activation, cost):
    thetas, X, Y = problem(sizes, seed)
    _, gradients = nnlib.cost_and_gradient(thetas, X, Y, lam, activation, cost)
    for theta, gradient in zip(thetas, gradients, strict=True):
        for place, weight in np.ndenumerate(theta.copy()):
            costs = []
            for value in (weight + 1e-6, weight - 1e-6, weight):
                theta[place] = value
                costs.append(nnlib.cost_and_gradient(thetas, X, Y, lam, activation, cost)[0])
            assert gradient[place] == pytest.approx((costs[0] - costs[1]) / 2e-6, abs=1e-7)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("outputs", "lam"), [(1, 0.0), (1, 2.0), (3, 0.7)])
def test_the_cost_is_scikit_learns(outputs, lam):
    _, X, Y = problem([4, outputs], seed=1, m=40)
    peer = MLPClassifier((5, 3), activation="logistic", solver="lbfgs", alpha=lam, max_iter=8)
    peer.set_params(random_state=0).fit(X, Y.squeeze())
    thetas = [np.column_stack([b, W.T]) for W, b in zip(peer.coefs_, peer.intercepts_, strict=True)]
    assert nnlib.cost_and_gradient(thetas, X, Y, lam)[0] == pytest.approx(peer.loss_, rel=1e-10)
    h = peer.predict_proba(X)[:, -outputs:]
    plain = sum(log_loss(Y[:, k], h[:, k]) for k in range(outputs))
    assert nnlib.cost_and_gradient(thetas, X, Y)[0] == pytest.approx(plain, rel=1e-10)


@given(st.floats(-1000, 1000))
def test_the_sigmoid_is_scipys(z):
    assert nnlib.sigmoid(z) == pytest.approx(expit(z), rel=1e-12, abs=1e-300)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_extreme_sums_are_finite_and_silent(dtype):
    assert nnlib.sigmoid(np.array([-1000, 1000], dtype)).tolist() == [0, 1]
    assert cross_entropy(np.array([37, -800], dtype), np.array([0, 1])).tolist() == [37, 800]
    J, (gradient,) = nnlib.cost_and_gradient([[[0, 1]]], np.array([[37], [-800]], dtype), [0, 1])
    assert (J, gradient.tolist(), gradient.dtype) == (418.5, [[0, 418.5]], dtype)


def test_y_may_be_flat_or_a_column_and_nothing_else():
    thetas, X, Y = problem([3, 2, 1], 0)
    flat, column = (nnlib.cost_and_gradient(thetas, X, y) for y in (Y.ravel(), Y))
    assert flat[0] == column[0]
    assert np.array_equal(nnlib.unroll(flat[1]), nnlib.unroll(column[1]))
    for wrong in (Y.T, Y[1:], np.hstack([Y, Y])):
        with pytest.raises(ValueError, match=r"Y must have shape \(7, 1\)"):
            nnlib.cost_and_gradient(thetas, X, wrong)


def test_integers_and_lists_are_floats():
    J, (gradient,) = nnlib.cost_and_gradient([[[0, 0]]], [[1], [3]], [1, 1], lam=1)
    assert pytest.approx(math.log(2)) == J
    assert gradient.tolist() == [[-0.5, -1]]


def test_the_callers_arrays_are_never_changed():
    thetas, X, Y = problem([3, 2, 1], 0)
    x0 = nnlib.unroll(thetas)
    for array in (*thetas, X, Y, x0):
        array.flags.writeable = False
    for optimizer in (nnlib.fmincg, nnlib.lbfgs, nnlib.gradient_descent):
        result = optimizer(nnlib.objective(thetas, X, Y, 1), x0, 5)
        assert result.costs[-1] < result.costs[0]
    assert nnlib.check_gradient(thetas, X, Y).passed
    assert nnlib.train(X, Y, initial=thetas, standardize=False).sizes == [3, 2, 1]


def test_random_weights_fill_glorots_range():
    for theta, sides in zip(nnlib.random_thetas([50, 400, 20]), (450, 420), strict=True):
        assert [theta.min(), theta.max()] == pytest.approx(
            np.array([-1, 1]) * (6 / sides) ** 0.5, 0.01
        )


@given(SIZES, SEEDS)
def test_roll_undoes_unroll(sizes, seed):
    thetas = nnlib.random_thetas(sizes, seed)
    assert all(map(np.array_equal, nnlib.roll(nnlib.unroll(thetas), thetas), thetas))


@pytest.mark.parametrize(
    ("thetas", "X", "Y", "words"),
    [
        ([[[1, 2]]], [[1, 2]], [1], "3 columns"),
        ([], [[1]], [1], "empty"),
        ([[[1, 2]]], [1, 2], [1], "one row per example"),
        ([[[1, 2]]], [["a"]], [1], "only numbers"),
        ([[[1, np.inf]]], [[1]], [1], "NaN or infinite"),
        ([[[1, 2]]], [[1]], [2], "between 0 and 1"),
    ],
)
def test_bad_input(thetas, X, Y, words):
    with pytest.raises(ValueError, match=words):
        nnlib.cost_and_gradient(thetas, X, Y)


def test_the_gradient_check_finds_the_wrong_entry():
    def slipped(*arguments):
        J, gradients = nnlib.cost_and_gradient(*arguments)
        gradients[1][0, 2] += 1e-3
        return J, gradients

    report = nnlib.check_gradient(*problem([3, 4, 1], 0), cost_and_gradient=slipped)
    assert not report.passed
    assert "thetas[1][0, 2]" in report.message


def test_the_gradient_check_vouches_for_a_learners_own_parts():
    sine = nnlib.Activation("sine", np.sin, lambda z, a: np.cos(z))
    quartic = nnlib.make_cost("quartic", lambda h, Y: (h - Y) ** 4, lambda h, Y: 4 * (h - Y) ** 3)
    wrong = nnlib.make_cost("quartic", lambda h, Y: (h - Y) ** 4, lambda h, Y: (h - Y) ** 3)
    case = problem([3, 4, 2], 0)
    assert nnlib.check_gradient(*case, activation=sine, cost=quartic).passed
    assert not nnlib.check_gradient(*case, activation=sine, cost=wrong).passed


def test_the_gradient_check_refuses_a_large_network():
    with pytest.raises(ValueError, match="up to 5000 weights"):
        nnlib.check_gradient(*problem([784, 25, 10], 0))


def test_importing_nnlib_loads_only_numpy():
    heavy = "{'matplotlib', 'ipywidgets', 'pandas', 'tqdm', 'IPython'}"
    script = f"import sys, nnlib; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
