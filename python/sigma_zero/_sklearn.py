"""Lists the steps of a fitted scikit-learn classifier or pipeline."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import linear_model, preprocessing
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectorMixin
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC
from sklearn.utils.validation import check_is_fitted

from . import _core
from ._listing import Listing, Step, dense, relu, scale
from ._rows import Array, Rows, is_frame, is_missing, is_number, text_of

LINEAR_CLASSIFIERS = (
    linear_model.LogisticRegression,
    linear_model.Perceptron,
    linear_model.RidgeClassifier,
    linear_model.RidgeClassifierCV,
    linear_model.SGDClassifier,
    LinearDiscriminantAnalysis,
    LinearSVC,
)


class SklearnListing(Listing):
    ending = "class"
    classes: Array

    def __init__(self, model: Any, rows: Rows | None) -> None:
        self.source = model
        check_is_fitted(model)
        self.steps = list(flattened("", getattr(model, "best_estimator_", model)))
        *transformers, (last_name, last) = self.steps
        last_steps = layers_of(title(last_name, last), last)
        first = self.steps[0][1]
        names = [str(name) for name in getattr(first, "feature_names_in_", [])]
        super().__init__(f"this {type(model).__name__}", names or None, first.n_features_in_, rows)
        # scikit-learn 1.6 warns whoever looks at a ColumnTransformer's remainder.
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            for name, step in transformers:
                self.add(title(name, step), self.steps_of(name, step))
        self.add(title(last_name, last), last_steps)
        self.classes = last.classes_

    def as_fitted(self, rows: Rows) -> Any:
        return rows.data[self.own_names] if self.own_names and rows.names else rows.data

    def predict(self, rows: Rows) -> Array:
        with warnings.catch_warnings(action="ignore"):
            labels = np.asarray(self.source.predict(self.as_fitted(rows)))
        # A label that is none of the classes gets a place past them all.
        places = {label: place for place, label in enumerate(self.classes.tolist())}
        return np.array([places.get(label, len(places)) for label in labels.tolist()])

    def trace(self, rows: Rows) -> list[Array | None]:
        values = self.as_fitted(rows)
        traced = []
        with warnings.catch_warnings(action="ignore"):
            for _, step in self.steps[:-1]:
                values = step.transform(values)
                traced.append(as_numbers(values))
        return traced

    def steps_of(self, name: str, step: Any) -> list[Step]:
        match step:
            case Pipeline():
                return [found for inner in flattened(name, step) for found in self.steps_of(*inner)]
            case "passthrough" | preprocessing.FunctionTransformer(func=None):
                return []
            case ColumnTransformer():
                parts = [(label, inner, places_in(step, columns)) for label, inner, columns in step.transformers_]
                return [self.branches(name, parts, step.transformer_weights)]
            case FeatureUnion():
                parts = [(label, inner, list(range(step.n_features_in_))) for label, inner in step.transformer_list]
                return [self.branches(name, parts, step.transformer_weights)]
            case SelectorMixin():
                return [selection(step.get_support())]
            case SimpleImputer():
                return imputing(title(name, step), step)
            case preprocessing.OneHotEncoder() | preprocessing.OrdinalEncoder():
                return [{"encode": [self.encoding(step, column) for column in range(step.n_features_in_)]}]
        return [linear_step(title(name, step), step)]

    def branches(self, name: str, parts: list[tuple[str, Any, list[int]]], weights: Any) -> Step:
        if weights:
            raise ValueError(f"the step {name!r} has transformer_weights, which are not read: scale in its branches")
        used = [(label, inner, places) for label, inner, places in parts if places and inner != "drop"]
        return {"branches": [(places, self.steps_of(f"{name}__{label}", inner)) for label, inner, places in used]}

    def encoding(self, encoder: Any, column: int) -> dict[str, Any]:
        categories = encoder.categories_[column]
        codes, unknown = codes_of(encoder, column)
        # NaN is no input for a network, so such a category has no answer.
        is_kept = np.isfinite(codes).all(axis=0)
        values = [text_of(value) for value in categories[is_kept]]
        self.categories[tuple(value or _core.MISSING_CATEGORY for value in values)] = categories[is_kept]
        takes_unknown = unknown is not None and np.isfinite(unknown).all()
        return {"values": values, "codes": codes[:, is_kept].tolist(), "unknown": unknown if takes_unknown else None}


def flattened(name: str, step: Any) -> Iterator[tuple[str, Any]]:
    if not isinstance(step, Pipeline):
        yield name, step
        return
    for label, inner in step.steps:
        if inner not in (None, "passthrough"):
            yield from flattened(f"{name}__{label}" if name else label, inner)


def title(name: str, step: Any) -> str:
    return f"the step {name!r} ({type(step).__name__})" if name else f"the {type(step).__name__}"


def as_numbers(values: Any) -> Array | None:
    values = values.toarray() if hasattr(values, "toarray") else values.to_numpy() if is_frame(values) else values
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        return None


def places_in(transformer: Any, columns: Any) -> list[int]:
    """The places of the columns that a branch of a ColumnTransformer names, in any of its ways."""
    names = list(getattr(transformer, "feature_names_in_", []))
    if isinstance(columns, slice):
        start = names.index(columns.start) if isinstance(columns.start, str) else columns.start
        stop = names.index(columns.stop) + 1 if isinstance(columns.stop, str) else columns.stop
        return list(range(transformer.n_features_in_))[start : stop : columns.step]
    keys = [names.index(key) if isinstance(key, str) else key for key in np.atleast_1d(columns).tolist()]
    return [int(place) for place in np.arange(transformer.n_features_in_)[keys]]


def selection(is_kept: Any) -> Step:
    return {"branches": [(np.flatnonzero(is_kept).tolist(), [])]}


def imputing(title: str, imputer: Any) -> list[Step]:
    marker = imputer.missing_values
    if imputer.add_indicator and len(imputer.indicator_.features_):
        raise ValueError(f"{title} adds a column for being missing, which no rule can test: set add_indicator=False")
    if not is_missing(marker) and not isinstance(marker, str):
        raise ValueError(f"{title} takes {marker!r} to mean missing: put NaN for that in your data, and fit it again")
    # It drops a column in which it has seen no value.
    is_kept = [not is_missing(fill) for fill in imputer.statistics_]
    fills = [
        float(fill) if is_number(fill) and is_missing(marker) else {"word": text_of(fill), "marker": text_of(marker)}
        for fill in imputer.statistics_[is_kept]
    ]
    return [selection(is_kept), {"fill": fills}]


def codes_of(encoder: Any, column: int) -> tuple[Array, list[float] | None]:
    """An encoder's outputs for a column, with a row for each output, and those for an unknown value."""
    categories = encoder.categories_[column]
    rare = getattr(encoder, "infrequent_categories_", [None] * (column + 1))[column]
    rare_names = set() if rare is None else set(map(repr, rare))
    is_rare = np.array([repr(value) in rare_names for value in categories])
    # The rare categories share one slot, after the others.
    slots = np.where(is_rare, np.sum(~is_rare), np.cumsum(~is_rare) - 1)
    if isinstance(encoder, preprocessing.OrdinalEncoder):
        is_nan = [value is not None and is_missing(value) for value in categories]
        unknown = [float(encoder.unknown_value)] if encoder.handle_unknown == "use_encoded_value" else None
        return np.where(is_nan, encoder.encoded_missing_value, slots)[None].astype(float), unknown
    outputs = np.arange(slots.max() + 1)
    if encoder.drop_idx_ is not None and encoder.drop_idx_[column] is not None:
        outputs = np.delete(outputs, slots[encoder.drop_idx_[column]])
    unknown_slot = slots.max() if is_rare.any() and encoder.handle_unknown != "ignore" else -1
    unknown = None if encoder.handle_unknown == "error" else (outputs == unknown_slot).astype(float).tolist()
    return (outputs[:, None] == slots).astype(float), unknown


