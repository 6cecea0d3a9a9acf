"""Short rules."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _core
from ._display import EmbeddedPage, picture_html, words_html
from ._model import Loaded
from ._rows import Array, Rows
from ._statement import Statement

Aim: TypeAlias = Literal["both", "plain", "balanced"]


@dataclass(frozen=True)
class Agreement:
    """How often a rule gives its network's class.

    Attributes:
        held_out: The share of the rows that played no part in making the rule.
        balanced: The mean of that share over the classes that the network gives them.
        held_out_rows: The number of those rows.
        fitted: The share of the other rows.
        untested_classes: The number of classes that the network gives, but to no held-out row.
    """

    held_out: float
    balanced: float
    held_out_rows: int
    fitted: float
    untested_classes: int

    def __float__(self) -> float:
        return self.held_out


class Rule(Statement):
    """A short rule that approximates a model. It holds none of its rows, and can be pickled.

    Attributes:
        classes: The model's classes, in the user's own type.
        agreement: How often it gives the model's class.
        accuracy: The share of the held-out rows that get their label, if labels were given.
        summary: Its words, with its scores beside a decision tree's.
    """

    def __init__(self, fields: "_core.RuleFields", classes: Array) -> None:
        super().__init__(fields["statement"], fields["picture"])
        self._file = fields["file"]
        scores = json.loads(self._file)
        self.classes = classes
        self.agreement = Agreement(**scores["agreement"])
        self.accuracy: float | None = scores["accuracy"]
        self.summary = fields["summary"]

    def predict(self, X: Any) -> Array:
        """Each row's class. A frame needs only the columns that the rule reads, in any order.

        Raises:
            ValueError: If a row lacks a number that the model does not fill, or has a category that it refuses.
        """
        return self.classes[self._places(Rows(X))]

    def to_json(self) -> str:
        """The file that `sigma-zero shorten` prints, which the other commands and the page read."""
        return self._file

    def link(self, page: str = _core.LOCAL_PAGE) -> str:
        """The address that opens it in the page at `page`. That holds the rule, and neither the model nor a row."""
        return self._statement.link(page)

    def show(self, page: str = _core.LOCAL_PAGE, *, height: int = 720) -> EmbeddedPage:
        """The page at `page` with this rule open, for a notebook to show."""
        return EmbeddedPage(self.link(page), height)

    def _repr_html_(self) -> str:
        return f"<div>{picture_html(self._picture)}{words_html(self.summary)}</div>"


def shorten(
    model: Any,
    X: Any,
    y: Any = None,
    atoms: int | None = None,
    terms: int | None = None,
    seed: int = 1,
    *,
    aim: Aim = "both",
    without: Sequence[str] = (),
) -> Rule:
    """Finds a short rule that comes close to a model, on rows like those of `X`.

    Args:
        model: A fitted scikit-learn classifier or pipeline, a PyTorch module, an ONNX model, the path of a model's
            file, or a `Model`.
        X: A numpy array, or a pandas or polars frame. A fifth of its rows are kept back to score the rule.
        y: The rows' labels. They give the rule's accuracy, and names to classes that the model only numbers.
        atoms: The most tests in the rule. The default is as few of 12, or two for each class, as cost next to nothing.
        terms: The most columns in one test. The default is 3.
        seed: The same seed gives the same rule, here as on the command line.
        aim: Whether to fit for agreement on most rows, class by class, or both.
        without: Columns that the rule must not read.

    Raises:
        ValueError: If the model is no ReLU network, differs from what was read of it, or does not fit the rows.
    """
    if X is None:
        raise ValueError("a rule needs rows like those that the model is used on: give X")
    loaded = Loaded(model, X, y)
    without = [without] if isinstance(without, str) else list(without)
    return Rule(loaded.core.shorten((atoms, terms), aim, without, seed), loaded.classes)
