import json

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neural_network import MLPClassifier
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

import sigma_zero as sz


@pytest.mark.filterwarnings("default")
def test_it_passes_the_checks_of_scikit_learn():
    results = check_estimator(sz.RuleClassifier(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40
    check_dataframe_column_names_consistency("RuleClassifier", sz.RuleClassifier())


def test_it_takes_a_frame_as_it_is(customers):
    X, y = customers[0].drop(columns="note"), customers[1]
    assert cross_val_score(sz.RuleClassifier(), X, y, cv=3).min() > 0.88
    assert '"plan=NA"' in sz.RuleClassifier().fit(X, y).rule_.to_json()


def test_it_gives_the_rule_of_the_command_line(root, command, tmp_path):
    table = root / "tests/notebook/customers.csv"
    (tmp_path / "network.json").write_text(json.dumps(command("train", "--data", table, "--seed", 4)))
    X = pd.read_csv(table)
    y = X.pop("outcome")
    rule = json.loads(sz.RuleClassifier(random_state=4).fit(X, y).rule_.to_json())
    printed = command("shorten", tmp_path / "network.json", "--data", table, "--seed", 4)
    assert rule["cases"] and all(rule[field] == printed[field] for field in ("cases", "otherwise", "agreement"))


def test_its_classes_need_not_be_in_the_order_of_the_network(points):
    y = np.where(points[:, 0] > 0, "pass", "reject")
    model = sz.RuleClassifier().fit(points, y)
    assert list(model.classes_) == ["pass", "reject"] and model.score(points, y) > 0.97


def test_labels_that_would_share_a_float_stay_apart(points):
    y = 2**60 + np.digitize(points[:, 0], np.quantile(points[:, 0], [0.3, 0.7]))
    model = sz.RuleClassifier().fit(points, y)
    assert set(model.predict(points).tolist()) == {2**60, 2**60 + 1, 2**60 + 2} and model.score(points, y) > 0.9
    assert sz.RuleClassifier().fit(points, pd.Series(y, dtype="Int64")).classes_.tolist() == model.classes_.tolist()
    network = MLPClassifier((8,), solver="lbfgs", tol=0.01, random_state=0).fit(points, y)
    for labels in y, pd.array([None, *y[1:].tolist()], dtype="Int64"):
        rule = sz.shorten(network, points, labels)
        assert np.mean(rule.predict(points) == y) > 0.9 and rule.accuracy > 0.9
    hashes = [5, 2**63 + 1, 2**63 + 2]
    assert set(sz.shorten(sz.Model(network, classes=hashes), points).predict(points).tolist()) == set(hashes)


def test_bad_data_and_settings_are_refused_with_their_cause(customers):
    X, y = customers
    for settings, data, cause in [
        ({}, X, '"note" cannot be a feature'),
        ({}, X[["age"]].assign(fee=np.inf), '"fee" is "inf"'),
        ({"hidden_layer_sizes": (4, 0)}, X[["age"]], "1 to 1,024 neurons"),
        ({"steps": 0}, X[["age"]], "at least one step"),
    ]:
        with pytest.raises(ValueError, match=cause):
            sz.RuleClassifier(**settings).fit(data, y)
