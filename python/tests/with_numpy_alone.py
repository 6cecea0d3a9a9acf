"""Uses the package where numpy is all that is installed beside it."""

import importlib.util
from pathlib import Path

import numpy as np

import sigma_zero as sz

assert not any(importlib.util.find_spec(name) for name in ("sklearn", "pandas", "torch", "onnx"))
diamond = Path(__file__).parents[2] / "tests/cases/diamond.json"
points = np.random.default_rng(1).uniform(-1, 1, (60, 2))
inside = np.abs(points).sum(axis=1) <= 1

assert (sz.analyze(diamond, points).predict(points) == inside).all()
assert sz.ask(diamond, box=(0.6, 2), wins=1).possible is False
assert np.mean(sz.shorten(diamond, points, atoms=4).predict(points) == inside) > 0.8
try:
    sz.RuleClassifier()
except ImportError as refusal:
    assert "scikit-learn" in str(refusal)
else:
    raise AssertionError("RuleClassifier was made without scikit-learn")
