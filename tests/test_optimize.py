from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize, rosen, rosen_der

import nnlib
from nnlib import runs
from nnlib.line_search import Point, cubic_minimum
from nnlib.optimize import fmincg_moves, lbfgs_moves
from nnlib.stopping import Stop

SEARCHERS = [nnlib.fmincg, nnlib.lbfgs]
ALL = [*SEARCHERS, nnlib.gradient_descent]


def rosenbrock(x):
    return rosen(x), rosen_der(x)


def bowl(x):
    return x @ x, 2 * x


@pytest.mark.parametrize("optimizer", SEARCHERS)
@given(st.integers(1, 8), st.integers(0, 10**6), st.sampled_from([1e-6, 1, 1e6]))
def test_a_quadratic_ends_where_linear_algebra_says(optimizer, n, seed, scale):
    rng = np.random.default_rng(seed)
    root, b = rng.normal(size=(n, n)), rng.normal(size=n)
    A = root @ root.T + np.eye(n)

    def f(x):
        return scale * (x @ A @ x / 2 - b @ x), scale * (A @ x - b)

    result = optimizer(f, rng.normal(size=n), 500)
    assert result.x == pytest.approx(np.linalg.solve(A, b), abs=1e-5)
    assert result.stop is Stop.CONVERGED
    assert (np.diff(result.costs) < 0).all()


@pytest.mark.parametrize(
    ("optimizer", "peer", "most"),
    [(nnlib.fmincg, "CG", 1.4), (nnlib.lbfgs, "L-BFGS-B", 1.3)],
    ids=["cg", "lbfgs"],
)
def test_about_as_few_evaluations_as_scipy(optimizer, peer, most):
    ratios = []
    for seed in range(12):
        x0, seen = np.random.default_rng(seed).uniform(0, 2, 2 + seed % 4), []

        def counted(x, seen=seen):
            seen.append(rosen(x))
            return rosenbrock(x)

        minimize(counted, x0, jac=True, method=peer, tol=1e-14)
        ours = optimizer(rosenbrock, x0, 2000)
        arrival = np.flatnonzero(np.array(ours.costs) < 1e-6)[0]
        ratios.append(ours.counts[arrival] / (np.flatnonzero(np.array(seen) < 1e-6)[0] + 1))
    assert np.exp(np.mean(np.log(ratios))) < most


def test_a_very_narrow_valley_takes_about_as_few_evaluations_as_scipy():
    ratios = []
    for seed in range(20, 32):
        rng, seen = np.random.default_rng(seed), []
        turn = np.linalg.qr(rng.normal(size=(5, 5)))[0]
        A, x0 = turn * np.geomspace(1, 1e8, 5) @ turn.T, rng.normal(size=5)

        def f(x, A=A, seen=seen):
            seen.append(x @ A @ x / 2)
            return seen[-1], A @ x

        assert nnlib.fmincg(f, x0, 2000).costs[-1] < 1e-6
        ours = np.argmax(np.array(seen) < 1e-6)
        seen.clear()
        minimize(f, x0, jac=True, method="CG", tol=1e-14)
        ratios.append(ours / np.argmax(np.array([*seen, 0]) < 1e-6))
    assert np.exp(np.mean(np.log(ratios))) < 1


@pytest.mark.parametrize(("moves", "flatness"), [(fmincg_moves, 0.5), (lbfgs_moves, 0.9)])
@given(st.lists(st.floats(-2, 0.9), min_size=2, max_size=4))
def test_each_accepted_step_meets_the_strong_wolfe_conditions(moves, flatness, x0):
    run = runs.Run(moves, rosenbrock, x0, 10)
    while run.advance():
        search = run.search
        before, after = (rosen_der(p.x) @ search.direction for p in (search.start, search.end))
        assert search.success and any(t is search.end for t in search.trials[-2:]) and before < 0
        assert rosen(search.end.x) <= rosen(search.start.x) + 0.01 * search.end.step * before
        assert abs(after) <= flatness * -before


@given(st.floats(-3, -0.1), st.floats(0.1, 3), st.floats(0.1, 2))
def test_the_cubics_bottom_is_exact_for_a_cubic(left, right, bend):
    cubic = np.polynomial.Polynomial([1, 0, 1, bend / 10])  # its bottom is at 0
    p, q = (Point(None, cubic(t), None, t, cubic.deriv()(t)) for t in (left, right))
    assert cubic_minimum(p, q) == pytest.approx(0, abs=1e-9)
    assert cubic_minimum(q, p) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("optimizer", ALL)
