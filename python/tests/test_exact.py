import _thread
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
from sklearn.neural_network import MLPClassifier

import sigma_zero as sz


def test_circuits_are_counted_as_by_the_command_and_proven_for_the_checker(root, command, tmp_path):
    model = root / "tests/notebook/model.onnx"
    analysis = sz.analyze(model, box=[(18, 80), (10, 120)])
    report = command("analyze", model, "--box", "18..80,10..120")
    counts = {name: report[name] for name in ("regions", "boundary_states")}
    assert analysis.counts["leaves"] == counts | {"atoms": len(report["circuits"]["minimal"]["atoms"])}
    assert all(circuit.is_verified and circuit.proof is None for circuit in analysis.circuits.values())

    (tmp_path / "check.py").write_text(sz.CHECKER, encoding="utf-8")
    for circuit in analysis.prove().circuits.values():
        assert circuit.is_proven and "proven in this box" in circuit.claim
        (tmp_path / "proof.json").write_text(circuit.proof, encoding="utf-8")
        assert subprocess.run([sys.executable, "check.py", "proof.json"], cwd=tmp_path).returncode == 0


def test_a_circuit_names_its_scope(disc, points):
    everywhere, boxed = sz.analyze(disc), sz.analyze(disc, points)
    assert "every possible input" in str(everywhere) and "In this box" in str(boxed)
    assert (everywhere.predict(points * 50) == disc.predict(points * 50)).all()
    assert (boxed.circuits[False].predict(points) != disc.predict(points)).all()
    with pytest.warns(UserWarning, match="in a box only, and that leaves out 1 row"):
        boxed.predict([[0, 0], [0, 9]])


def test_a_link_opens_the_lab_or_the_model(root, command, pipeline, customers):
    model = root / "tests/notebook/model.onnx"
    assert sz.analyze(model, box=(10, 90)).link() == command("link", model, "--box", "10..90")
    page = sz.analyze(pipeline, customers[0]).show("https://example.org/")
    assert page.address.startswith("https://example.org/#files.study.")


def test_a_question_is_put_by_name(pipeline, customers):
    X, _ = customers
    assert sz.ask(pipeline, {"plan": ["basic", "gold"], "fee": (20, 60)}, "leaves", X=X).possible is False
    assert sz.ask(pipeline, {"fee": 50, "age": 30}, "leaves", X=X[X["plan"] == "gold"]).row["plan"] == "NA"
    answer = sz.ask(pipeline, {"plan": "NA", "fee": 50, "age": (18, 80), "is_new": False}, "leaves", where=True)
    assert answer.row["plan"] == "NA" and pipeline.predict(pd.DataFrame([answer.row]))[0] == "leaves"
    line = pd.DataFrame(answer.row | {"age": np.linspace(18, 80, 1000)})
    leaves = pipeline.predict(line) == "leaves"
    assert 0.1 < answer.share < 0.9 and answer.share == pytest.approx(leaves.mean(), abs=0.005)
    assert answer.circuit.is_verified and (answer.circuit.predict(line) == leaves).all()
    with pytest.raises(ValueError, match="test its `possible`"):
        bool(answer)


def test_a_file_is_asked_as_by_the_command(root, command):
    model, spec = root / "assets/acas/1_2.onnx", root / "tests/acas/property_2.vnnlib"
    answer = sz.ask(model, spec=spec)
    assert answer.possible and answer.witness == command("ask", model, "--spec", spec)["witness"]


def test_a_bad_question_is_refused_with_its_cause(pipeline, disc):
    numbers = {"age": 30, "fee": 50, "is_new": 0}
    for model, arguments, cause in [
        (disc, {"box": (0, 1)}, "give either wins"),
        (disc, {"wins": True, "spec": "a.vnnlib"}, "or else spec alone"),
        (disc, {"spec": "nowhere.vnnlib"}, "nowhere.vnnlib"),
        (disc, {"wins": True}, 'no range for "x0", "x1"'),
        (disc, {"wins": "maybe", "box": (0, 1)}, r"its classes are \[False, True\]"),
        (disc, {"wins": True, "against": True, "box": (0, 1)}, "two different classes"),
        (disc, {"wins": True, "box": (1, 0)}, "the lower first"),
        (disc, {"wins": True, "box": (0, np.nan)}, "two finite numbers"),
        (disc, {"wins": True, "box": [(0, 1)] * 3}, "2 columns, and the box 3 sides"),
        (pipeline, {"wins": "stays", "box": {"agee": 1}}, "a side for 'agee'"),
        (pipeline, {"wins": "stays", "box": {"age": "old"}}, "'age' holds numbers"),
        (pipeline, {"wins": "stays", "box": numbers | {"plan": "silver"}}, 'no value "silver"'),
    ]:
        with pytest.raises(ValueError, match=cause):
            sz.ask(model, **arguments)
    with pytest.raises(ValueError, match='holds "x1" still'):
        sz.analyze(disc, box=[(0, 1), 1])


def test_a_network_out_of_reach_is_refused():
    X = np.random.default_rng(1).normal(size=(100, 12))
    with pytest.raises(ValueError, match="rank above 6"):
        sz.analyze(MLPClassifier((30,), max_iter=20, random_state=0).fit(X, X[:, 0] > 0), X)


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(root):
    # The timer can only fire while the call does not hold the GIL.
    timer = threading.Timer(0.5, _thread.interrupt_main)
    start = time.monotonic()
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        sz.analyze(root / "assets/acas/1_2.onnx", box=(-0.5, 0.5))
    assert time.monotonic() - start < 5

    def is_working():
        before = time.process_time()
        time.sleep(0.2)
        return time.process_time() - before > 0.02

    assert not all(is_working() for _ in range(50))
