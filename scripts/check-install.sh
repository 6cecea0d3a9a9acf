#!/usr/bin/env bash
# Installs the command from the packaged crate and from a git URL, and runs each outside the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" "${CARGO_HOME:-$HOME/.cargo}"/git/{db,checkouts}/sigma-zero-snapshot-*' EXIT

# Unoptimised, and with the checkout's target folder, so that the dependencies are built once.
install_and_run() (
  cd "$scratch"
  rm -rf bin
  cargo install --quiet --locked --debug --force --target-dir "$checkout/target" --root "$scratch" "$@"
  bin/sigma-zero analyze - <"$checkout/tests/cases/diamond.json" >report.json
  grep -q '"verdict": *"verified"' report.json
  echo "installed and ran: cargo install $1"
)

cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$scratch"
tar -xzf "$scratch"/package/sigma-zero-*.crate -C "$scratch"
install_and_run --path "$scratch"/sigma-zero-*/

snapshot="$scratch/sigma-zero-snapshot"
scripts/snapshot.sh "$snapshot"
install_and_run --git "file://$snapshot"
