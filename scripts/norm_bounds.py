"""Prints the norm bounds of some test networks, computed with numpy as the paper prints them.

usage: python scripts/norm_bounds.py > tests/capacity/norm-bounds.json
"""

import json
from pathlib import Path

import numpy as np

CASES = Path(__file__).parent.parent / "tests" / "cases"
NAMES = [
    *(f"arch-{arch}-data-{data}" for arch in ("i", "ii", "iii") for data in ("i", "ii", "iii")),
    "dead-and-twin-neurons",
    "diamond",
    "integer-weights-a",
    "no-hidden-layer",
    "theorem-2-fails",
]


def bounds(name: str, generator: np.random.Generator) -> dict[str, object]:
    """Points are labelled by the network itself, so that the margin is above 0."""
    model = json.loads((CASES / f"{name}.json").read_text())
    points = generator.uniform(model["domain"]["min"], model["domain"]["max"], (12, 2)).round(3)
    matrices = [np.array(layer["weights"], dtype=float) for layer in model["layers"]]
    values = outputs = points
    for matrix, layer in zip(matrices, model["layers"], strict=True):
        outputs = values @ matrix.T + layer["bias"]
        values = np.maximum(outputs, 0)
    margin = np.abs(outputs).min()

    frobenius = np.array([np.linalg.norm(matrix, "fro") for matrix in matrices]) ** 2
    spectral = np.array([np.linalg.norm(matrix, 2) for matrix in matrices]) ** 2
    l12 = np.array([np.linalg.norm(np.linalg.norm(matrix, 1, axis=1)) for matrix in matrices]) ** 2
    widths = np.array([len(matrix) for matrix in matrices])
    scale = 1 / (len(points) * margin**2)
    return {
        "case": name,
        "points": points.tolist(),
        "labels": (outputs[:, 0] >= 0).tolist(),
        "margin": margin,
        "frobenius": scale * frobenius.prod(),
        "spec_l12": scale * spectral.prod() * (l12 / spectral).sum(),
        "spec_fro": scale * spectral.prod() * (widths * frobenius / spectral).sum(),
    }


if __name__ == "__main__":
    seeded = np.random.default_rng(1)
    print("[\n" + ",\n".join(json.dumps(bounds(name, seeded)) for name in NAMES) + "\n]")
