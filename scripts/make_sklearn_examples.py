"""Writes the scikit-learn examples of tests/imports and tests/notebook.

usage: make_sklearn_examples.py
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from skl2onnx import to_onnx
from sklearn import linear_model as linear
from sklearn import preprocessing as steps
from sklearn.compose import make_column_transformer as columns
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline as chain
from sklearn.svm import LinearSVC

ROOT = Path(__file__).resolve().parent.parent
ROWS = 60


def write_customers(folder: Path) -> None:
    """A model that learns who buys a product: customers under 55 who earn over 45 thousand."""
    random = np.random.default_rng(1)
    X = pd.DataFrame({"age": random.integers(18, 80, 200), "income (k)": random.uniform(10, 120, 200).round(1)})
    y = np.where((X["age"] < 55) & (X["income (k)"] > 45), "buys", "leaves")
    model = chain(steps.StandardScaler(), MLPClassifier((8,), max_iter=3000, random_state=1)).fit(X, y)
    folder.mkdir(exist_ok=True)
    (folder / "model.onnx").write_bytes(to_onnx(model, X[:1].astype("float32")).SerializeToString())
    X.assign(outcome=y).to_csv(folder / "customers.csv", index=False)


def main() -> None:
    write_customers(ROOT / "tests/notebook")

    random = np.random.default_rng(1)
    numbers = {name: random.normal(5, 2, ROWS).round(2).astype("float32") for name in ("petal length", "Größe")}
    words = {"rooms": random.integers(1, 4, ROWS), "island": random.choice(["Biscoe", "Dream", "Nomans"], ROWS)}
    frame = pd.DataFrame(numbers | words)
    score = frame["petal length"] - frame["Größe"] + frame["rooms"] % 2 - 2 * (frame["island"] == "Dream")
    two, three = np.where(score > 0, "yes", "no"), np.digitize(score, [-1, 1])
    measured = frame[list(numbers)]

    whiten = PCA(whiten=True)
    network = MLPClassifier((5,), max_iter=4000, random_state=1)
    encoded = columns(
        (chain(SimpleImputer(), steps.StandardScaler()), list(numbers)),
        (chain(SimpleImputer(strategy="most_frequent", missing_values=""), steps.OneHotEncoder()), ["island"]),
        (steps.OneHotEncoder(drop="first"), ["rooms"]),
    )
    ordinal = columns((steps.OrdinalEncoder(), ["island"]), (steps.MinMaxScaler(), list(numbers)))
    examples = {
        "frame": (chain(steps.StandardScaler(), network), measured, two),
        "encoders": (chain(encoded, network), frame, three),
        "ordinal": (chain(ordinal, linear.RidgeClassifier()), frame.drop(columns="rooms"), two),
        "whitened": (chain(whiten, linear.LogisticRegression()), measured.to_numpy(), three),
        "doubles": (chain(SimpleImputer(), linear.LogisticRegression()), measured.to_numpy("float64"), two),
        "svc": (LinearSVC(), measured.to_numpy(), two),
        "sgd": (linear.SGDClassifier(loss="log_loss", random_state=1), measured.to_numpy(), two),
    }
    folder = ROOT / "tests/imports/pipelines"
    folder.mkdir(exist_ok=True)
    frame.to_csv(folder / "rows.csv", index=False)
    classes = {}
    for name, (model, rows, labels) in examples.items():
        classes[name] = " ".join(map(str, model.fit(rows, labels).predict(rows)))
        (folder / f"{name}.onnx").write_bytes(to_onnx(model, rows[:1]).SerializeToString())
    (folder / "classes.json").write_text(json.dumps(classes, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
