"""The menus of optimisers and costs."""

from functools import partial
from typing import Any

from ....costs import CROSS_ENTROPY, SIGMOID_SQUARED_ERROR
from ....optimize import descent_moves, fmincg_moves, lbfgs_moves
from ....pictures.theme import Series, series_label
from ....runs import Method
from ... import controls

OPTIMISERS = (Series.FMINCG, Series.LBFGS, Series.DESCENT)
COSTS = {"cross-entropy": CROSS_ENTROPY, "squared error": SIGMOID_SQUARED_ERROR}


def optimiser_menu(offered: tuple[Series, ...] = OPTIMISERS, width: int = controls.THIRD) -> Any:
    return controls.choice("optimiser", [(series_label(s), s) for s in offered], width=width)


def moves(optimiser: str, rate: float = 1.0, memory: int = 10) -> Method:
    """The method behind an entry of that menu. `rate` is descent's, and `memory` is L-BFGS's."""
    methods: dict[str, Method] = {
        Series.FMINCG: fmincg_moves,
        Series.LBFGS: partial(lbfgs_moves, memory=memory),
        Series.DESCENT: partial(descent_moves, rate=rate),
    }
    return methods[optimiser]


def cost_menu(width: int) -> Any:
    return controls.choice("cost", COSTS, width=width)
