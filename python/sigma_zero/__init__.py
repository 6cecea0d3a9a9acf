"""Shows a ReLU classifier as a short rule, or as the AND/OR circuit of linear classifiers that it equals.

    import sigma_zero as sz
    rule = sz.shorten(model, X)
    rule.predict(X)

`shorten` finds a rule to read, `analyze` the exact circuits, and `ask` whether a model can ever do something.
`RuleClassifier` goes from labelled rows to a rule. Every refusal is a `ValueError`.
"""

from typing import TYPE_CHECKING

from . import _core
from ._analysis import Analysis, analyze
from ._asking import Answer, ask
from ._display import EmbeddedPage
from ._model import Model
from ._rule import Agreement, Rule, shorten
from ._statement import Circuit

# `RuleClassifier` is left out, so that `import *` works without scikit-learn.
__all__ = [
    "CHECKER",
    "Agreement",
    "Analysis",
    "Answer",
    "Circuit",
    "EmbeddedPage",
    "Model",
    "Rule",
    "analyze",
    "ask",
    "shorten",
]
__version__: str = _core.VERSION

CHECKER: str = _core.CHECKER
"""A Python program that checks a `Circuit.proof`, with nothing but the standard library."""

if TYPE_CHECKING:
    from ._estimator import RuleClassifier as RuleClassifier
else:

    def __getattr__(name: str) -> type:
        if name != "RuleClassifier":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._estimator import RuleClassifier

        return RuleClassifier
