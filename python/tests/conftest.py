import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import sigma_zero as sz


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def command():
    """Runs the command line, and gives what it prints."""

    def run(*arguments):
        done = subprocess.run([os.environ["SIGMA_ZERO_COMMAND"], *map(str, arguments)], capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode().strip() if arguments[0] == "link" else json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def customers():
    """Rows with gaps in `fee` and `plan`, and a category that a file's reader would take for a gap."""
    random = np.random.default_rng(1)
    X = pd.DataFrame(
        {
            "age": random.integers(18, 80, 600),
            "fee": random.uniform(20, 120, 600).round(2),
            "plan": random.choice(["basic", "gold", "NA"], 600, p=[0.5, 0.3, 0.2]),
            "is_new": random.random(600) < 0.3,
            "note": [f"row {row}" for row in range(600)],
        }
    )
    y = np.where((X["plan"] == "NA") & (X["age"] < 60) | (X["fee"] > 95), "leaves", "stays")
    X.loc[::17, "fee"] = np.nan
    X.loc[::23, "plan"] = np.nan
    return X, y


@pytest.fixture(scope="session")
def pipeline(customers):
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["age", "fee"]),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder()), ["plan"]),
        ("passthrough", ["is_new"]),
    )
    network = MLPClassifier((6,), learning_rate_init=0.03, max_iter=150, random_state=0)
    return make_pipeline(columns, network).fit(*customers)


@pytest.fixture(scope="session")
def rule(pipeline, customers):
    return sz.shorten(pipeline, *customers)


@pytest.fixture(scope="session")
def points():
    return np.random.default_rng(1).uniform(-2, 2, (300, 2))


@pytest.fixture(scope="session")
def disc(points):
    """A network that is True near the middle of the points."""
    network = MLPClassifier((8,), learning_rate_init=0.03, max_iter=300, random_state=0)
    return network.fit(points, (points**2).sum(axis=1) < 2)
