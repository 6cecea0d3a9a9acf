"""Times maraboupy on one question: `marabou_answer.py MODEL SPEC SECONDS`. Its last line is JSON."""

import json
import multiprocessing
import signal
import sys
import time

from maraboupy import Marabou


def solve(model: str, spec: str, seconds: float) -> None:
    network = Marabou.read_onnx(model)
    options = Marabou.createOptions(verbosity=0, numWorkers=1)
    # Marabou can pass its own time limit by minutes, so the system ends the process.
    signal.setitimer(signal.ITIMER_PROF, seconds)
    start = time.process_time()
    verdict = network.solve(propertyFilename=spec, options=options, verbose=False)[0]
    print(json.dumps({"cpu": time.process_time() - start, "possible": {"sat": True, "unsat": False}.get(verdict)}))


def main() -> None:
    seconds = float(sys.argv[3])
    solver = multiprocessing.Process(target=solve, args=(sys.argv[1], sys.argv[2], seconds))
    solver.start()
    solver.join()
    if solver.exitcode == -signal.SIGPROF:
        print(json.dumps({"cpu": seconds, "possible": None}))
    else:
        sys.exit(solver.exitcode)


if __name__ == "__main__":
    main()