def linear_step(title: str, step: Any) -> Step:
    match step:
        case preprocessing.StandardScaler():
            centre, spread = step.mean_ if step.with_mean else 0.0, step.scale_ if step.with_std else 1.0
        case preprocessing.RobustScaler():
            centre, spread = step.center_ if step.with_centering else 0.0, step.scale_ if step.with_scaling else 1.0
        case preprocessing.MaxAbsScaler() | preprocessing.MinMaxScaler() if getattr(step, "clip", False):
            raise ValueError(f"{title} clips its values, which is not linear: set clip=False")
        case preprocessing.MaxAbsScaler():
            centre, spread = 0.0, step.scale_
        case preprocessing.MinMaxScaler():
            return scale(step.scale_, step.min_, step.n_features_in_)
        case PCA():
            weights = step.components_ / (np.sqrt(step.explained_variance_)[:, None] if step.whiten else 1.0)
            return dense(weights, -weights.astype(float) @ step.mean_)
        case TruncatedSVD():
            return dense(step.components_, 0.0)
        case _:
            raise ValueError(
                f"{title} is not a scaler, an imputer, an encoder, a selector or PCA, so it cannot be read: "
                "give the steps after it, with the rows as they get them"
            )
    factors = 1 / np.asarray(spread, dtype=float)
    # A column that was empty in training always comes out as NaN, so nothing depends on it.
    is_empty = np.isnan(factors * centre)
    return scale(np.where(is_empty, 0, factors), np.where(is_empty, 0, -factors * centre), step.n_features_in_)


def layers_of(title: str, classifier: Any) -> list[Step]:
    if not isinstance(classifier, (MLPClassifier, *LINEAR_CLASSIFIERS)):
        raise ValueError(f"{title} is neither an MLPClassifier nor a linear classifier: train one of those")
    if len(classifier.classes_) < 2:
        raise ValueError(f"{title} has only one class, and a classifier needs two")
    if getattr(getattr(classifier, "_label_binarizer", None), "y_type_", "").startswith("multilabel"):
        raise ValueError(f"{title} gives a row several labels: fit one for each label")
    if not isinstance(classifier, MLPClassifier):
        weights = classifier.coef_.toarray() if hasattr(classifier.coef_, "toarray") else classifier.coef_
        return [dense(np.atleast_2d(weights), classifier.intercept_)]
    if classifier.activation not in ("relu", "identity"):
        raise ValueError(f"{title} uses {classifier.activation}, and only ReLU can be read: set activation='relu'")
    steps: list[Step] = []
    for weights, bias in zip(classifier.coefs_, classifier.intercepts_, strict=True):
        if steps and classifier.activation == "relu":
            steps.append(relu(0.0, len(weights)))
        steps.append(dense(weights.T, bias))
    return steps
