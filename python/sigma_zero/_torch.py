"""Lists the steps of a PyTorch module, from a symbolic trace of its `forward`."""

import copy
from typing import Any

import numpy as np
import torch
from torch import fx, nn

from ._listing import Listing, Step, dense, relu, scale
from ._rows import Array, Rows

# Operations go by their names in lower case, without underscores, so one name covers a module and its functions.
RESHAPES = {"flatten", "view", "reshape", "squeeze", "unsqueeze", "contiguous", "float", "double", "clone", "identity"}
ENDINGS = {"sigmoid", "tanh", "softmax", "logsoftmax"}
SIZES = {"size", "getattr", "getitem"}
ARITHMETIC = {"add", "sub", "mul", "div", "truediv"}
ADVICE = "only a chain of fully connected layers with ReLU or LeakyReLU can be read"
# With one row, a batch could not be told from any other axis.
PROBE_ROWS = 2


class Recorder(fx.Interpreter):
    """Runs a graph, and keeps each node's value as it was before any later node changed it in place."""

    def __init__(self, graph: fx.GraphModule, inputs: torch.Tensor) -> None:
        super().__init__(graph)
        self.values: dict[fx.Node, Any] = {}
        self.extra_traceback = False
        with torch.no_grad():
            self.run(inputs)

    def run_node(self, n: fx.Node) -> Any:
        value = super().run_node(n)
        self.values[n] = value.clone() if isinstance(value, torch.Tensor) else value
        return value


