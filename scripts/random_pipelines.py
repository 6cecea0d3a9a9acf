"""Seeded random tables, as people really save them, each with a scikit-learn pipeline that was fitted to it."""

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from skl2onnx import to_onnx
from skl2onnx.common.data_types import FloatTensorType, Int64TensorType, StringTensorType
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

Array = NDArray[Any]
T = TypeVar("T")
ROWS = 240
NAMES = ["age", "Body Mass", "order", "it's", "größe", "a-b", "rate (avg)", "price $", "class", 'the "x"', "x`y"]
WORDS = ["red", "Red", "dark blue", "O'Neil", 'say "hi"', "a,b", "10%", "?", "née", "a\\b", "01", "north"]
CLASSES = ["malignant", "benign", "don't know", "Zoë", "high, rising"]
# A row whose two best classes are closer than this may change sides when the weights are stored in 32 bits.
DOUBT = 1e-3


@dataclass
class Example:
    model: Path
    table: Path
    """Its columns are in another order than the model's, and some categories are new to the model."""
    classes: list[str]
    answers: list[str | None]
    """The model's class for each row, or None where it has none."""
    is_sure: list[bool]


class Maker:
    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.columns: dict[str, Any] = {}
        self.steps: list[tuple[str, Any, list[str]]] = []
        self.inputs: list[tuple[str, Any]] = []
        self.signals: list[Array] = []

    def pick(self, *options: T) -> T:
        return options[self.random.integers(len(options))]

    def some(self, options: list[T], count: int) -> list[T]:
        return [options[place] for place in self.random.permutation(len(options))[:count]]

    def add(self, name: str, values: Any, signal: Array, step: Any, kind: Any) -> None:
        self.columns[name] = values
        self.steps.append((f"step{len(self.steps)}", step, [name]))
        self.inputs.append((name, kind([None, 1])))
        self.signals.append(signal)

    def numbers(self, name: str) -> None:
        signal = self.random.normal(size=ROWS)
        values = np.round((signal + self.pick(0, 4)) * self.pick(1, 30, 5000), self.pick(1, 3))
        steps = [StandardScaler()]
        if self.pick(True, False):
            values[self.random.random(ROWS) < 0.1] = np.nan
            steps.insert(0, SimpleImputer(strategy=self.pick("mean", "median")))
        self.add(name, values, signal, make_pipeline(*steps), FloatTensorType)

    def truths(self, name: str) -> None:
        values = self.random.random(ROWS) < 0.5
        step, kind = self.pick((StandardScaler(), FloatTensorType), (OneHotEncoder(), Int64TensorType))
        self.add(name, values, 2.0 * values - 1, step, kind)

    def categories(self, name: str) -> None:
        is_numbered = self.pick(True, False, False)
        options: list[Any] = self.some([1, 2, 5, 10, 20], 3) if is_numbered else self.some(WORDS, 3)
        places = self.random.integers(len(options), size=ROWS)
        encoder = OneHotEncoder(handle_unknown=self.pick("ignore", "error"))
        kind = Int64TensorType if is_numbered else StringTensorType
        self.add(name, [options[place] for place in places], places - 1.0, encoder, kind)

    def spoiled(self, frame: pd.DataFrame) -> tuple[pd.DataFrame, Array]:
        """A table with a few cells that training never saw, and whether the model still answers each row."""
        frame, is_answered = frame.copy(), np.full(ROWS, True)
        for _, step, (name,) in self.steps:
            row = int(self.random.integers(ROWS))
            if isinstance(step, OneHotEncoder) and frame[name].dtype.kind != "b":
                frame.loc[row, name] = 7 if frame[name].dtype.kind == "i" else "unseen"
                is_answered[row] &= step.handle_unknown == "ignore"
            elif frame[name].dtype.kind == "f":
                frame.loc[row, name] = np.nan
                is_answered[row] &= isinstance(step[0], SimpleImputer)
        return frame, is_answered


def make(seed: int, folder: Path) -> Example:
    maker = Maker(seed)
    first, *others = maker.some(NAMES, maker.pick(2, 3, 4))
    maker.numbers(first)
    for name in others:
        maker.pick(maker.numbers, maker.truths, maker.categories, maker.categories)(name)
    frame = pd.DataFrame(maker.columns)
    classes = maker.some(CLASSES, maker.pick(2, 2, 3))
    score = np.sum(maker.signals, axis=0) + 0.5 * np.abs(maker.signals[0])
    places = np.searchsorted(np.quantile(score, np.linspace(0, 1, len(classes) + 1)[1:-1]), score)
    words = np.array(classes)[places]
    is_numbered = maker.pick(True, False)
    network = MLPClassifier((maker.pick(2, 3),), solver="lbfgs", alpha=1, max_iter=100, random_state=seed)
    head = maker.pick(network, network, LogisticRegression())
    pipeline = make_pipeline(ColumnTransformer(maker.steps, sparse_threshold=0), head)
    with warnings.catch_warnings(action="ignore"):
        pipeline.fit(frame, places if is_numbered else words)
    options = {id(head): {"zipmap": maker.pick(True, False)}}
    model = to_onnx(pipeline, initial_types=maker.inputs, options=options, target_opset=17)
    frame, is_answered = maker.spoiled(frame)
    shares = np.zeros((ROWS, len(classes)))
    shares[is_answered] = pipeline.predict_proba(frame[is_answered])
    names = classes if is_numbered else [str(name) for name in pipeline.classes_]
    ranked = np.sort(shares)
    example = Example(
        model=folder / "model.onnx",
        table=folder / "table.csv",
        classes=names,
        answers=[names[row.argmax()] if row.any() else None for row in shares],
        is_sure=list(~is_answered | (ranked[:, -1] - ranked[:, -2] > DOUBT)),
    )
    example.model.write_bytes(model.SerializeToString())
    frame["outcome"] = words
    frame[maker.some(list(frame), frame.shape[1])].to_csv(example.table, index=maker.pick(True, False))
    return example
