"""From any model that a user may give, with its rows and its box, to the library's."""

import importlib
import importlib.util
import os
import sys
import warnings
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from . import _core
from ._box import Box, sides_of
from ._listing import Listing
from ._rows import Array, Rows, cells_of, labels_of, text_of, unrounded


@dataclass(frozen=True)
class Model:
    """A model with what it does not say of itself. Give one wherever a model is taken.

    Attributes:
        source: A scikit-learn classifier or pipeline, a PyTorch module, an ONNX model, or a model's file as a path or
            as bytes.
        classes: Its classes, in the order of its outputs. A single output has two, and is True for the second.
        threshold: For a model that predicts an amount, the amount from which it is True.
        lowest: Whether the lowest output wins, as in ACAS Xu.
        output: The ONNX output that gives the class, if there are several heads.
        layers: The layers of a safetensors file, from first to last, if their order is unclear.
    """

    source: Any
    _: KW_ONLY
    classes: Sequence[Any] | None = None
    threshold: float | None = None
    lowest: bool = False
    output: str | None = None
    layers: Sequence[str] = ()


class Loaded:
    """A model that has been read, checked against itself, and given its rows and its box."""

    def __init__(self, model: Any, X: Any, y: Any = None, box: Box | None = None) -> None:
        given = model if isinstance(model, Model) else Model(model)
        rows = None if X is None else Rows(X)
        labels = None if y is None else labels_of(y)
        self.listing = listing_of(given, rows)
        as_read = read_file(given) if self.listing is None else self.listing.model()
        if self.listing is not None and rows is not None and len(rows):
            self.listing.check(as_read, rows, "row")
        core = as_read if self.listing is None or given.threshold is None else as_read.cut_at(given.threshold)
        core = core.with_lowest_winning() if given.lowest else core
        classes = None if self.listing is None else self.listing.classes
        classes = classes if given.classes is None else unrounded(given.classes)
        if classes is not None:
            core = core.with_classes([text_of(value) for value in classes])
        if rows is not None:
            core = core.on(rows.frame, None if labels is None else cells_of(labels))
        self.core = core if box is None else core.boxed(sides_of(box, core.columns()))
        self.classes = classes_of(core, labels) if classes is None else classes
        if self.listing is not None and rows is None:
            self.listing.check(as_read, self.drawn_rows(self.listing), "drawn row")
        for note in core.notes():
            warnings.warn(note, stacklevel=3)

    def columns_of(self, numbers: Array) -> dict[str, Array]:
        """Rows that have a category's place for it, as columns of the user's own values."""
        own = {} if self.listing is None else self.listing.categories
        columns = {}
        for (name, values), column in zip(self.core.columns(), numbers.T, strict=True):
            columns[name] = own.get(tuple(values), np.array(values))[column.astype(int)] if values else column
        return columns

    def drawn_rows(self, listing: Listing) -> Rows:
        columns = self.columns_of(np.array(self.core.drawn_rows()))
        if listing.own_names:
            frames = importlib.import_module("pandas" if importlib.util.find_spec("pandas") else "polars")
            return Rows(frames.DataFrame({name: column.tolist() for name, column in columns.items()}))
        has_text = any(column.dtype.kind in "OU" for column in columns.values())
        return Rows(np.column_stack([column.astype(object if has_text else float) for column in columns.values()]))

    def place_of(self, wanted: Any) -> int:
        classes = self.classes.tolist()
        for place, (value, name) in enumerate(zip(classes, self.core.classes(), strict=True)):
            if wanted in (value, name):
                return place
        raise ValueError(f"the model has no class {wanted!r}: its classes are {classes}")


def listing_of(model: Model, rows: Rows | None) -> Listing | None:
    """`None` unless it is a live model. Its library is imported only if the user has done so."""
    source = model.source
    is_torch = "torch" in sys.modules and isinstance(source, sys.modules["torch"].nn.Module)
    is_sklearn = "sklearn.base" in sys.modules and isinstance(source, sys.modules["sklearn.base"].BaseEstimator)
    if not is_torch and not is_sklearn:
        return None
    if model.output is not None or model.layers:
        raise ValueError("only a model's file takes output or layers")
    if is_torch:
        from ._torch import TorchListing

        return TorchListing(source, rows)
    from ._sklearn import SklearnListing

    return SklearnListing(source, rows)


def read_file(model: Model) -> _core.Model:
    # PyTorch's exporter wraps its ONNX model.
    source = getattr(model.source, "model_proto", model.source)
    if hasattr(source, "SerializeToString"):
        source = source.SerializeToString()
    if not isinstance(source, bytes | str | os.PathLike):
        raise ValueError(
            f"this {type(source).__name__} is no model that can be read: give a scikit-learn classifier, a PyTorch "
            "module, an ONNX model, or the path of a model's file"
        )
    return _core.Model.read(source, model.layers, model.output, model.threshold)


def classes_of(core: _core.Model, labels: Array | None) -> Array:
    """The classes of a model that only has names for them: as the labels have them, or else as they are spelt."""
    names = core.classes()
    values: list[Any] = list(names)
    if set(names) == {"False", "True"}:
        values = [name == "True" for name in names]
    elif all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in names):
        values = [int(name) for name in names]
    if labels is None:
        return unrounded(values)
    for place, row in enumerate(core.rows_of_classes()):
        # A class such as "not setosa" has the rows of several labels.
        if row is not None and not names[place].startswith("not "):
            values[place] = labels[row]
    return np.array(values, dtype=object) if labels.dtype == object else unrounded(values)
