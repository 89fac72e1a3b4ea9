"""Input checks and numerical care, kept apart so that the maths can stay plain."""

from .guards import exact, safe_beyond, takes_any_numbers, takes_labels, takes_paired_labels
from .validation import Array

__all__ = [
    "Array",
    "exact",
    "safe_beyond",
    "takes_any_numbers",
    "takes_labels",
    "takes_paired_labels",
]
