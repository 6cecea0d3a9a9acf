#!/usr/bin/env python3
"""Checks that a ReLU network and an AND/OR circuit give the same label, except on a set of no volume.

usage: check_proof.py PROOF.json

It takes only the network, the scope and the circuit from the file, and rounds nothing. The scope is cut into convex
cells by each neuron, by the output, and by atoms until the circuit is constant. Then the two labels are compared.

Exit code: 0 if they are equal, 1 if they differ, and 2 if the file is malformed or the check could not be finished.
"""

from __future__ import annotations

import json
import math
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from operator import mul
from typing import Any, NamedTuple

if not hasattr(math, "lcm"):
    print("NOT CHECKED: this needs Python 3.9 or later.", file=sys.stderr)
    sys.exit(2)

# An affine function, as its bias and then its weights, or else the point (v[1] / v[0], v[2] / v[0], ...), which is a
# direction if v[0] is 0. A set of atoms or of walls is the bits of one number.
Vector = list[int]
State = tuple[tuple[bool, ...], ...]

LINE = -1  # A direction in which a cell is endless both ways lies on every wall.
ROUNDING = Fraction(1, 10**10)  # How far a readable number may be from the exact one, as a share of it.
MOST_BOX_INPUTS = 12  # A box has 2 ** inputs corners.


class Corner(NamedTuple):
    at: Vector
    walls: int  # Those that it lies on.
    above: int  # The atoms that are positive there, and those that are negative. Only live atoms are kept right.
    below: int


class Gate(NamedTuple):
    is_and: bool  # With no inputs, an AND is True and an OR is False.
    atoms: int
    gates: list[Gate]
    live: int  # Every atom that it depends on.


class Cell(NamedTuple):
    """The points at which all walls are at least 0. They are also the positive mixtures of the corners."""

    walls: list[Vector]
    corners: list[Corner]
    atoms: Sequence[Vector]
    circuit: Gate  # What is left of it here.


CONSTANT = {label: Gate(label, 0, [], 0) for label in (False, True)}


def dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(map(mul, left, right))


