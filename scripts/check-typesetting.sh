#!/usr/bin/env bash
# Compiles the exported LaTeX and DOT of an exact circuit and of a rule, whose names are full of special characters.
# usage: check-typesetting.sh COMMAND
set -euo pipefail
command=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >model.json <<'JSON'
{"layers": [{"weights": [[1, 0], [-1, 0], [0, 1], [0, -1e-7]], "bias": [0, 0, 0, 0]}, {"weights": [[-1, -1, -1, -1]], "bias": [1]}],
 "input_names": ["50% of $x_1^2 & #{~}", "\\end{document} \"Größe\" <身長> ≥"], "classes": ["}] -> no", "\\par yes"],
 "domain": {"min": [-2, -2], "max": [2, 2]}}
JSON
for subject in "--circuit minimal" "--circuit paper" --rule; do
  # shellcheck disable=SC2086
  for format in latex dot; do "$command" export model.json $subject --format $format >"export.$format"; done
  pdflatex -halt-on-error -interaction=nonstopmode export.latex >log 2>&1 || { cat log && exit 1; }
  dot -Tsvg export.dot | grep 'Größe' >/dev/null
  echo "compiled the LaTeX and the DOT of: export $subject"
done
