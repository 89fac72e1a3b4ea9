"""Gates, tumours, digits and 2-D toys."""

from .bundled import DATA, THREE_FEATURES, digits, example_thetas, tumours
from .dataset import Dataset, are_classes, folds_of
from .toys import GATES, TOYS, gate, toy

__all__ = [
    "DATA", "GATES", "THREE_FEATURES", "TOYS", "Dataset",
    "are_classes", "digits", "example_thetas", "folds_of", "gate", "toy", "tumours",
]  # fmt: skip
