"""Runs an exported Python circuit and ONNX network beside the exported weights, and prints how they agree.

usage: compare_exports.py NETWORK.json CIRCUIT.py NETWORK.onnx
"""

import json
import runpy
import sys
from pathlib import Path

import numpy as np
import onnxruntime

POINTS = 5000


def main(network_path: str, circuit_path: str, onnx_path: str) -> None:
    network = json.loads(Path(network_path).read_text(encoding="utf-8"))
    low, high = network["domain"]["min"], network["domain"]["max"]
    points = np.random.default_rng(1).uniform(low, high, (POINTS, len(low)))

    values = points
    for layer in network["layers"]:
        logits = values @ np.array(layer["weights"]).T + layer["bias"]
        values = logits if layer.get("activation") == "linear" else np.maximum(logits, 0)
    labels = logits[:, 0] >= 0

    circuit = runpy.run_path(circuit_path)["circuit"]
    session = onnxruntime.InferenceSession(onnx_path)
    is_wide = session.get_inputs()[0].type == "tensor(double)"
    (found,) = session.run(["logit"], {"input": points if is_wide else points.astype(np.float32)})
    agreement = {
        "true_share": labels.mean(),
        "circuit_differs": sum(
            circuit(*point) != label for point, label in zip(points.tolist(), labels.tolist(), strict=True)
        ),
        "onnx_error": np.abs(found - logits).max() / np.abs(logits).max(),
    }
    print(json.dumps(agreement))


if __name__ == "__main__":
    main(*sys.argv[1:])
