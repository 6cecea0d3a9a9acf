"""A scikit-learn estimator that goes from labelled rows to a rule."""

import warnings
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np

from . import _core
from ._rows import Array, Rows, cells_of, is_frame, labels_of
from ._rule import Aim, Rule

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data
except ImportError as cause:
    raise ImportError("RuleClassifier needs scikit-learn 1.6 or later: install that") from cause


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Trains a small ReLU network, and predicts with the short rule that comes close to it.

    It needs no scaler, encoder or imputer. In a frame, a column that does not hold numbers holds categories, and a
    missing one is a category of its own. A missing number gets its column's median. A row is refused if the rule needs
    a value of it that is missing where none was in training, or a category that it has not seen.

    Args:
        hidden_layer_sizes: The widths of the network's hidden layers.
        steps: The steps of training.
        atoms: The most tests in the rule, as for `shorten`.
        terms: The most columns in one test, as for `shorten`.
        aim: Which agreement to fit for, as for `shorten`.
        random_state: The seed of the network and of the rule.

    Attributes:
        rule_: The `Rule`. A fifth of the rows are kept back from both fits, and give its `agreement` and `accuracy`.
        classes_: The labels, sorted.
    """

    def __init__(
        self,
        hidden_layer_sizes: Sequence[int] = (6, 8),
        *,
        steps: int = 2000,
        atoms: int | None = None,
        terms: int | None = None,
        aim: Aim = "both",
        random_state: Any = 1,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.steps = steps
        self.atoms = atoms
        self.terms = terms
        self.aim = aim
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Trains the network on some rows and their labels, and finds its rule."""
        labels = validate_data(self, y=y)
        rows = self._rows(X, reset=True)
        check_classification_targets(labels)
        # scikit-learn turns pandas' own whole numbers into floats.
        labels = labels_of(y) if labels.dtype.kind == "f" else labels
        classes = np.unique(labels)
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31)
        hidden = np.atleast_1d(self.hidden_layer_sizes).tolist()
        network = _core.Model.trained(rows.frame, cells_of(labels), hidden, self.steps, int(seed))
        fields = network.shorten((self.atoms, self.terms), self.aim, (), int(seed))
        for note in network.notes():
            warnings.warn(note, stacklevel=2)
        self.rule_ = Rule(fields, labels[np.array(network.rows_of_classes())])
        self.classes_ = classes
        return self

    def predict(self, X: Any) -> Array:
        """The class that the rule gives each row."""
        check_is_fitted(self, "rule_")
        return self.rule_.classes[self.rule_._places(self._rows(X, reset=False))]

    def _rows(self, X: Any, *, reset: bool) -> Rows:
        # A frame keeps its text and its categories.
        return Rows(validate_data(self, X, reset=reset, skip_check_array=is_frame(X), ensure_all_finite="allow-nan"))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
