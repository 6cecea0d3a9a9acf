"""Times Regioncam on a network file: `regioncam_regions.py MODEL REPEATS`. Prints JSON."""

import json
import sys
import time
from pathlib import Path

import numpy as np
import regioncam
from numpy.typing import NDArray

# Regioncam takes f32 only.
Layer = tuple[NDArray[np.float32], NDArray[np.float32]]


def on_unit_square(path: Path) -> list[Layer]:
    """Regioncam's domain is a square around the origin, so the box is folded into the first layer."""
    model = json.loads(path.read_text())
    layers = [(np.array(layer["weights"], float).T.copy(), np.array(layer["bias"], float)) for layer in model["layers"]]
    low, high = (np.array(model["domain"][end], float) for end in ("min", "max"))
    weights, bias = layers[0]
    layers[0] = (weights * ((high - low) / 2)[:, None], bias + (high + low) / 2 @ weights)
    return [(weights.astype(np.float32), bias.astype(np.float32)) for weights, bias in layers]


def regions(hidden: list[Layer]) -> regioncam.Regioncam:
    partition = regioncam.Regioncam(1.0)
    for weights, bias in hidden:
        partition.linear(weights, bias)
        partition.relu()
    return partition


def main() -> None:
    *hidden, output = on_unit_square(Path(sys.argv[1]))
    repeats = int(sys.argv[2])
    partition = regions(hidden)
    start = time.perf_counter()
    for _ in range(repeats):
        regions(hidden)
    milliseconds = (time.perf_counter() - start) * 1000 / repeats

    # Not timed: each boundary region is one that the decision boundary cuts in two.
    count = partition.num_faces
    partition.linear(*output)
    partition.decision_boundary()
    print(json.dumps({"milliseconds": milliseconds, "regions": count, "boundary_states": partition.num_faces - count}))


if __name__ == "__main__":
    main()
