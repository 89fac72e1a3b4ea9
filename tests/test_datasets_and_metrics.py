import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as peer
from sklearn.datasets import load_breast_cancer

from nnlib import datasets, metrics

SEEDS = st.integers(0, 10**6)


def test_the_tumours_are_scikit_learns_with_malignant_as_1():
    ours, theirs = datasets.tumours(), load_breast_cancer()
    assert np.array_equal(ours.X, theirs.data)
    assert np.array_equal(ours.y, 1 - theirs.target)
    assert ours.feature_names == theirs.feature_names.tolist()
    assert np.array_equal(datasets.tumours(three=True).X, theirs.data[:, [23, 24, 1]])


def test_the_digits():
    data = datasets.digits()
    assert (data.X.shape, data.X.dtype) == ((5000, 784), np.float32)
    assert (data.X.min(), data.X.max()) == (0, 1)
    assert np.bincount(data.y).tolist() == [500] * 10


@given(st.lists(st.integers(0, 3), min_size=8, max_size=80), st.floats(0.15, 0.85), SEEDS)
def test_a_split_is_a_fair_partition(labels, share, seed):
    y = np.array(labels)
    training, held = datasets.Dataset(np.arange(len(y))[:, None], y, ["row"]).split(share, seed)
    assert sorted([*training.X[:, 0], *held.X[:, 0]]) == list(range(len(y)))
    assert np.array_equal(y[held.X[:, 0]], held.y)
    fair = np.bincount(y, minlength=4) * len(held.y) / len(y)
    assert np.abs(np.bincount(held.y, minlength=4) - fair).max() <= 1


@pytest.mark.parametrize(
    "y",
    [np.linspace(0, 1, 40), np.arange(8) * 1000, np.append(np.zeros(30), np.arange(10) + 0.5)],
    ids=["fractions", "prices", "mostly zeros"],
)
def test_over_many_seeds_every_row_of_a_quantity_has_its_turn(y):
    data = datasets.Dataset(np.arange(len(y))[:, None], y, ["row"])
    held = np.concatenate([data.split(0.25, seed)[1].X[:, 0] for seed in range(400)])
    assert np.bincount(held) / 400 == pytest.approx(np.full(len(y), 0.25), abs=0.08)
    assert len({tuple(datasets.folds_of(y, 4, seed)) for seed in range(5)}) == 5


@pytest.mark.parametrize("name", datasets.TOYS)
def test_each_toy_is_balanced_and_in_the_square(name):
    toy = datasets.toy(name, 200)
    assert (toy.X.shape, toy.y.sum()) == ((200, 2), 100)
    assert np.abs(toy.X).max() < 1.2


def test_the_toys_classes_lie_where_the_lesson_says_and_noise_is_a_spread():
    xor, disc = datasets.toy("XOR"), datasets.toy("circles", 2000)
    assert np.array_equal(xor.y, xor.X.prod(axis=1) < 0)
    assert np.array_equal(disc.y, np.hypot(*disc.X.T) < 0.5)
    assert np.std(datasets.toy("circles", 2000, noise=0.1).X - disc.X) == pytest.approx(0.1, 0.05)


@given(SEEDS)
def test_the_scores_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y, h = rng.permutation(30) % 2, rng.random(30).round(1)  # rounded, to make ties
    said = (h >= 0.5).astype(int)
    assert metrics.accuracy(y, said) == pytest.approx(peer.accuracy_score(y, said))
    assert metrics.sensitivity(y, said) == pytest.approx(peer.recall_score(y, said))
    assert np.array_equal(metrics.confusion_matrix(y, said), peer.confusion_matrix(y, said))
    assert metrics.r_squared(y, h) == pytest.approx(peer.r2_score(y, h))
    assert np.allclose(metrics.roc_curve(y, h), peer.roc_curve(y, h, drop_intermediate=False)[:2])


def test_a_column_of_labels_is_not_broadcast():
    assert metrics.accuracy([[0], [1], [1]], [0, 1, 1]) == 1
