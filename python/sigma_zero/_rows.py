"""Arrays and data frames, as the columns that the library takes."""

from decimal import Decimal
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core

Array: TypeAlias = NDArray[Any]
Cells: TypeAlias = Array | tuple[str, ...] | list[str]


def is_missing(value: object) -> bool:
    if isinstance(value, float | np.floating | np.datetime64):
        return bool(np.isnan(value))
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def is_frame(data: object) -> bool:
    return hasattr(data, "columns") and hasattr(data, "dtypes")


def text_of(value: object) -> str:
    """A category or a class as the library spells it. A missing one is empty."""
    if type(value) is str:
        return value
    return "" if is_missing(value) else str(value)


def unrounded(data: Any) -> Array:
    """As an array. Beside a gap or a float, numpy would round long whole numbers, so then it is one of objects."""
    array = np.asarray(data)
    if array.dtype != np.float64 or isinstance(data, np.ndarray) or not (np.abs(array) >= 2**53).any():
        return array
    listed = getattr(data, "tolist", None) or getattr(data, "to_list", None)
    exact = np.array(listed() if listed else data, dtype=object)
    return exact if any(isinstance(value, Integral) for value in exact.flat) else array


def as_array(data: Any) -> Array:
    if hasattr(data, "toarray"):
        raise ValueError("sparse data is not supported: give its .toarray()")
    if hasattr(data, "detach"):
        data = data.detach().cpu()
    if isinstance(data, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(data), np.array(None), data.data.astype(object))
    array = unrounded(data)
    # In a list of rows, numpy would turn the numbers beside some text into text too.
    return np.asarray(data, dtype=object) if array.dtype.kind == "U" and array.ndim == 2 else array


def outgrows_floats(values: Array) -> bool:
    """Whether they are whole numbers, of which some are so long that two could share a float."""
    if values.dtype == object:
        are_whole = all(is_missing(at) or (is_number(at) and isinstance(at, Integral)) for at in values)
        return are_whole and any(abs(int(at)) > 2**53 for at in values if not is_missing(at))
    return values.dtype.kind in "iu" and bool(((values > 2**53) | (values < -(2**53))).any())


def cells_of(column: Any) -> Cells:
    """One column as floats, as a tuple of long whole numbers written out, or else as a list of text."""
    if str(getattr(column, "dtype", "")) == "category":
        return [text_of(value) for value in column.astype(object)]
    values = unrounded(column)
    if values.dtype.kind == "c":
        raise ValueError("complex data is not supported")
    if outgrows_floats(values):
        return tuple(text_of(value) for value in values.tolist())
    if values.dtype.kind in "fiu":
        return np.ascontiguousarray(values, np.float32 if values.dtype == np.float32 else np.float64)
    if values.dtype == object and all(is_number(value) or is_missing(value) for value in values):
        return np.array([np.nan if is_missing(value) else float(value) for value in values])
    return [text_of(value) for value in values]


def labels_of(y: Any) -> Array:
    labels = as_array(y)
    if labels.ndim != 1 and labels.shape[1:] != (1,):
        raise ValueError(f"y needs one label for each row, and has the shape {labels.shape}")
    return labels.ravel()


class Rows:
    """A user's data, both as it came and as the library takes it."""

    def __init__(self, data: Any) -> None:
        self.names: list[str] | None = None
        if hasattr(data, "collect_schema") and not hasattr(data, "shape"):
            raise ValueError("X is a lazy frame: give its .collect()")
        if is_frame(data):
            # As in scikit-learn, a frame that only numbers its columns has no names.
            if any(isinstance(name, str) for name in data.columns):
                self.names = [str(name) for name in data.columns]
            columns = [column for _, column in data.items()] if hasattr(data, "items") else data.get_columns()
        else:
            array = as_array(data)
            if array.ndim != 2:
                found = f"has the shape {array.shape}" if array.ndim else f"has the type {type(data).__name__}"
                raise ValueError(f"X must be a data frame, or an array with a row for each example, and {found}")
            data, columns = array, list(array.T)
        self.data = data
        self.columns = [cells_of(column) for column in columns]
        self.frame = _core.Frame(self.names, self.columns)

    def __len__(self) -> int:
        return len(self.columns[0])

    def taken(self, places: Array) -> "Rows":
        return Rows(getattr(self.data, "iloc", self.data)[places])

    def numbers(self) -> Array:
        """As one matrix, in which True is 1."""
        words = {"": np.nan, "False": 0.0, "True": 1.0}
        columns = []
        for name, cells in zip(self.names or range(len(self.columns)), self.columns, strict=True):
            if isinstance(cells, list) and not words.keys() >= set(cells):
                raise ValueError(f"the model takes numbers, and the column {name!r} holds text or categories")
            columns.append(cells if isinstance(cells, np.ndarray) else [float(words.get(at, at)) for at in cells])
        return np.column_stack(columns)
