"""What a lab says about how training ended is true."""

import asyncio
import re
from pathlib import Path

import numpy as np
import pytest

import nnlib

from .screen import advance, number, press, words

RELEASED = (Path(__file__).parent / "data/released/05_fmincg.txt").read_text("utf-8")
SOLUTION = re.search(r"def cost_and_gradient.*return J, gradients", RELEASED, re.DOTALL)[0]


def learners(source):
    names = {"np": np, "nnlib": nnlib}
    exec(source, names)
    return names["cost_and_gradient"]


@pytest.mark.parametrize("step", [100, 300, 301])
def test_carrying_on_along_a_flat_curve_is_not_divergence(open_lab, monkeypatch, step):
    monkeypatch.setattr("nnlib.labs.lessons.playground.lab.MAX_STEPS", 340)
    lab = open_lab("playground", "deep sigmoid")
    advance(lab, 320)
    lab.rewind.value = step
    lab.finish()
    assert "Stopped at the last iteration allowed." in words(lab)


def test_too_large_a_rate_still_diverges_after_a_pause(open_lab, monkeypatch):
    monkeypatch.setattr("nnlib.labs.lessons.playground.lab.MAX_STEPS", 40)
    lab = open_lab("playground", "one neuron")
    advance(lab, 20)
    lab.rate.value, lab.batch.value = 10, 1
    lab.finish()
    assert "Diverged" in words(lab) and number(lab, "Cost: training") > 1


@pytest.mark.parametrize("optimiser", ["fmincg", "L-BFGS"])
def test_the_worked_solution_never_fails(open_lab, optimiser):
    lab = open_lab("training", learners(SOLUTION))
    lab.optimiser.value, lab.lam.value = optimiser, 0
    for seed in range(10):
        lab.seed.value = seed
        lab.finish()
        assert lab.model.stop.ordinary and "Failed" not in words(lab)


def test_a_cost_that_is_nan_gets_a_lab_that_says_so(open_lab):
    lab = open_lab("training", learners(SOLUTION.replace("np.log(1 - h)", "np.log(h - 1)")))
    assert lab.finished and "cost NaN" in words(lab) and "log of 0 or of a negative" in words(lab)
    lab.gradient.value = "correct"
    lab.finish()
    assert "NaN" not in words(lab) and "Your" not in words(lab)


def test_a_rule_that_leaves_wrong_weights_has_not_solved_the_gate(open_lab):
    lab = open_lab("learning_rule", lambda w, x, y, output, rate: w + rate * x * y - output)
    lab.finish()
    assert "Not solved" in words(lab) and not lab.result.converged


def test_weights_that_are_right_at_the_last_moment_are_not_called_wrong(open_lab, monkeypatch):
    monkeypatch.setattr("nnlib.labs.lessons.learning_rule.EPOCHS", 5)
    lab = open_lab("learning_rule")
    lab.finish()
    assert lab.result.weights.tolist() == [0.5, 0.5] and "these weights are right" in words(lab)


def test_a_rule_that_breaks_on_the_labs_data_leaves_a_working_lab(open_lab):
    with np.errstate(all="ignore"):
        lab = open_lab("learning_rule", lambda w, x, y, output, rate: w + rate * (y - output) / w)
    lab.finish()
    assert "led to an error" in words(lab) and number(lab, "solved after") == 5


@pytest.mark.parametrize("points", [[], [(0.0, 0.9, 1)]])
def test_play_at_the_limit_carries_on_with_the_trained_network(open_lab, monkeypatch, points):
    async def use():
        lab = open_lab("playground")
        lab.finish()
        trained = nnlib.unroll(lab.model.thetas)
        lab.act(lambda: lab.set_points(points))
        press(lab, "Play")
        assert np.array_equal(nnlib.unroll(lab.model.thetas), trained)
        lab.finish()
        assert lab.rewind.value == 20

    monkeypatch.setattr("nnlib.labs.lessons.playground.lab.MAX_STEPS", 10)
    asyncio.run(use())


def test_nothing_is_lost_while_rewound_until_training_goes_on(open_lab):
    lab = open_lab("playground")
    advance(lab, 20)
    lab.rewind.value = 5
    press(lab, "Erase points")
    lab.optimiser.value = "L-BFGS"
    assert lab.rewind.max == 20
    lab.rewind.value = 20
    advance(lab, 40)
    assert lab.rewind.value == 60 and number(lab, "Cost: training") < 0.1  # as descent could not


def test_a_preset_can_be_chosen_again_once_it_has_been_changed(open_lab):
    lab = open_lab("playground", "spiral")
    lab.layers[0].value, lab.noise.value = 2, 0.2
    assert lab.preset.value == "your own"
    lab.preset.value = "spiral"
    assert (lab.preset.value, lab.model.sizes, lab.noise.value) == ("spiral", [2, 8, 8, 8, 1], 0.01)


def test_descent_says_why_it_shows_fewer_steps_than_its_slider(open_lab):
    lab = open_lab("descent")
    assert "too large" not in words(lab)
    lab.valley.value, lab.rate.value = "curved valley", 0.12
    assert number(lab, "Step") < lab.position.value and "too large for the computer" in words(lab)


def test_reset_brings_the_tumour_back(open_lab):
    lab = open_lab("forward")
    lab.measurements[0].index = 0
    press(lab, "Reset")
    assert lab.measurements[0].value == 980.9


@pytest.mark.parametrize("labels", [("não", "sim"), (0, 1), (2, 4)])
def test_the_threshold_lab_speaks_of_the_users_own_classes(open_lab, labels):
    toy = nnlib.datasets.toy("blobs", noise=0.4)
    data = nnlib.datasets.Dataset(toy.X, np.array(labels)[toy.y], toy.feature_names)
    model = nnlib.train(data.X, data.y, (), 1)
    lab = open_lab("threshold", model, data)
    missed = np.sum((data.y == labels[1]) & (model.predict(data.X) == labels[0]))
    assert number(lab, f"Missed “{labels[1]}”:") == missed > 0 and "cancer" not in words(lab)
