#!/usr/bin/env bash
# Commits the checkout as it is to a new repository at $1, since the checkout may be shallow, or have changes.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
git init --quiet --bare "$1"
git --git-dir "$1" --work-tree . add --all
git --git-dir "$1" --work-tree . -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message Snapshot
