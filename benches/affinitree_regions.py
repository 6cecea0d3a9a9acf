"""Times affinitree on a network file with a box: `affinitree_regions.py MODEL`. Its last line is JSON."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from affinitree import AffFunc, AffTree, Architecture, Polytope, builder


def main() -> None:
    model = json.loads(Path(sys.argv[1]).read_text())
    sides = list(zip(model["domain"]["min"], model["domain"]["max"], strict=True))
    hidden = Architecture(len(sides))
    for layer in model["layers"][:-1]:
        hidden.linear(AffFunc.from_mats(np.array(layer["weights"], float), np.array(layer["bias"], float)))
        hidden.relu()
    box = AffTree.from_poly(Polytope.hyperrectangle(len(sides), sides), AffFunc.identity(len(sides)), None)
    start = time.process_time()
    tree = builder.from_layers(hidden, box, None)
    print(json.dumps({"cpu": time.process_time() - start, "regions": tree.num_terminals()}))


if __name__ == "__main__":
    main()