class TorchListing(Listing):
    def __init__(self, module: nn.Module, rows: Rows | None) -> None:
        self.module = module
        name = f"this {type(module).__name__}"
        for label, inner in module.named_modules():
            # Even a trial run would change its statistics.
            if inner.training and hasattr(inner, "running_mean"):
                raise ValueError(f"the module {label!r} is in training mode: call model.eval()")
        try:
            # Tracing stores constants on the module that it is given.
            self.graph = fx.symbolic_trace(copy.copy(module))
        except Exception as cause:
            raise ValueError(f"the forward of {name} cannot be traced ({cause}): export it to ONNX") from cause
        weights = self.first_weights()
        self.dtype, self.device = weights.dtype, weights.device
        super().__init__(name, None, weights.shape[-1], rows)
        self.nodes: list[fx.Node] = []
        # The step that ends it without changing its class, and where a single output then turns True.
        self.last_curve, self.cut = "", 0.0
        self.walk(self.recorded(np.zeros((PROBE_ROWS, len(self.names)))))
        self.ending = "ranked" if self.last_curve else "bare"

    def first_weights(self) -> Any:
        for node in self.graph.graph.nodes:
            kind = self.kind_of(node)
            if kind.startswith("conv"):
                raise ValueError(f"the model has {self.title(node)}: {ADVICE}")
            if kind == "linear" and node.op == "call_module":
                return self.graph.get_submodule(node.target).weight
            if kind == "linear" and getattr(node.args[1], "op", "") == "get_attr":
                return fx.Interpreter(self.graph).fetch_attr(node.args[1].target)
        raise ValueError(f"the model has no nn.Linear layer: {ADVICE}")

    def spelling(self, node: fx.Node) -> str:
        if node.op == "call_module":
            return type(self.graph.get_submodule(str(node.target))).__name__.removeprefix("Parametrized")
        return str(getattr(node.target, "__name__", node.target))

    def kind_of(self, node: fx.Node) -> str:
        return self.spelling(node).lower().replace("_", "") if node.op.startswith("call") else ""

    def title(self, node: fx.Node) -> str:
        return f"the step {node.target if node.op == 'call_module' else node.name!r} ({self.spelling(node)})"

    def tensor(self, numbers: Array) -> torch.Tensor:
        return torch.tensor(numbers, dtype=self.dtype, device=self.device)

    def recorded(self, numbers: Array) -> dict[fx.Node, Any]:
        try:
            return Recorder(self.graph, self.tensor(numbers)).values
        except RuntimeError as cause:
            raise ValueError(f"{self.name} does not run on rows of {len(self.names)} numbers: {cause}") from cause

    def walk(self, values: dict[fx.Node, Any]) -> None:
        first, *others = self.graph.graph.nodes
        current, varying = first, {first}
        sizes: set[fx.Node] = set()
        for node in others:
            operands = [operand for operand in node.all_input_nodes if operand in varying]
            if node.op == "output" or not operands:
                continue
            varying.add(node)
            if isinstance(values[node], int | torch.Size) and self.kind_of(node) in SIZES:
                sizes.add(node)
                continue
            if self.kind_of(node) in RESHAPES:
                operands = [operand for operand in operands if operand not in sizes]
            if operands != [current]:
                raise ValueError(f"the model has a branch or a skip connection at {self.title(node)}: {ADVICE}")
            if not isinstance(values[node], torch.Tensor) or values[node].shape[:1] != (PROBE_ROWS,):
                raise ValueError(f"{self.title(node)} does not keep one row for each example: {ADVICE}")
            self.follow(node, current, values)
            current = node
        if others[-1].args[0] is not current:
            raise ValueError(f"{self.name} must return one tensor of scores, and nothing else")
        last = [node for node in self.nodes if self.kind_of(node) not in RESHAPES][-1]
        if self.kind_of(last) == "relu":
            raise ValueError(f"the model ends in {self.title(last)}, which makes its classes tie: return its logits")

    def follow(self, node: fx.Node, before: fx.Node, values: dict[fx.Node, Any]) -> None:
        kind = self.kind_of(node)
        width = values[before][0].numel()
        if self.last_curve and kind in RESHAPES:
            return
        if self.last_curve:
            raise ValueError(f"the model has {self.last_curve} before its last step: {ADVICE}")
        if kind in ENDINGS:
            if kind.endswith("softmax") and (width == 1 or self.setting(node, "dim", 1, None, values) not in (1, -1)):
                raise ValueError(f"{self.title(node)} must be taken over two or more classes, with dim=1")
            self.last_curve, self.cut = self.title(node), 0.5 if kind == "sigmoid" else 0.0
            return
        self.add(self.title(node), self.steps_of(node, before, values))
        self.nodes.append(node)

    def setting(self, node: fx.Node, name: str, place: int, default: Any, values: dict[fx.Node, Any]) -> Any:
        """A module's attribute, or the same as an argument of its function."""
        if node.op == "call_module":
            found = getattr(self.graph.get_submodule(str(node.target)), name)
        else:
            found = node.args[place] if place < len(node.args) else node.kwargs.get(name, default)
        found = values[found] if isinstance(found, fx.Node) else found
        return as_numbers(found) if isinstance(found, torch.Tensor) else found

    def steps_of(self, node: fx.Node, before: fx.Node, values: dict[fx.Node, Any]) -> list[Step]:
        def setting(name: str, place: int, default: Any = None) -> Any:
            found = self.setting(node, name, place, default, values)
            return default if found is None else found

        kind = self.kind_of(node)
        width = values[before][0].numel()
        if kind == "linear" and node.args[0] is before:
            return [dense(setting("weight", 1), setting("bias", 2, 0.0))]
        if values[node].numel() == values[before].numel():
            match kind:
                case _ if kind in RESHAPES:
                    return []
                case "dropout" if setting("training", 2, True) and setting("p", 1, 0.5) > 0:
                    raise ValueError(f"{self.title(node)} is in training mode: call model.eval()")
                case "dropout":
                    return []
                case "relu":
                    return [relu(0.0, width)]
                case "leakyrelu":
                    return [relu(setting("negative_slope", 1, 0.01), width)]
                case "prelu":
                    return [relu(setting("weight", 1), width)]
                case "batchnorm1d" if setting("running_var", 2) is not None:
                    factors = setting("weight", 3, 1.0) / np.sqrt(setting("running_var", 2) + setting("eps", 7))
                    return [scale(factors, setting("bias", 4, 0.0) - factors * setting("running_mean", 1), width)]
                case _ if kind in ARITHMETIC and not node.kwargs and node.args.count(before) == 1:
                    is_first = node.args[0] is before
                    constant = np.ravel(setting("other", int(is_first))).astype(float)
                    if len(constant) in (1, width) and (is_first or not kind.endswith("div")):
                        return [arithmetic(kind, constant, is_first, width)]
        raise ValueError(f"the model has {self.title(node)}: {ADVICE}")

    def trace(self, rows: Rows) -> list[Array | None]:
        values = self.recorded(rows.numbers())
        return [as_numbers(values[node]).reshape(len(rows), -1) for node in self.nodes]

    def predict(self, rows: Rows) -> Array:
        numbers = rows.numbers()
        with torch.no_grad():
            outputs = as_numbers(self.module(self.tensor(numbers))).reshape(len(rows), -1)
        places = outputs[:, 0] >= self.cut if outputs.shape[1] == 1 else outputs.argmax(axis=1)
        return np.where(np.isfinite(numbers).all(axis=1), places, -1)

    def deciding_stage(self) -> str:
        return self.last_curve or "the end of its forward"


def as_numbers(tensor: torch.Tensor) -> Array:
    return tensor.detach().cpu().double().numpy()


def arithmetic(kind: str, constant: Array, is_first: bool, width: int) -> Step:
    """`is_first` says whether the values come before the constant."""
    if kind == "add":
        return scale(1.0, constant, width)
    if kind == "sub":
        return scale(1.0, -constant, width) if is_first else scale(-1.0, constant, width)
    with np.errstate(divide="ignore"):
        return scale(constant if kind == "mul" else 1 / constant, 0.0, width)
