#!/usr/bin/env bash
# Installs the Python package from its wheel and from a git URL, and tests each outside the checkout.
# usage: check-python.sh PYTHON COMMAND [PYTEST ARGS], where PYTHON has the packages of python/requirements.txt.
set -euo pipefail
python=$1
SIGMA_ZERO_COMMAND=$(realpath "$2")
shift 2
cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
CARGO_TARGET_DIR=$(realpath "${CARGO_TARGET_DIR:-target}")/python
export CARGO_TARGET_DIR SIGMA_ZERO_COMMAND PIP_DISABLE_PIP_VERSION_CHECK=1

rm -rf "$CARGO_TARGET_DIR/wheels"
(cd python && "$python" -m maturin build --quiet --release --locked --interpreter "$python")
cd "$scratch"
"$python" -m venv full
# PyTorch and the rest are too large to install on every run, so the new environment borrows them.
packages_of() { "$1" -c 'import site; print(site.getsitepackages()[0])'; }
packages_of "$python" >"$(packages_of full/bin/python)/borrowed.pth"
full/bin/pip install --quiet "$CARGO_TARGET_DIR"/wheels/*.whl
full/bin/python -m pytest --quiet -p no:cacheprovider --import-mode importlib "$checkout/python/tests" "$@"
full/bin/python -m mypy.stubtest --concise sigma_zero._core

"$checkout/scripts/snapshot.sh" "$scratch/snapshot"
"$python" -m venv bare
# The library is compiled again at its new path, which is quick without optimisation.
MATURIN_PEP517_ARGS="--config profile.release.package.sigma-zero.opt-level=0" \
  bare/bin/pip install --quiet "git+file://$scratch/snapshot#subdirectory=python"
bare/bin/python "$checkout/python/tests/with_numpy_alone.py"
echo "installed and ran: pip install git+file://…, and" "$CARGO_TARGET_DIR"/wheels/*.whl
