import json
import pickle
import sqlite3
from html.parser import HTMLParser

import numpy as np
import onnx
import pandas as pd
import polars as pl
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import sigma_zero as sz


def without_source(file):
    return {field: value for field, value in file.items() if field != "source"}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("model", "table", "label"),
    [
        ("notebook/model.onnx", "notebook/customers.csv", "outcome"),
        ("imports/models/sklearn_iris_3class.onnx", "imports/tables/iris.csv", "species"),
    ],
)
def test_a_seed_gives_the_rule_of_the_command_line(root, command, model, table, label):
    model, table = root / "tests" / model, root / "tests" / table
    X = pd.read_csv(table)
    y = X.pop(label)
    files = []
    for seed, source in [(1, model), (7, onnx.load(model))]:
        rule = sz.shorten(source, X, y, seed=seed)
        files.append(without_source(json.loads(rule.to_json())))
        assert files[-1] == without_source(command("shorten", model, "--data", table, "--seed", seed))
        assert np.mean(rule.predict(X) == y) > 0.9
    assert files[0] != files[1]


def assert_every_route_agrees(rule, X, command, tmp_path):
    given = rule.predict(X)
    database = sqlite3.connect(":memory:")
    X.to_sql("t", database)
    assert [row[0] for row in database.execute(f"SELECT\n{rule.to_sql('sqlite')}\nFROM t")] == list(given)
    database.close()
    exported = {}
    exec(rule.to_python(), exported)
    assert [exported["rule"](row) for row in X.to_dict("records")] == list(given)
    (tmp_path / "rule.json").write_text(rule.to_json())
    X.to_csv(tmp_path / "rows.csv", index=False)
    assert command("eval", tmp_path / "rule.json", "--data", tmp_path / "rows.csv")["classes"] == list(given)
    assert list(pickle.loads(pickle.dumps(rule)).predict(X)) == list(given)


def test_a_rule_gives_one_class_by_every_route(rule, pipeline, customers, command, tmp_path):
    X, _ = customers
    assert np.mean(rule.predict(X) == pipeline.predict(X)) > 0.95
    assert min(rule.agreement.held_out, rule.accuracy) > 0.9 and rule.agreement.held_out_rows == 120
    assert "plan is" in str(rule) and rule.claim in str(rule) and rule.claim in rule.summary
    assert_every_route_agrees(rule, X, command, tmp_path)


def test_long_whole_numbers_stay_apart_as_categories_and_are_still_amounts(command, tmp_path):
    random = np.random.default_rng(0)
    X = pd.DataFrame({"shop": 2**60 + random.integers(0, 3, 600), "time": 2**60 + random.integers(0, 10**16, 600)})
    y = np.where((X.shop == 2**60 + 1) | (X.time > 2**60 + 8 * 10**15), "shut", "open")
    columns = make_column_transformer((OneHotEncoder(), ["shop"]), (StandardScaler(), ["time"]))
    model = make_pipeline(columns, MLPClassifier((8,), solver="lbfgs", tol=0.001, random_state=0)).fit(X, y)
    for rule in sz.shorten(model, X, y), sz.RuleClassifier().fit(X.astype({"shop": "category"}), y).rule_:
        assert np.mean(rule.predict(X) == y) > 0.95
        assert_every_route_agrees(rule, X, command, tmp_path)

    rule = sz.shorten(
        make_pipeline(OneHotEncoder(handle_unknown="ignore"), LogisticRegression()).fit(
            X[["shop"]], X.shop == 2**60 + 1
        ),
        X[["shop"]],
    )
    shops = [2**60, 2**60 + 1, 2**60 + 2, None]
    for frame in (
        pd.DataFrame({"shop": pd.array(shops, dtype="Int64")}),
        pd.DataFrame({"shop": pd.array(shops, dtype="Int64")}).astype("category"),
        pl.DataFrame({"shop": shops}),
        [[np.nan if shop is None else shop] for shop in shops],
    ):
        assert rule.predict(frame)[:3].tolist() == [False, True, False]


def test_every_kind_of_data_is_read_alike(rule, customers):
    X, _ = customers
    in_polars = pl.DataFrame({name: [None if pd.isna(cell) else cell for cell in X[name]] for name in X})
    for data in [
        X[["plan", "is_new", "fee", "age"]],
        X.convert_dtypes(),
        X.astype({"plan": "category", "fee": "float32"}),
        X.astype(object).set_index(X.index[::-1]),
        X.to_numpy(),
        X.to_numpy().tolist(),
        in_polars,
        in_polars.cast({"plan": pl.Categorical}),
    ]:
        assert list(rule.predict(data)) == list(rule.predict(X))
    assert len(rule.predict(X[:0])) == 0


