"""Times maraboupy on one question: `marabou_answer.py MODEL SPEC SECONDS`. Its last line is JSON."""

import json
import sys
import time

from maraboupy import Marabou


def main() -> None:
    model, spec, seconds = sys.argv[1:]
    network = Marabou.read_onnx(model)
    options = Marabou.createOptions(verbosity=0, numWorkers=1, timeoutInSeconds=int(seconds))
    start = time.process_time()
    verdict = network.solve(propertyFilename=spec, options=options, verbose=False)[0]
    print(json.dumps({"cpu": time.process_time() - start, "possible": {"sat": True, "unsat": False}.get(verdict)}))


if __name__ == "__main__":
    main()
