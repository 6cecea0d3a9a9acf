"""Checks, in exact arithmetic, the counterexample to Theorem 2 of Snyder and Vishwanath.

usage: PYTHONPATH=assets python3 scripts/check_theorem_2.py tests/cases/theorem-2-fails.json 0.2 0

It finds the boundary states of the whole space with the proof checker's geometry, and evaluates the theorem's max/min
(Equation 3) straight from its definition. Decimals are read as the fractions that they spell. Exits with 0 if the two
sides give different labels.
"""

import json
import sys
from fractions import Fraction
from itertools import groupby
from typing import Any

from check_proof import State, Vector, read_layers, regions, sides, within

Layers = list[dict[str, Any]]


def touches(rows: list[Vector], plane: Vector) -> bool:
    """Whether a function is 0 at a finite point of the closed cell, by Fourier-Motzkin elimination."""
    closed = [*rows, plane, [-entry for entry in plane]]
    for place in range(len(plane) - 1, 0, -1):
        highs, lows = [row for row in closed if row[place] > 0], [row for row in closed if row[place] < 0]
        closed = [row for row in closed if row[place] == 0]
        closed += [
            [high[place] * b - low[place] * a for a, b in zip(high, low, strict=True)] for high in highs for low in lows
        ]
    return all(row[0] >= 0 for row in closed)


def boundary_states(network: dict[str, Any]) -> list[State]:
    layers = read_layers(network)
    width = len(layers[0][0])
    units = [[int(place == own) for place in range(width)] for own in range(width)]
    everywhere = within(units[:1])
    found = regions(layers, everywhere, units)
    return [
        state
        for state, cell, output in found
        if not all(label for label, _ in sides(cell, output)) and touches(cell[0], output)
    ]


def operand(layers: Layers, mu: State, tau: State, point: list[Fraction]) -> list[Fraction]:
    """The paper's net operand. A positive weight takes its input from mu, and a negative one from tau."""
    *earlier, last = layers
    high = low = point
    if earlier:
        high = [value * bit for value, bit in zip(operand(earlier, mu, tau, point), mu[len(earlier) - 1], strict=True)]
        low = [value * bit for value, bit in zip(operand(earlier, tau, mu, point), tau[len(earlier) - 1], strict=True)]
    rows = zip(last["weights"], last["bias"], strict=True)
    return [bias + sum(w * (h if w > 0 else g) for w, h, g in zip(row, high, low, strict=True)) for row, bias in rows]


def max_min(layers: Layers, depth: int, mus: list[State], taus: list[State], point: list[Fraction]) -> Fraction:
    """Layer by layer from the last: the max over mu's bits of the min over tau's, among the states that still fit."""
    if depth == 0:
        return operand(layers, mus[0], taus[0], point)[0]

    def groups(states: list[State]) -> list[list[State]]:
        ordered = sorted(states, key=lambda state: state[depth - 1])
        return [list(group) for _, group in groupby(ordered, key=lambda state: state[depth - 1])]

    return max(min(max_min(layers, depth - 1, high, low, point) for low in groups(taus)) for high in groups(mus))


def output(layers: Layers, point: list[Fraction]) -> Fraction:
    for layer in layers:
        rows = zip(layer["weights"], layer["bias"], strict=True)
        sums: list[Fraction] = [bias + sum(w * x for w, x in zip(row, point, strict=True)) for row, bias in rows]
        point = [max(value, Fraction(0)) for value in sums]
    return sums[0]


def main() -> int:
    with open(sys.argv[1], "rb") as file:
        network = json.load(file, parse_float=Fraction)
    point = [Fraction(text) for text in sys.argv[2:]]
    layers, states = network["layers"], boundary_states(network)
    true_value, claimed = output(layers, point), max_min(layers, len(layers) - 1, states, states, point)
    print(f"{len(states)} boundary states. N is {float(true_value):+.3f}, and the max/min is {float(claimed):+.3f}.")
    fails = (true_value >= 0) != (claimed >= 0)
    print("Theorem 2 fails at this point." if fails else "Theorem 2 holds at this point.")
    return 0 if fails else 1


if __name__ == "__main__":
    sys.exit(main())
