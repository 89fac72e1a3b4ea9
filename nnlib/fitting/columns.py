"""The names of a model's inputs, and data frames that are matched to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Column:
    """A column of a user's table. Text has `categories`, and becomes one feature for each."""

    name: str
    categories: tuple[str, ...] = ()

    @property
    def feature_names(self) -> list[str]:
        return [f"{self.name} = {category}" for category in self.categories] or [self.name]


def describe(X: Any, given: Iterable[Column | str] | None) -> tuple[Column, ...]:
    """The columns that were given, as Columns or as names, or else those of a data frame."""
    if isinstance(given, str):
        raise ValueError(f"columns must be a list with a name for each feature, not {given!r}.")
    listed = ([] if given is None else list(given)) or getattr(X, "columns", [])
    return tuple(item if isinstance(item, Column) else Column(str(item)) for item in listed)


def feature_names(columns: Iterable[Column]) -> list[str]:
    return [name for column in columns for name in column.feature_names]


def in_order(X: Any, wanted: Sequence[str]) -> Any:
    """A data frame's wanted columns, in that order. Without names, X is taken as it stands."""
    labels = list(getattr(X, "columns", []))
    names = [str(label) for label in labels]
    unnamed = any(side == [str(k) for k in range(len(side))] for side in (names, list(wanted)))
    if not wanted or names == list(wanted) or (unnamed and not set(wanted) <= set(names)):
        return X
    for name in wanted:
        if names.count(name) != 1:
            raise ValueError(
                f"The model needs one column named {name!r}, and this data frame has "
                f"{names.count(name)}. Its columns are {names[:20]}. To match them by position "
                "instead, pass frame.to_numpy()."
            )
    return X[[labels[names.index(name)] for name in wanted]]
