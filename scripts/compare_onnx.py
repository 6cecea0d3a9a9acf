"""Reads seeded random ONNX graphs with `convert`, and compares each network with onnxruntime.

usage: compare_onnx.py COMMAND [GRAPHS]
"""

import json
import math
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Array = NDArray[Any]
T = TypeVar("T")
POINTS = 24


class Graph:
    """A graph that grows at its end. `shape` is that of one example, and axis 0 is the batch."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self.nodes: list[NodeProto] = []
        self.stored: list[TensorProto] = []
        self.opset = self.pick(11, 13, 18)
        self.shape = [self.pick(1, 2, 3) for _ in range(self.pick(0, 0, 1, 2))] + [self.pick(2, 3, 4)]
        self.end = "x"

    def pick(self, *options: T) -> T:
        return options[self.random.integers(len(options))]

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"t{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def then(self, operator: str, *inputs: str, **attributes: Any) -> None:
        self.end = self.node(operator, self.end, *inputs, **attributes)

    def constant(self, values: Any, kind: type = np.float32) -> str:
        """Stored, in a node, or transposed as the graph runs."""
        array: Array = np.asarray(values, kind)
        form = self.pick("stored", "stored", "node", "transposed")
        if form == "node":
            return self.node("Constant", value=numpy_helper.from_array(array))
        is_turned = form == "transposed" and array.ndim == 2
        self.stored.append(numpy_helper.from_array(array.T if is_turned else array, f"c{len(self.stored)}"))
        return self.node("Transpose", self.stored[-1].name) if is_turned else self.stored[-1].name

    def whole(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def weights(self, *shape: int) -> str:
        return self.constant(self.random.normal(size=shape))

    def positive(self, *shape: int) -> str:
        return self.constant(self.random.uniform(0.5, 2, shape))

    def spreadable(self) -> list[int]:
        return [self.pick(size, 1) for size in self.shape[self.random.integers(len(self.shape) + 1) :]]

    def axis(self) -> tuple[int, int]:
        """A place in `shape`, and the number by which a node names it."""
        place = int(self.random.integers(len(self.shape)))
        return place, self.pick(place + 1, place - len(self.shape))

    def with_axes(self, operator: str, axis: int, since: int, **attributes: Any) -> None:
        if self.opset >= since:
            self.then(operator, self.whole(axis), **attributes)
        else:
            self.then(operator, axes=[axis], **attributes)

    def arithmetic(self) -> None:
        operator = self.pick("Add", "Sub", "Mul", "Div")
        operands = [self.end, self.positive(*self.spreadable())]
        self.end = self.node(operator, *(operands if operator == "Div" else self.pick(operands, operands[::-1])))

    def normalise(self) -> None:
        size = self.shape[0]
        self.then("BatchNormalization", self.weights(size), self.weights(size), self.weights(size), self.positive(size))

    def transpose(self) -> None:
        order = [int(axis) for axis in self.random.permutation(len(self.shape))]
        self.then("Transpose", perm=[0] + [axis + 1 for axis in order])
        self.shape = [self.shape[axis] for axis in order]

    def gather(self) -> None:
        place, axis = self.axis()
        size = self.shape[place]
        self.shape[place] = self.pick(1, 2, 3)
        self.then("Gather", self.whole(*self.random.integers(-size, size, self.shape[place])), axis=axis)

    def cut(self) -> None:
        place, axis = self.axis()
        start, end, step = self.pick((0, 2**63 - 1, 2), (-1, -(2**63), -1), (-2, 9, 1), (9, -9, -2), (0, 1, 1))
        self.then("Slice", self.whole(start), self.whole(end), self.whole(axis), self.whole(step))
        self.shape[place] = len(range(self.shape[place])[start:end:step])

    def unsqueeze(self) -> None:
        if len(self.shape) < 3:
            self.with_axes("Unsqueeze", 1, 13)
            self.then("Expand", self.whole(1, 2, *self.shape))
            self.shape.insert(0, 2)

    def reduce(self) -> None:
        place, axis = self.axis()
        keeps = self.pick(0, 1) if len(self.shape) > 1 else 1
        operator, since = self.pick(("ReduceSum", 13), ("ReduceMean", 18))
        self.with_axes(operator, axis, since, keepdims=keeps)
        self.shape[place : place + 1] = [1] * keeps

    def pad(self) -> None:
        place, axis = self.axis()
        pads = np.zeros((2, len(self.shape) + 1), int)
        pads[:, place + 1] = self.pick(0, 1), self.pick(0, 2)
        self.then("Pad", self.whole(*pads.flat), self.constant(self.pick(0.0, 0.7)))
        self.shape[place] += int(pads.sum())
        # Otherwise a later pick could leave nothing but padding.
        padded = self.end
        self.with_axes("ReduceSum", axis, 13)
        self.then("Add", padded)

    def accumulate(self) -> None:
        axis = self.constant(self.axis()[1], np.int64)
        self.then("CumSum", axis, exclusive=self.pick(0, 1) if min(self.shape) > 1 else 0, reverse=self.pick(0, 1))

    def fork(self) -> None:
        """Two linear branches, of different depths, that meet again."""
        start, width = self.end, self.shape[-1]
        self.then("MatMul", self.weights(width, 3))
        self.then("MatMul", self.weights(3, width))
        if self.pick(True, False) and width < 8:
            self.then("Concat", start, axis=-1)
            self.shape[-1] *= 2
        else:
            self.then(self.pick("Add", "Sub", "Sum", "Mean"), start)

    def flatten(self) -> None:
        form = self.pick("flatten", "copy", "measure")
        if form == "flatten":
            self.then("Flatten")
        elif form == "copy":
            self.then("Reshape", self.whole(0, -1))
        else:
            rows = self.node("Gather", self.node("Shape", self.end), self.whole(0))
            self.then("Reshape", self.node("Concat", rows, self.whole(-1), axis=0))
        self.shape = [math.prod(self.shape)]

    def dense(self, neurons: int) -> None:
        form = self.pick("Gemm", "MatMul", "left", "Conv")
        if form == "MatMul":
            if self.opset > 11 and self.pick(True, False):
                self.end = self.node(
                    "Einsum", self.weights(neurons, self.shape[-1]), self.end, equation="oi,...i->...o"
                )
            else:
                self.then("MatMul", self.weights(self.shape[-1], neurons))
            self.then("Add", self.weights(neurons))
            self.shape[-1] = neurons
            return
        if form == "Conv" and len(self.shape) > 1:
            self.then("Conv", self.weights(neurons, *self.shape), self.weights(neurons))
            self.shape = [neurons] + [1] * (len(self.shape) - 1)
            return
        self.flatten()
        if form == "left":
            self.end = self.node("Gemm", self.weights(neurons, *self.shape), self.end, transB=1)
            self.then("Add", self.weights(neurons, 1))
            self.then("Transpose")
        else:
            turned = self.pick(0, 1)
            weights = self.weights(*[self.shape[0], neurons][:: 1 - 2 * turned])
            self.then("Gemm", weights, self.weights(neurons), transB=turned, alpha=0.5, beta=self.pick(1.0, -2.0))
        self.shape = [neurons]

    def activate(self) -> None:
        operator = self.pick("Relu", "Relu", "LeakyRelu", "PRelu", "Clip", "Max", "Min")
        if operator in ("Relu", "LeakyRelu"):
            self.then(operator)
        elif operator == "PRelu":
            self.then(operator, self.weights(*self.spreadable()))
        else:
            self.then(operator, self.constant(self.pick(0.0, 0.3)))

    def shuffle(self) -> None:
        for _ in range(self.pick(0, 1, 2, 3)):
            moves = self.transpose, self.gather, self.cut, self.unsqueeze, self.reduce, self.pad, self.accumulate
            self.pick(self.arithmetic, self.normalise, self.fork, *moves)()

    def finish(self, outputs: int) -> Callable[[Array], Array]:
        """Adds an ending, and gives what it makes of the logits."""
        one, many = ("none", "Sigmoid", "Tanh", "threshold", "Relu"), ("none", "Softmax", "ArgMax", "ArgMin", "Relu")
        ending = self.pick(*(one if outputs == 1 else many))
        if ending == "none":
            return lambda logits: logits
        if ending in ("Sigmoid", "Tanh", "Softmax"):
            self.then(ending)
            curves: dict[str, Callable[[Array], Array]] = {
                "Sigmoid": lambda logits: (1 + np.tanh(logits / 2)) / 2,
                "Tanh": np.tanh,
                "Softmax": lambda logits: np.exp(logits - np.logaddexp.reduce(logits, 1, keepdims=True)),
            }
            return curves[ending]
        if ending in ("threshold", "Relu"):
            self.then("Sigmoid" if ending == "threshold" else "Relu")
        if outputs == 1:
            operator, level = self.pick(("Greater", 0.3), ("Less", 0.8)) if ending == "threshold" else ("Greater", 0)
            self.then(operator, self.constant(level))
            if self.pick(False, True):
                self.then("Not")
        else:
            self.then("ArgMax" if ending == "Relu" else ending, axis=self.pick(1, -1))
        self.then("Cast", to=TensorProto.FLOAT)
        return lambda logits: logits >= 0 if outputs == 1 else logits.argmax(1, keepdims=True)


def evaluate(network: dict[str, Any], values: Array) -> Array:
    for layer in network["layers"]:
        logits: Array = values @ np.array(layer["weights"]).T + layer["bias"]
        values = logits if layer.get("activation") == "linear" else np.maximum(logits, 0)
    return logits


def fault(command: str, seed: int) -> str | None:
    graph = Graph(seed)
    example = list(graph.shape)
    for _ in range(graph.pick(0, 1, 2)):
        graph.shuffle()
        graph.dense(graph.pick(3, 5))
        graph.shuffle()
        graph.activate()
    graph.shuffle()
    graph.flatten()
    graph.dense(graph.pick(1, 2, 3))
    ending = graph.finish(graph.shape[0])

    batch = graph.pick(0, 0, 1, 3)
    inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, [batch or "rows", *example])]
    outputs = [helper.make_tensor_value_info(graph.end, TensorProto.FLOAT, None)]
    body = helper.make_graph(graph.nodes, "random", inputs, outputs, graph.stored)
    file = helper.make_model(body, opset_imports=[helper.make_opsetid("", graph.opset)], ir_version=8)
    run = subprocess.run([command, "convert", "-"], input=file.SerializeToString(), capture_output=True)
    if run.returncode:
        return str(run.stderr, "utf-8").strip()

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file.SerializeToString(), options)
    points = graph.random.normal(size=(POINTS, *example)).astype(np.float32)
    batches = np.split(points, POINTS // batch if batch else 1)
    wanted = np.concatenate([session.run(None, {"x": rows})[0] for rows in batches])
    found = ending(evaluate(json.loads(run.stdout), points.reshape(POINTS, -1)))
    is_same = found.shape == wanted.shape and np.allclose(found, wanted, 1e-3, 1e-3 * max(1, np.abs(wanted).max()))
    return None if is_same else "its outputs differ from onnxruntime's"


def main(command: str, graphs: str = "300") -> None:
    faults = {seed: cause for seed in range(int(graphs)) if (cause := fault(command, seed))}
    for seed, cause in faults.items():
        print(f"graph {seed}: {cause}")
    print(f"{int(graphs) - len(faults)} of {graphs} random ONNX graphs agree with onnxruntime")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*sys.argv[1:])