@pytest.mark.parametrize("classes", [[False, True], [-1, 7], [0.0, 1.0], ["NA", "None"], ["1", "01"]])
def test_classes_come_back_in_their_own_type(points, classes):
    y = np.array(classes)[(points[:, 0] > 0.5).astype(int)]
    rule = sz.shorten(LogisticRegression().fit(points, y), points, y)
    given = rule.predict(points)
    assert given.dtype == y.dtype and np.mean(given == y) > 0.95 and rule.accuracy > 0.95


def test_options_bound_the_rule(pipeline, customers):
    rule = sz.shorten(pipeline, customers[0], atoms=2, terms=1, without=["plan"])
    assert 1 <= rule.atoms <= 2 and "plan" not in str(rule) and rule.accuracy is None


def test_rows_without_an_answer_are_named(root):
    X = pd.read_csv(root / "tests/notebook/customers.csv").drop(columns="outcome")
    X.loc[3, "age"] = np.nan
    with pytest.warns(UserWarning) as notes:
        rule = sz.shorten(root / "tests/notebook/model.onnx", X)
    assert any('no answer for 1 row. In row 3, "age" is missing' in str(note.message) for note in notes)
    with pytest.raises(ValueError, match='row 3 has no class, as "age" is missing'):
        rule.predict(X)


def test_bad_data_is_refused_with_its_cause(rule, customers):
    X, _ = customers
    for data, cause in [
        (X.drop(columns="plan"), 'no column for the model\'s "plan"'),
        (X.assign(plan="silver"), '"silver", which the model does not know'),
        (X.assign(fee=np.inf), "not a number"),
        (X.rename(columns={"note": "age"}), 'two columns are called "age"'),
        (np.zeros((3, 2)), "reads 5 columns in order, and the data has 2"),
        (np.zeros(5), r"shape \(5,\)"),
        (np.zeros((3, 0)), "no columns"),
        ("rows.csv", "has the type str"),
        (pl.LazyFrame({"age": [1]}), "collect"),
    ]:
        with pytest.raises(ValueError, match=cause):
            rule.predict(data)
    with pytest.raises(ValueError, match="one of standard, sqlite, postgres, mysql, duckdb"):
        rule.to_sql("oracle")


def test_bad_arguments_are_refused_with_their_cause(disc, points):
    for arguments, cause in [
        ({"atoms": 0}, "1 to 64 atoms"),
        ({"seed": -1}, "seed cannot be negative"),
        ({"aim": "best"}, "aim must be one of"),
        ({"without": ["x9"]}, 'no column "x9"'),
        ({"y": [True]}, "1 label for 300 rows"),
        ({"X": points[:5]}, "needs at least 10"),
        ({"X": points[:0]}, "no rows"),
        ({"X": points[:, :1]}, "takes 2 columns"),
        ({"X": None}, "give X"),
        ({"model": {}}, "this dict is no model"),
        ({"model": "nowhere.onnx"}, "nowhere.onnx"),
        ({"model": b"\x08\x01\x3a\x7f"}, "ONNX"),
        ({"model": sz.Model(disc, classes=["one"])}, "has 2 classes"),
    ]:
        with pytest.raises(ValueError, match=cause):
            sz.shorten(**{"model": disc, "X": points} | arguments)


def tags_in(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_names_stay_text_in_a_notebook(points):
    markup = '"><img src=x></svg></pre>'
    X = pd.DataFrame(points, columns=[markup, "b"])
    model = LogisticRegression().fit(X, np.where(points[:, 0] > 0, markup, "no"))
    rule = sz.shorten(model, X)
    for shown in [rule, sz.analyze(model, X), sz.ask(model, (-1, 1), markup, where=True)]:
        tags = {tag for tag, _ in tags_in(shown._repr_html_())}
        assert "svg" in tags and "img" not in tags and "&lt;img" in shown._repr_html_()

    page = f"https://example.org/{markup}"
    [(tag, attributes)] = tags_in(rule.show(page)._repr_html_())
    assert (tag, attributes["src"]) == ("iframe", rule.link(page))
    assert rule.link(page + "#lab").startswith(page + "#files.rule.")
    with pytest.raises(ValueError, match="must start with http"):
        rule.show("example.org")
