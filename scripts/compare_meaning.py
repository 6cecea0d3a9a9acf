"""Holds a model, its exact circuit, its proof, `eval`, Python and every SQL dialect to one class for every row.

A short rule and its exports are held to one another.

usage: compare_meaning.py COMMAND [PIPELINES [FIRST_SEED]]
"""

import csv
import json
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pymysql
from databases import Database, all_databases
from random_pipelines import ROWS, Example, make

Answers = list[str | None]


class Routes:
    """Every way from a file to the classes of one table's rows."""

    def __init__(self, command: str, table: Path, databases: list[Database]) -> None:
        self.command, self.table, self.databases = command, table, databases
        self.frame = pd.read_csv(table)

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run([self.command, *arguments], capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise SystemExit(f"{arguments}: {done.stderr}")
        return done.stdout

    def saved(self, name: str, *arguments: str | Path) -> Path:
        path = self.table.with_name(name)
        path.write_text(self.run(*arguments), encoding="utf-8")
        return path

    def evaluated(self, file: Path) -> Answers:
        found = json.loads(self.run("eval", file, "--data", self.table))
        classes = dict(zip(found["lines"], found["classes"], strict=True))
        return [classes.get(row + 2) for row in range(ROWS)]

    def tables(self) -> Iterator[tuple[str, dict[str, list[Any]]]]:
        """The columns with the types that pandas gives them, and as the file's text."""
        yield "typed", {name: [None if pd.isna(cell) else cell for cell in self.frame[name]] for name in self.frame}
        with self.table.open(encoding="utf-8", newline="") as file:
            _, *rows = csv.reader(file)
        yield "text", dict(zip(self.frame, map(list, zip(*rows, strict=True)), strict=True))

    def exported(self, *subject: str | Path) -> Iterator[tuple[str, Answers]]:
        rule = runpy.run_path(str(self.saved("export.py", "export", *subject, "--format", "python")))["rule"]
        yield "Python on pandas", [rule(row) for _, row in self.frame.iterrows()]
        standard = self.run("export", *subject, "--format", "sql")
        own = [self.run("export", *subject, "--format", "sql", "--dialect", base.dialect) for base in self.databases]
        for kind, columns in self.tables():
            rows = zip(*columns.values(), strict=True)
            yield f"Python on {kind}", [rule(dict(zip(columns, row, strict=True))) for row in rows]
            for database, expression in zip(self.databases, own, strict=True):
                database.load(columns)
                yield f"{database.dialect} on {kind}", database.select(expression)
                try:
                    yield f"standard SQL on {kind} in {database.dialect}", database.select(standard)
                except pymysql.ProgrammingError:
                    # It may fail there, but it may not be wrong.
                    continue


def faults(example: Example, routes: Routes) -> Iterator[str]:
    def differences(route: str, found: Answers, wanted: Answers, is_sure: list[bool]) -> Iterator[str]:
        rows = [row for row in range(ROWS) if is_sure[row] and found[row] != wanted[row]]
        if rows:
            yield f"{route}: {len(rows)} rows, as row {rows[0]} has {found[rows[0]]!r} and not {wanted[rows[0]]!r}"

    paired: list[str | Path] = [example.model, "--data", example.table]
    yield from differences("eval of the model", routes.evaluated(example.model), example.answers, example.is_sure)

    chosen = example.classes[0]
    rest = example.classes[1] if len(example.classes) == 2 else f"not {chosen}"
    sides = [answer if answer in (chosen, None) else rest for answer in example.answers]
    exact = [*paired, "--class", chosen, "--domain", "space"]
    proof = routes.saved("proof.json", "prove", *exact)
    report = routes.saved("report.json", "analyze", *exact, "--circuit", "minimal")
    compiled = routes.saved("compiled.json", "compile", proof)
    saved = [(f"eval of {file.name}", routes.evaluated(file)) for file in (proof, report, compiled)]
    for route, found in [*saved, *routes.exported(*exact), *routes.exported(proof)]:
        yield from differences(f"exact circuit, {route}", found, sides, example.is_sure)

    rule = routes.saved("rule.json", "shorten", *paired)
    wanted = routes.evaluated(rule)
    for route, found in routes.exported(rule):
        yield from differences(f"rule, {route}", found, wanted, [True] * ROWS)
    if routes.run("export", *paired, "--rule", "--format", "sql") != routes.run("export", rule, "--format", "sql"):
        yield "export --rule gives another rule than shorten"


def main(command: str, count: int = 12, first: int = 0) -> None:
    failures = 0
    with all_databases() as databases, tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            example = make(seed, Path(folder))
            for fault in faults(example, Routes(command, example.table, databases)):
                failures += 1
                print(f"seed {seed}: {fault}")
    print(f"{count} random pipelines, {failures} disagreements")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
