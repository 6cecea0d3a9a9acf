import copy

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn import preprocessing as pre
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

import sigma_zero as sz

pytestmark = pytest.mark.filterwarnings("ignore:Found unknown categories", "ignore:Skipping features")


def network(**options):
    return MLPClassifier((4,), learning_rate_init=0.05, max_iter=60, random_state=0, **options)


def assert_is_read_exactly(model, known, unseen):
    analysis = sz.analyze(model, known, box=(-100, 100))
    wanted = model.predict(unseen)
    assert len(set(wanted)) > 1 and list(analysis.predict(unseen)) == list(wanted)


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(pre.StandardScaler(), network()),
        make_pipeline(pre.StandardScaler(with_mean=False), "passthrough", network(activation="identity")),
        make_pipeline(pre.MinMaxScaler((-1, 3)), PCA(2, whiten=True), network()),
        make_pipeline(pre.RobustScaler(), SelectKBest(k=2), LinearSVC()),
        make_pipeline(make_pipeline(pre.MaxAbsScaler(), TruncatedSVD(2)), RidgeClassifier(class_weight="balanced")),
        make_pipeline(make_union(PCA(1), pre.StandardScaler()), SGDClassifier(random_state=0)),
        make_pipeline(make_column_transformer((PCA(1), slice(1, 3)), remainder="passthrough"), network()),
        GridSearchCV(make_pipeline(pre.StandardScaler(), LogisticRegression()), {"logisticregression__C": [1, 9]}),
        LinearDiscriminantAnalysis(),
    ],
)
@pytest.mark.parametrize("cuts", [[0], [-1, 1]])
def test_linear_steps_are_read_exactly(model, cuts):
    signal = np.random.default_rng(1).normal(size=(400, 3))
    X, y = signal * [1, 5, 2] + [3, -8, 0], np.digitize(signal[:, 0] + signal[:, 1], cuts)
    assert_is_read_exactly(model.fit(X[:200], y[:200]), X[:200], X[200:])


@pytest.mark.parametrize(
    ("encoder", "takes_unknown"),
    [
        (pre.OneHotEncoder(), False),
        (pre.OneHotEncoder(drop="first", handle_unknown="ignore"), True),
        (pre.OneHotEncoder(drop="if_binary", max_categories=3, handle_unknown="infrequent_if_exist"), True),
        (pre.OrdinalEncoder(encoded_missing_value=-2, handle_unknown="use_encoded_value", unknown_value=9), True),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), pre.OrdinalEncoder(max_categories=3)), False),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), pre.OneHotEncoder(sparse_output=False)), False),
    ],
)
def test_encoders_and_imputers_are_read_exactly(encoder, takes_unknown):
    random = np.random.default_rng(2)
    X = pd.DataFrame(
        {
            "size": random.normal(size=600),
            "town": random.choice(["Aix", "null", "Zoë", " 1", "1"], 600, p=[0.2, 0.3, 0.3, 0.1, 0.1]),
            "floor": random.choice([1, 20], 600),
            "empty": np.nan,
        }
    )
    y = X["size"] + (X["town"] == "Zoë") - (X["town"] == " 1") > X["floor"] / 20
    X.loc[::7, "size"], X.loc[::11, "town"] = np.nan, np.nan
    numbers = make_pipeline(pre.StandardScaler(), SimpleImputer(strategy="median"))
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include=float)), (encoder, slice("town", "floor"))
    )
    with np.errstate(invalid="ignore"):
        model = make_pipeline(columns, LogisticRegression()).fit(X[:300], y[:300])
    # Rows that the check never saw, with values that it never saw.
    unseen = X[300:].replace({"town": {"Aix": "Bath"}}) if takes_unknown else X[300:]
    assert_is_read_exactly(model, X[:20], unseen)
    assert model.predict(pd.DataFrame([sz.ask(model, (-3, 3), True).row]))[0]


def test_a_pipeline_is_read_from_polars(points):
    X = pl.DataFrame({"a": points[:, 0], "side": np.where(points[:, 1] > 0, "up", "down")})
    columns = make_column_transformer((pre.OneHotEncoder(), ["side"]), remainder="passthrough")
    model = make_pipeline(columns, network()).fit(X, points.sum(axis=1) > 0)
    assert_is_read_exactly(model, X[:100], X[100:])


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (network(activation="tanh"), "MLPClassifier uses tanh"),
        (make_pipeline(pre.PolynomialFeatures(), network()), "'polynomialfeatures'"),
        (make_pipeline(make_column_transformer((pre.FunctionTransformer(abs), [0])), network()), "__functiontrans"),
        (make_pipeline(pre.MinMaxScaler(clip=True), network()), "'minmaxscaler'.* clips"),
        (make_pipeline(SimpleImputer(missing_values=-1), network()), "takes -1 to mean missing"),
        (
            make_pipeline(pre.StandardScaler(), pre.OneHotEncoder(), network()),
            "'onehotencoder'.* not one of its inputs",
        ),
        (DecisionTreeClassifier(), "DecisionTreeClassifier is neither"),
        (MLPRegressor(max_iter=5), "MLPRegressor is neither"),
    ],
)
def test_a_step_that_cannot_be_read_is_named(points, model, cause):
    with pytest.raises(ValueError, match="not fitted"):
        sz.shorten(model, points)
    with pytest.raises(ValueError, match=cause):
        sz.shorten(model.fit(points, points[:, 0] > 0), points)


class CappedScaler(pre.StandardScaler):
    def transform(self, X):
        return np.minimum(super().transform(X), 1.5)


class CautiousNetwork(MLPClassifier):
    def predict(self, X):
        return self.predict_proba(X)[:, 1] > 0.9


def test_a_model_that_differs_from_its_reading_is_refused(points, disc):
    # The cap changes no class of these rows, but would of others.
    capped = make_pipeline(CappedScaler(), LogisticRegression()).fit(points, points[:, 0] > 0)
    with pytest.raises(ValueError, match=r"differs .* 'cappedscaler' \(CappedScaler\): on row \d+ it gives 1.5,"):
        sz.shorten(capped, points)
    cautious = copy.copy(disc)
    cautious.__class__ = CautiousNetwork
    with pytest.raises(ValueError, match="differs .* CautiousNetwork: it gives another class"):
        sz.analyze(cautious, points)
    with pytest.raises(ValueError, match="differs .* drawn row"):
        sz.ask(cautious, (-2, 2), True)


def test_a_tie_goes_where_the_model_sends_it():
    rows = [[-1.0], [1.0]]
    model = network().fit(rows, ["no", "yes"])
    # Its score is 0 for every negative input.
    for part, value in zip(model.coefs_ + model.intercepts_, [1, 1, 0, 0], strict=True):
        part[:] = value
    assert list(sz.analyze(model, rows).predict(rows)) == list(model.predict(rows)) == ["no", "yes"]
    assert sz.ask(model, (-2, -1), "yes").possible is False
