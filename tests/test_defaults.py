"""`train` with nothing but X and y, and the forms in which people really pass them."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_diabetes, load_iris, make_classification
from sklearn.linear_model import LinearRegression, LogisticRegression

import nnlib
from nnlib import datasets
from nnlib.fitting.labels import choose_task
from nnlib.stopping import Stop

IRIS = load_iris(as_frame=True)


@pytest.mark.parametrize(
    ("table", "task", "peer"),
    [
        (load_diabetes(return_X_y=True), "regression", LinearRegression),
        (make_classification(300, 15, flip_y=0.25, random_state=7), None, LogisticRegression),
    ],
)
def test_a_noisy_table_is_not_overfitted(table, task, peer):
    leads = []
    for seed in range(15):
        data, held = datasets.Dataset(*table, []).split(seed=seed)
        ours, theirs = nnlib.train(data.X, data.y, task=task), peer().fit(data.X, data.y)
        leads.append(ours.score(held.X, held.y) - theirs.score(held.X, held.y))
    assert np.mean(leads) > -0.02


def test_pure_noise_is_not_memorised():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(400, 8)), rng.normal(size=400)
    assert nnlib.train(X[:200], y[:200]).score(X[200:], y[200:]) > -0.05


@pytest.mark.parametrize("rows", [20, 60, 500])
def test_a_clean_wave_is_not_flattened(rows):
    x, between = np.linspace(-3, 3, rows)[:, None], np.linspace(-2.9, 2.9, 77)[:, None]
    assert nnlib.train(x, np.sin(2 * x)).score(between, np.sin(2 * between)) > 0.95


@pytest.mark.parametrize("seed", range(1, 4))
def test_four_sigmoid_layers_learn_the_circles(seed):
    data, held = datasets.toy("circles").split()
    assert nnlib.train(data.X, data.y, (6, 6, 6, 6), seed=seed).score(held.X, held.y) > 0.9


@given(st.integers(2, 4), st.integers(0, 10**6), st.integers(1, 3))
def test_any_truth_table_is_learned(width, seed, copies):
    X = np.array(list(itertools.product([0, 1], repeat=width)))
    y = np.random.default_rng(seed).permutation(np.arange(len(X)) <= seed % (len(X) - 1))
    assert nnlib.train(np.tile(X, (copies, 1)), np.tile(y, copies)).score(X, y) == 1


def test_noisy_yes_or_no_features_are_not_taken_for_a_truth_table():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 2, (300, 7))
    assert nnlib.train(X, X[:, 0] ^ (rng.random(300) < 0.25)).lam >= 0.3


def test_the_chosen_penalty_is_kept_and_gives_the_same_model_again():
    chosen = nnlib.train(IRIS.data, IRIS.target)
    again = nnlib.train(IRIS.data, IRIS.target, lam=chosen.lam)
    assert (again.costs, again.lam) == (chosen.costs, chosen.lam)
    assert nnlib.train(IRIS.data, IRIS.target, lam=2).lam == 2


@pytest.mark.parametrize("y", [IRIS.target == 1, IRIS.data.iloc[:, 0]], ids=["class", "quantity"])
def test_a_model_with_one_answer_says_so(y):
    with pytest.warns(UserWarning, match="every example the same answer"):
        model = nnlib.train(IRIS.data, y, lam=1000)
    assert model.stop is Stop.SAME_ANSWER and np.ptp(model.predict(IRIS.data) * 1.0) < 0.01
    assert nnlib.train(IRIS.data, y, lam=1).stop.ordinary


@pytest.mark.parametrize(
    "y",
    [
        [150_000, 182_000, 210_000, 99_000, 305_000, 260_000, 175_000, 420_000],
        list(range(21)) * 10,
        [10, 11, 12, 13, 14, 15, 16, 17] * 20,
        [2, 4, 6, 8],
        [1990, 1991, 1992, 1993, 1994, 1995] * 30,
    ],
)
def test_whole_numbers_that_could_be_quantities_are_a_question(y):
    with pytest.raises(ValueError, match='Say which: task="regression"'):
        nnlib.train(np.arange(len(y))[:, None], y)


@pytest.mark.parametrize("y", [list(range(10)) * 2, [3, 5, 8] * 4, [100, 200, 300] * 5, [7, 9000]])
def test_codes_that_repeat_are_classes(y):
    assert choose_task(np.array(y)) == "classification"


@pytest.mark.parametrize("names", [list("abcd"), range(4)], ids=["named", "numbered"])
@given(st.permutations(range(4)))
def test_a_data_frames_columns_are_matched_by_name(names, order):
    frame = IRIS.data.set_axis(names, axis=1)
    model = nnlib.train(frame, IRIS.target, lam=1, max_iter=10)
    right = model.outputs(frame.to_numpy())
    assert np.allclose(model.outputs(frame.iloc[:, order]), right)
    assert np.allclose(model.outputs(frame.iloc[:, order].assign(note="text")), right)
    assert np.allclose(model.outputs(pd.DataFrame(frame.to_numpy())), right)


def test_a_saved_model_still_matches_names_and_says_which_is_missing(tmp_path):
    nnlib.train(IRIS.data, IRIS.target).save(tmp_path / "iris.npz")
    model = nnlib.load_model(tmp_path / "iris.npz")
    assert model.score(IRIS.data.iloc[:, ::-1], IRIS.target) > 0.95
    with pytest.raises(ValueError, match="one column named 'petal width"):
        model.predict(IRIS.data.rename(columns={"petal width (cm)": "width"}))


@pytest.mark.parametrize("X", [IRIS.data, IRIS.data.to_numpy(), IRIS.data.iloc[:, ::-1]])
def test_columns_may_be_plain_names(X):
    model = nnlib.train(X, IRIS.target, columns=IRIS.data.columns)
    assert model.feature_names == IRIS.feature_names
    assert model.score(IRIS.data.to_numpy(), IRIS.target) > 0.95


def test_an_optimizer_may_be_named():
    by_name, itself = (
        nnlib.train(IRIS.data, IRIS.target, optimizer=o) for o in ("lbfgs", nnlib.lbfgs)
    )
    assert by_name.costs == itself.costs != nnlib.train(IRIS.data, IRIS.target).costs
    with pytest.raises(ValueError, match="no optimizer 'newton'.*lbfgs"):
        nnlib.train(IRIS.data, IRIS.target, optimizer="newton")


@pytest.mark.parametrize("call", [nnlib.train, nnlib.cross_validate])
def test_an_unknown_keyword_is_named_beside_the_real_ones(call):
    with pytest.raises(TypeError, match="no option 'alpha'.*hidden.*lam"):
        call(IRIS.data, IRIS.target, alpha=1)


@pytest.mark.parametrize(
    ("y", "words"),
    [
        (np.linspace(0, 1, 8), "8 rows cannot be cut into 10 folds"),
        (np.linspace(0, 1, 15), "15 rows in 10 folds"),
        (np.arange(30) == 0, "every row whose y is not False"),
    ],
)
def test_too_few_rows_for_the_folds(y, words):
    with pytest.raises(ValueError, match=words):
        nnlib.cross_validate(np.arange(len(y))[:, None], y)


def test_cross_validation_scores_rows_that_it_did_not_train_on():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 20)), np.arange(60) % 2  # easy to memorise, and nothing to learn
    assert nnlib.train(X, y, lam=0).score(X, y) == 1
    assert nnlib.cross_validate(X, y, folds=3, repeats=3, lam=0).mean() < 0.7


def test_each_repeat_cuts_a_quantity_differently():
    X, y = load_diabetes(return_X_y=True)
    scores = nnlib.cross_validate(X, y + X[:, 0], 3, 2, hidden=(), lam=1)
    assert not np.allclose(sorted(scores[:3]), sorted(scores[3:]))


def test_loss_is_the_mean_cross_entropy():
    y = IRIS.target.to_numpy() == 1
    model = nnlib.train(IRIS.data, y, lam=1)
    given_to_the_truth = model.predict_proba(IRIS.data)[np.arange(150), y.astype(int)]
    assert model.loss(IRIS.data, y) == pytest.approx(-np.log(given_to_the_truth).mean())