def mixed(first: Vector, times: int, second: Vector, less: int) -> Vector:
    """first * times - second * less, in lowest terms."""
    vector = [entry * times - second[place] * less for place, entry in enumerate(first)]
    divisor = math.gcd(*vector) or 1
    return [entry // divisor for entry in vector]


def whole(rows: Sequence[Sequence[Any]]) -> list[Vector]:
    """Rows of numbers, times one positive factor that makes them all whole."""
    factor = math.lcm(*(Fraction(entry).denominator for row in rows for entry in row))
    return [[int(Fraction(entry) * factor) for entry in row] for row in rows]


def members(bits: int) -> Iterator[int]:
    while bits:
        place = bits.bit_length() - 1
        bits ^= 1 << place
        yield place


def corner(at: Vector, walls: int, above: int, below: int, cell: Cell) -> Corner:
    """A mixture of two corners has an atom's sign if they agree on it. The other signs are worked out."""
    unsure = above & below & cell.circuit.live
    above, below = above & ~unsure, below & ~unsure
    for atom in members(unsure):
        value = sum(map(mul, cell.atoms[atom], at))
        if value > 0:
            above |= 1 << atom
        elif value < 0:
            below |= 1 << atom
    return Corner(at, walls, above, below)


def gate_of(is_and: bool, atoms: int, inputs: Iterable[Gate]) -> Gate:
    """A gate, without constant inputs and without needless nesting."""
    gates, live = [], atoms
    for own in inputs:
        live |= own.live
        if own.is_and == is_and or (not own.gates and own.atoms and not own.atoms & (own.atoms - 1)):
            atoms |= own.atoms
            gates += own.gates
        elif own.live:
            gates.append(own)
        else:
            return own
    if len(gates) > 1:
        gates = list({id(own): own for own in gates}.values())
    return gates[0] if len(gates) == 1 and not atoms else Gate(is_and, atoms, gates, live)


def narrowed(cell: Cell) -> Cell:
    """The cell, with each atom that does not cross it replaced by its label there."""
    above = below = 0
    for own in cell.corners:
        above, below = above | own.above, below | own.below
    settled = cell.circuit.live & ~(above & below)
    with_label = {False: settled & below, True: settled & ~below}
    known: dict[int, Gate] = {}

    def rest(gate: Gate) -> Gate:
        if not gate.live & settled:
            return gate
        if gate.atoms & with_label[not gate.is_and]:
            return CONSTANT[not gate.is_and]
        if id(gate) not in known:
            known[id(gate)] = gate_of(gate.is_and, gate.atoms & ~settled, map(rest, gate.gates))
        return known[id(gate)]

    return Cell(cell.walls, cell.corners, cell.atoms, rest(cell.circuit))


def sides(cell: Cell, plane: Vector) -> list[tuple[bool, Cell]]:
    """The parts of a cell where a function is at least 0, and where it is below 0, if they have volume."""
    valued = [(sum(map(mul, plane, own.at)), own) for own in cell.corners]
    highs, lows = [pair for pair in valued if pair[0] > 0], [pair for pair in valued if pair[0] < 0]
    if not highs or not lows:
        return [(not lows, cell)]
    wall = 1 << len(cell.walls)
    if line := next((pair for pair in highs if pair[1].walls == LINE), None):
        # Every other corner slides along the line onto the plane, and each part keeps half of the line.
        back = next(pair for pair in lows if pair[1].at == [-entry for entry in line[1].at])
        edges = [(high, back) for high in highs if high is not line] + [(line, low) for low in lows if low is not back]
        highs, lows = ([(value, own._replace(walls=wall - 1))] for value, own in (line, back))
    else:
        # Two corners end an edge if no third one lies on all the walls that they share.
        ends = [own.walls for own in cell.corners if own.walls != LINE]
        least = len(plane) - 2 - (len(cell.corners) - len(ends)) // 2
        edges = [
            (high, low)
            for high in highs
            for low in lows
            if bin(shared := high[1].walls & low[1].walls).count("1") >= least
            and [walls & shared for walls in ends].count(shared) == 2
        ]
    section = [own._replace(walls=own.walls | wall) for value, own in valued if value == 0]
    for (height, high), (depth, low) in edges:
        at = mixed(low.at, height, high.at, depth)
        section.append(corner(at, high.walls & low.walls | wall, high.above | low.above, high.below | low.below, cell))
    return [
        (label, narrowed(Cell([*cell.walls, side], section + [own for _, own in kept], cell.atoms, cell.circuit)))
        for label, side, kept in [(True, plane, highs), (False, [-entry for entry in plane], lows)]
    ]


def within(walls: list[Vector], atoms: Sequence[Vector] = (), circuit: Gate = CONSTANT[True]) -> Cell:
    """The cell that some walls cut out of the whole space."""
    places, cell = range(len(walls[0])), Cell([], [], atoms, circuit)
    lines = [[sign * (place == own) for place in places] for own in places for sign in (1, -1)]
    cell = narrowed(cell._replace(corners=[corner(at, LINE, circuit.live, circuit.live, cell) for at in lines]))
    for wall in walls:
        is_inside, cell = sides(cell, wall)[0]
        if not is_inside:
            raise ValueError("the box is empty")
    return cell


def regions(
    layers: list[list[Vector]], cell: Cell, maps: list[Vector], state: State = ()
) -> Iterator[tuple[State, Cell, Vector]]:
    """Each region, with the network's output on it. `maps` are a layer's inputs, the first of which is a constant."""
    columns = [[own[place] for own in maps] for place in range(len(maps[0]))]
    one, *sums = [[dot(row, column) for column in columns] for row in layers[0]]
    if len(layers) == 1:
        yield state, cell, sums[0]
        return
    parts: list[tuple[tuple[bool, ...], Cell]] = [((), cell)]
    while parts:
        bits, part = parts.pop()
        if len(bits) < len(sums):
            parts += [((*bits, is_on), side) for is_on, side in sides(part, sums[len(bits)])]
        else:
            outputs = [plane if bits[neuron] else [0] * len(plane) for neuron, plane in enumerate(sums)]
            yield from regions(layers[1:], part, [one, *outputs], (*state, bits))


def divider(cell: Cell, label: bool) -> int:
    """The atom to cut by next. Any live one would do, and this one tends to settle most."""
    gate = cell.circuit
    while not gate.atoms:
        gate = min(gate.gates, key=lambda own: bin(own.live).count("1"))
    wrong = [own.below if label else own.above for own in cell.corners]
    return min(members(gate.atoms), key=lambda atom: sum(bits >> atom & 1 for bits in wrong))


def mislabelled(region: Cell, label: bool) -> Cell | None:
    """A part of the region on which the circuit does not have this label."""
    cells = [region]
    while cells:
        cell = cells.pop()
        gate = cell.circuit
        if not gate.live:
            if gate.is_and != label:
                return cell
        elif gate.is_and == label and not gate.atoms:
            # Each input must have the label, so each is checked alone.
            cells += [cell._replace(circuit=own) for own in gate.gates]
        else:
            cells += [part for _, part in sides(cell, cell.atoms[divider(cell, label)])]
    return None


def read_layers(network: dict[str, Any]) -> list[list[Vector]]:
    """Matrices that also carry the constant along, with hidden linear layers multiplied into the next."""
    layers: list[list[Vector]] = []
    follows_linear = False
    for layer in network["layers"]:
        rows = [[layer["bias"][neuron], *row] for neuron, row in enumerate(layer["weights"])]
        width = len(layers[-1]) if layers else len(rows[0])
        if len(rows) != len(layer["bias"]) or any(len(row) != width for row in rows):
            raise ValueError("the network's layers do not fit together")
        matrix = whole([[1] + [0] * (width - 1), *rows])
        if follows_linear:
            earlier = layers.pop()
            columns = [[row[place] for row in earlier] for place in range(len(earlier[0]))]
            matrix = [[dot(row, column) for column in columns] for row in matrix]
        layers.append(matrix)
        is_last = layer is network["layers"][-1]
        activation = layer.get("activation", "linear" if is_last else "relu")
        if activation != "linear" and (is_last or activation != "relu"):
            raise ValueError("hidden layers must be ReLU or linear, and the last one linear")
        follows_linear = activation == "linear"
    if len(layers[-1]) != 2:
        raise ValueError("the network must have one output")
    return layers


def read_atom(atom: dict[str, Any], name: str, width: int) -> Vector:
    """Its whole numbers. The readable ones must be a positive multiple of them, but for rounding."""
    exact = [int(entry, 10) for entry in [atom["exact"]["bias"], *atom["exact"]["weights"]]]
    shown = [Fraction(entry) for entry in [atom["bias"], *atom["weights"]]]
    if not len(exact) == len(shown) == width:
        raise ValueError(f"atom {name} does not have one weight for each input")
    largest = max(range(width), key=lambda place: abs(exact[place]))
    factor = shown[largest] / exact[largest] if exact[largest] else Fraction(1)
    underflow = abs(shown[largest]) / 2**1020
    errors = (abs(shown[place] - factor * own) - ROUNDING * abs(factor * own) for place, own in enumerate(exact))
    if factor <= 0 or max(errors) > underflow:
        raise ValueError(f"the readable weights and bias of atom {name} contradict its exact ones")
    return exact


def read_wiring(circuit: dict[str, Any]) -> Gate:
    wires: dict[Any, Gate] = {False: CONSTANT[False], True: CONSTANT[True]}
    wires.update({f"a{atom}": gate_of(True, 1 << atom, []) for atom in range(len(circuit["atoms"]))})
    for place, gate in enumerate(circuit["gates"]):
        wires[f"g{place}"] = gate_of({"and": True, "or": False}[gate["op"]], 0, [wires[own] for own in gate["inputs"]])
    return wires[circuit["output"]]


def ranges(functions: list[Vector], lows: list[float], highs: list[float]) -> list[Vector]:
    """Two walls for each function, at the least and the greatest value that it takes on a box."""
    walls: list[list[Any]] = []
    for _, *weights in functions:
        terms = [(own * Fraction(lows[place]), own * Fraction(highs[place])) for place, own in enumerate(weights)]
        walls += [[-sum(map(min, terms)), *weights], [sum(map(max, terms)), *(-own for own in weights)]]
    return [whole([wall])[0] for wall in walls]


def spanning_inputs(rows: list[Vector]) -> Vector:
    """Places that alone let some functions take all the values that they can take together. The rest are held at 0."""
    places = [0]
    while rows := [row for row in rows if any(row[1:])]:
        pivot = rows[0]
        places.append(next(place for place in range(1, len(pivot)) if pivot[place]))
        rows = [mixed(row, pivot[places[-1]], pivot, row[places[-1]]) for row in rows]
    return sorted(places)


def difference_in(cell: Cell, label: bool, units: list[Vector]) -> str:
    """Names a point inside the cell: the sum of its corners, once they are of about one size."""
    sizes = [max(map(abs, own.at)) for own in cell.corners]
    corners = [[entry * (max(sizes) // sizes[place]) for entry in own.at] for place, own in enumerate(cell.corners)]
    inside = [sum(own[place] for own in corners) for place in range(len(corners[0]))]
    point = [Fraction(dot(unit, inside), inside[0]) for unit in units[1:]]
    about = f"\nThat is about {list(map(float, point))}." if max(map(abs, point)) < 1e300 else ""
    at = ", ".join(map(str, point))
    return f"NOT EQUAL: at ({at}) the network says {label}, and the circuit says {not label}.{about}"


def compare(
    layers: list[list[Vector]], atoms: list[Vector], circuit: Gate, walls: list[Vector], units: list[Vector]
) -> tuple[int, str]:
    """The regions that were checked within some walls, and a sentence that names a difference, if there is one."""
    places = spanning_inputs(layers[0] + atoms + walls)
    units, atoms, walls = ([[row[place] for place in places] for row in rows] for rows in (units, atoms, walls))
    count, start, shown = 0, time.monotonic(), 0
    for count, (_, region, output) in enumerate(regions(layers, within(walls, atoms, circuit), units), 1):
        for label, part in sides(region, output):
            if cell := mislabelled(part, label):
                return count, difference_in(cell, label, units)
        if (seconds := int(time.monotonic() - start)) > 1.1 * shown + 1:
            print(f"Equal on {count:,} regions so far, after {seconds} s.", file=sys.stderr, flush=True)
            shown = seconds
    return count, ""


def check(proof: dict[str, Any]) -> tuple[bool, str]:
    layers = read_layers(proof["network"])
    width = len(layers[0][0])
    atoms = [read_atom(atom, f"a{place}", width) for place, atom in enumerate(proof["circuit"]["atoms"])]
    circuit = read_wiring(proof["circuit"])
    units = [[int(place == own) for place in range(width)] for own in range(width)]
    scope, attempts = "for every input", [units[:1]]
    if {"box": True, "space": False}[proof["scope"]]:
        lows, highs = proof["network"]["domain"]["min"], proof["network"]["domain"]["max"]
        if not len(lows) == len(highs) == width - 1 or any(low >= highs[place] for place, low in enumerate(lows)):
            raise ValueError("the box needs a min below a max for each input")
        scope = f"in the box from {lows} to {highs}"
        # The first layer's ranges hold the box. With many inputs they have far fewer corners, so they are tried first.
        tried = [layers[0][1:]] * (width > 7) + [units[1:]] * (width - 1 <= MOST_BOX_INPUTS)
        attempts = [units[:1] + ranges(functions, lows, highs) for functions in tried]
    print(f"Checking {len(atoms):,} atoms against the network.", file=sys.stderr, flush=True)
    for walls in attempts:
        count, difference = compare(layers, atoms, circuit, walls, units)
        if not difference:
            return True, f"Equal {scope}, except on a set of no volume. Checked {len(atoms)} atoms on {count} regions."
    if proof["scope"] == "box" and width - 1 > MOST_BOX_INPUTS:
        raise ValueError("network and circuit differ in the box or near it, and it has too many inputs to tell which")
    return False, f"{difference}\nThey were compared {scope}."


def main() -> int:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    try:
        sys.setrecursionlimit(5000)
        getattr(sys, "set_int_max_str_digits", int)(0)  # Newer Pythons limit the digits of a number.
        with open(sys.argv[1], "rb") as file:
            is_equal, message = check(json.load(file, parse_int=float))
        print(message, flush=True)
    except Exception as error:  # Python's own code for a crash is 1, which here means "they differ".
        cause = error if isinstance(error, (ValueError, OSError)) else repr(error)
        print(f"NOT CHECKED: {cause}", file=sys.stderr)
        return 2
    return 0 if is_equal else 1


if __name__ == "__main__":
    sys.exit(main())
