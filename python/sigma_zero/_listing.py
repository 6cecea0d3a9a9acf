"""A live model as a list of steps for the library, and the check that those do what the model does."""

import json
from abc import ABC, abstractmethod
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _core
from ._rows import Array, Rows

Step: TypeAlias = dict[str, Any]

# Every row's class is compared, and every step's values on about this many rows.
TRACED_ROWS = 500
# A model may work in 32 bits. As shares of a value's size, it may then be this far off, and a tie may be this wide.
ROUNDING = 1e-3
TIE = 1e-4


def scale(factors: Any, terms: Any, width: int) -> Step:
    return {"scale": np.column_stack([np.broadcast_to(part, width) for part in (factors, terms)]).tolist()}


def dense(weights: Array, bias: Any) -> Step:
    return {"dense": {"weights": weights.tolist(), "bias": np.broadcast_to(bias, len(weights)).tolist()}}


def relu(slopes: Any, width: int) -> Step:
    return {"relu": np.broadcast_to(slopes, width).tolist()}


class Listing(ABC):
    """A model's stages, each of which is one of its own steps, and some of the library's."""

    ending: Literal["bare", "ranked", "class"]
    classes: Array | None = None

    def __init__(self, name: str, own_names: list[str] | None, width: int, rows: Rows | None) -> None:
        self.name = name
        self.own_names = own_names
        if rows is not None and own_names is None and len(rows.columns) != width:
            raise ValueError(f"the model takes {width} columns, and X has {len(rows.columns)}")
        self.names = own_names or (None if rows is None else rows.names) or [f"x{place}" for place in range(width)]
        self.stages: list[tuple[str, list[str]]] = []
        # The model's own values, for each list of categories as the library spells it.
        self.categories: dict[tuple[str, ...], Array] = {}

    @abstractmethod
    def trace(self, rows: Rows) -> list[Array | None]:
        """What the model itself has after each stage, where that is numbers."""

    @abstractmethod
    def predict(self, rows: Rows) -> Array:
        """The place of the class that the model itself gives each row, or -1."""

    def add(self, stage: str, steps: list[Step]) -> None:
        try:
            self.stages.append((stage, [json.dumps(step, allow_nan=False) for step in steps]))
        except ValueError:
            raise ValueError(f"{stage} holds NaN or an infinity: the training may have diverged") from None

    def up_to(self, count: int) -> _core.Model:
        steps = ",".join(step for _, steps in self.stages[:count] for step in steps)
        return _core.Model.of_steps(self.name, self.names, f"[{steps}]", self.ending)

    def model(self) -> _core.Model:
        try:
            return self.up_to(len(self.stages))
        except ValueError:
            for count, (stage, _) in enumerate(self.stages, 1):
                try:
                    self.up_to(count)
                except ValueError as refusal:
                    raise ValueError(f"at {stage}, {refusal}") from None
            raise

    def check(self, model: _core.Model, rows: Rows, what: str) -> None:
        """Refuses a model that differs from its reading on some rows. `what` names one of them, as in "row"."""
        outputs, classes = scores(model, rows)
        own_classes = self.predict(rows)
        differing = np.flatnonzero((own_classes >= 0) & (own_classes != classes) & ~is_tie(outputs))
        places = np.union1d(differing[:TRACED_ROWS], np.arange(0, len(rows), len(rows) // TRACED_ROWS + 1))
        traced = rows.taken(places)
        for count, own in enumerate(self.trace(traced), 1):
            difference = None if own is None else first_difference(own, scores(self.up_to(count), traced)[0])
            if difference:
                row, words = difference
                raise self.misread(self.stages[count - 1][0], f"on {what} {places[row]} it gives {words}")
        if len(differing):
            cause = f"it gives another class on {len(differing):,} of {len(rows):,} rows, such as {what} {differing[0]}"
            raise self.misread(self.deciding_stage(), cause)

    def deciding_stage(self) -> str:
        return self.stages[-1][0]

    def misread(self, stage: str, cause: str) -> ValueError:
        return ValueError(f"the model differs from what was read of it, at {stage}: {cause}")


def scores(model: _core.Model, rows: Rows) -> tuple[Array, Array]:
    outputs, classes = model.scores(rows.frame)
    return np.frombuffer(outputs).reshape(len(rows), -1), np.frombuffer(classes, np.intp)


def is_tie(outputs: Array) -> Array:
    """Whether rounding may decide each row's class."""
    sizes = np.nan_to_num(np.abs(outputs).max(axis=1))
    lead = np.abs(outputs[:, 0]) if outputs.shape[1] == 1 else np.diff(np.sort(outputs)[:, -2:])[:, 0]
    return np.asarray(lead <= TIE * (sizes + np.median(sizes)))


def first_difference(own: Array, read: Array) -> tuple[int, str] | None:
    if own.shape != read.shape:
        return 0, f"{own.shape[1]} values, and not {read.shape[1]}"
    # A later step may still fill a row's gaps.
    is_whole = np.isfinite(own).all(axis=1, keepdims=True)
    own = np.where(is_whole, own, 0.0)
    sizes = np.abs(own).max(axis=0)
    found = np.argwhere(is_whole & ~(np.abs(own - read) <= ROUNDING * (sizes + sizes.max() / 10)))
    if not len(found):
        return None
    row, column = found[0]
    return row, f"{own[row, column]:.6g}, and not {read[row, column]:.6g}"
