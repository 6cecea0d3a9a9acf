import json

import numpy as np
import pandas as pd
import pytest
import torch
from torch import nn
from torch.nn import functional as F

import sigma_zero as sz


class Net(nn.Module):
    """Two layers, which `body` joins."""

    def __init__(self, body, outputs=3):
        super().__init__()
        torch.manual_seed(3)
        self.first, self.last, self.body = nn.Linear(2, 6), nn.Linear(6, outputs, bias=False), body
        self.register_buffer("mean", torch.tensor([0.5, -0.25]))

    def forward(self, x):
        return self.body(self, x)


def plain(net, x):
    return net.last(F.relu(net.first(x)))


def sequential():
    torch.manual_seed(1)
    layers = [nn.Flatten(), nn.Linear(2, 5), nn.BatchNorm1d(5), nn.LeakyReLU(0.2), nn.Dropout(), nn.Linear(5, 3)]
    model = nn.Sequential(*layers, nn.PReLU(3), nn.Linear(3, 2, bias=False), nn.LogSoftmax(dim=1))
    optimizer, X = torch.optim.Adam(model.parameters(), 0.05), torch.randn(50, 2)
    for _ in range(20):
        optimizer.zero_grad()
        F.nll_loss(model(X), (X[:, 0] > 0).long()).backward()
        optimizer.step()
    return model.eval()


@pytest.mark.parametrize(
    ("model", "cut"),
    [
        (sequential(), None),
        (Net(plain).double(), None),
        (Net(lambda net, x: plain(net, (x.view(x.size(0), -1) - net.mean) / 0.5).softmax(-1)), None),
        (Net(lambda net, x: net.last(net.first(1 - 2 * x.reshape(x.shape[0], 2)).relu_())), None),
        (Net(lambda net, x: torch.sigmoid(plain(net, x) * 9 + torch.tensor(0.2)).squeeze(1), outputs=1), 0.5),
        (Net(lambda net, x: F.linear(x, net.first.weight)), None),
    ],
)
def test_a_module_is_read_exactly(points, model, cut):
    attributes = set(vars(model))
    with torch.no_grad():
        outputs = model(torch.tensor(points, dtype=next(model.parameters()).dtype))
    wanted = (outputs.argmax(1) if cut is None else outputs >= cut).numpy()
    assert len(set(wanted)) > 1 and (sz.analyze(model, box=(-2, 2)).predict(points) == wanted).all()
    assert set(vars(model)) == attributes


def test_a_module_gives_the_rule_of_its_file(points, command, tmp_path):
    model = Net(plain)
    layers = [
        {"weights": model.first.weight.tolist(), "bias": model.first.bias.tolist()},
        {"weights": model.last.weight.tolist(), "bias": [0, 0, 0]},
    ]
    (tmp_path / "net.json").write_text(json.dumps({"layers": layers}))
    X = pd.DataFrame(points.round(2), columns=["width", "height"]).astype("float32")
    X.to_csv(tmp_path / "rows.csv", index=False)
    printed = command("shorten", tmp_path / "net.json", "--data", tmp_path / "rows.csv", "--seed", 5)
    rule = json.loads(sz.shorten(model, X, seed=5).to_json())
    assert rule["cases"] and rule | {"source": "net.json"} == printed


def test_numbered_classes_get_names_from_the_labels_or_the_user(points):
    model = nn.Linear(2, 1)
    model.load_state_dict({"weight": torch.tensor([[1.0, 0.0]]), "bias": torch.zeros(1)})
    X, y = torch.tensor(points), np.where(points[:, 0] > 0, "east", "west")
    with pytest.warns(UserWarning, match='0 is "west", 1 is "east"'):
        assert np.mean(sz.shorten(model, X, y).predict(X) == y) > 0.98
    assert list(sz.analyze(sz.Model(model, classes=["west", "east"])).predict(X)) == list(y)
    assert list(sz.analyze(sz.Model(model, threshold=1)).predict([[0.9, 0], [1, 0]])) == ["under 1", "at least 1"]
    with pytest.raises(ValueError, match="seems to predict the amount"):
        sz.shorten(model, X, points[:, 0])


def hooked(pick):
    model = Net(plain)
    pick(model).register_forward_hook(lambda module, inputs, outputs: -outputs)
    return model


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (nn.Sequential(nn.Linear(2, 3), nn.Tanh(), nn.Linear(3, 2)), r"'1' \(Tanh\) before its last step"),
        (nn.Sequential(nn.Linear(2, 3), nn.GELU(), nn.Linear(3, 2)), r"'1' \(GELU\)"),
        (nn.Sequential(nn.Linear(2, 3), nn.Dropout(), nn.Linear(3, 2)), "training mode"),
        (nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3)), "training mode"),
        (nn.Sequential(nn.Linear(2, 3), nn.ReLU()), "return its logits"),
        (nn.Sequential(nn.Linear(2, 3), nn.Softmax(dim=0)), "with dim=1"),
        (nn.Sequential(nn.Conv1d(1, 1, 1), nn.Linear(2, 2)), "Conv1d"),
        (nn.Linear(3, 2), "takes 3 columns"),
        (Net(lambda net, x: plain(net, x) + x, outputs=2), "skip connection at the step 'add'"),
        (Net(lambda net, x: plain(net, x / x.size(0))), "'truediv'"),
        (Net(lambda net, x: plain(net, x * x)), "'mul'"),
        (Net(lambda net, x: plain(net, x) if x.sum() > 0 else x), "cannot be traced"),
        (Net(lambda net, x: (plain(net, x), x)), "one tensor of scores"),
        (hooked(lambda model: model.first), r"differs .* at the step 'first' \(Linear\)"),
        (hooked(lambda model: model), "differs .* at the end of its forward"),
    ],
)
def test_a_step_that_cannot_be_read_is_named(points, model, cause):
    with pytest.raises(ValueError, match=cause):
        sz.shorten(model, points)