def test_the_record_is_true(optimizer):
    calls = []
    result = optimizer(lambda x: (calls.append(x), valley(x))[1], [-4, 1], max_iter=2)
    assert (len(result.costs), result.costs[0]) == (3, 18)
    assert result.costs[-1] == valley(result.x)[0]
    assert result.evaluations == len(calls) == result.counts[-1]
    assert result.stop is Stop.MAX_ITER


def valley(x):
    return x[0] ** 2 + 2 * x[1] ** 2, [2 * x[0], 4 * x[1]]


def test_a_first_step_that_overshoots_costs_no_extra_evaluations():
    assert nnlib.gradient_descent(bowl, [1], 3, rate=1.5).counts == [1, 2, 3, 4]


def test_descent_follows_its_closed_form():
    assert nnlib.gradient_descent(bowl, [3], 10, rate=0.2).x == pytest.approx([3 * 0.6**10])


@pytest.mark.parametrize("optimizer", ALL)
def test_a_wrong_sign_points_to_the_gradient_check(optimizer):
    result = optimizer(lambda x: (x @ x, -2 * x), [1, 2])
    assert "check_gradient" in result.reason
    assert len(result.costs) <= 2


@pytest.mark.parametrize("optimizer", SEARCHERS)
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_cost_that_is_not_finite_shrinks_the_step(optimizer, bad):
    def cliff(x):
        return (bad, np.full(1, bad)) if x[0] < -0.01 else (np.cosh(x[0]), np.sinh(x))

    for start in (0.05, 0.3, 3, 30):
        result = optimizer(cliff, [start], 200)
        assert np.isfinite(result.costs).all()
        assert result.x == pytest.approx([0], abs=1e-5)


@pytest.mark.parametrize("iterations", [10, 5000])
def test_too_large_a_rate_is_reported_with_a_finite_result(iterations):
    result = nnlib.gradient_descent(bowl, [1], iterations, rate=1.5)
    assert result.stop is Stop.DIVERGED
    assert np.isfinite([*result.x, *result.costs]).all()


@pytest.mark.parametrize("optimizer", ALL)
def test_a_flat_start_is_a_stall(optimizer):
    assert optimizer(bowl, [0, 0]).stop is Stop.STALLED


@pytest.mark.parametrize("optimizer", SEARCHERS)
def test_a_slope_with_no_bottom_is_not_called_converged(optimizer):
    assert optimizer(lambda x: (x[0], [1]), [0]).stop is Stop.NO_BOTTOM


@pytest.mark.parametrize("optimizer", SEARCHERS)
def test_f_may_reuse_and_spoil_its_arrays(optimizer):
    buffer = np.zeros(2)

    def untidy(x):
        cost, buffer[:] = rosenbrock(x)
        x[:] = 0
        return cost, buffer

    assert optimizer(untidy, [-1.2, 1]).costs == optimizer(rosenbrock, [-1.2, 1]).costs


def test_stepping_and_the_plain_call_share_one_loop():
    run = runs.Run(fmincg_moves, rosenbrock, [-1.2, 1], 15)
    while run.advance():
        assert run.result().reason == "still running"
    assert run.costs == nnlib.fmincg(rosenbrock, [-1.2, 1], 15).costs


def test_only_long_training_shows_progress(monkeypatch, capsys):
    minimise = partial(nnlib.fmincg, rosenbrock, [-1.2, 1], 15)
    quick = minimise()
    monkeypatch.setattr("nnlib.edge.progress.QUIET", 0)
    minimise(progress=False)
    assert capsys.readouterr().err == ""
    assert minimise().costs == quick.costs
    assert "15/15" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("f", "x0", "words"),
    [
        (bowl, [[1, 2]], "flat vector"),
        (bowl, [np.nan], "x0"),
        (lambda x: (1, [1, 2, 3]), [1, 2], "shape"),
        (lambda x: (np.nan, x), [1], "at the start"),
    ],
)
def test_bad_input(f, x0, words):
    with pytest.raises(ValueError, match=words):
        nnlib.fmincg(f, x0)
