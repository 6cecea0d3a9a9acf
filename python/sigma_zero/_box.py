"""A box as users write it, as a side for each of a model's columns."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ._rows import Array, is_number, text_of

Box: TypeAlias = Mapping[str, Any] | Sequence[Any] | Array
Side: TypeAlias = list[str] | list[float] | None


def sides_of(box: Box, columns: list[tuple[str, list[str] | None]]) -> list[Side]:
    names = [name for name, _ in columns]
    given: list[Any]
    if isinstance(box, Mapping):
        for name in box.keys() - names:
            raise ValueError(f"the box has a side for {name!r}, and the model's columns are {names}")
        given = [box.get(name) for name in names]
    elif isinstance(box, str) or not hasattr(box, "__len__"):
        raise ValueError(f"a box is a (low, high) for each column or for all, or a dict of them by name, not {box!r}")
    elif len(box) == 2 and all(map(is_number, box)):
        given = [None if categories else box for _, categories in columns]
    elif len(box) == len(columns):
        given = list(box)
    else:
        raise ValueError(f"the model has {len(columns)} columns, and the box {len(box)} sides: give one for each")
    return [side_of(side, *column) for side, column in zip(given, columns, strict=True)]


def side_of(side: Any, name: str, categories: list[str] | None) -> Side:
    if side is None:
        return None
    parts = list(side) if isinstance(side, list | tuple | set | np.ndarray) else [side]
    if categories:
        return [text_of(part) for part in parts]
    if len(parts) not in (1, 2) or not all(is_number(part) or isinstance(part, bool) for part in parts):
        raise ValueError(f"{name!r} holds numbers, so its side is (low, high) or one number, and not {side!r}")
    return [float(parts[0]), float(parts[-1])]
