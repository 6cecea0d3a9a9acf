"""Questions about what a model can ever do."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ._box import Box
from ._display import words_html
from ._model import Loaded
from ._statement import Circuit


@dataclass(frozen=True, repr=False)
class Answer:
    """Whether any input meets a question.

    Attributes:
        possible: True or False, or None if a limit of work was met first.
        witness: If it is possible, such an input, with a value for each column. For a VNN-LIB file, it has a number
            for each of the network's inputs.
        row: The same by the columns' names, unless the question came from a file.
        circuit: With `where=True`, the circuit that is True on just those inputs of the box.
        share: Their share of the box, which is measured where up to six inputs vary.
        limit: Why the answer is unknown, or lacks its circuit.
    """

    possible: bool | None
    witness: list[Any] | None
    row: dict[str, Any] | None
    circuit: Circuit | None
    share: float | None
    limit: str | None

    def __bool__(self) -> bool:
        raise ValueError("an answer may be unknown, so test its `possible`, which is True, False or None")

    def __repr__(self) -> str:
        verdicts = {True: f"Yes, as at {self.row or self.witness}.", False: "No, nowhere in the box.", None: "Unknown."}
        lines = [verdicts[self.possible]]
        if self.share:
            lines.append(f"That is so in {100 * self.share:.3g}% of the box.")
        if self.limit:
            lines.append(f"The answer is not whole, as {self.limit}.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        picture = self.circuit._repr_html_() if self.circuit and self.possible else ""
        return f"<div>{words_html(repr(self))}{picture}</div>"


def ask(
    model: Any,
    box: Box | None = None,
    wins: Any = None,
    *,
    against: Any = None,
    spec: str | os.PathLike[str] | None = None,
    X: Any = None,
    where: bool = False,
    prove: bool = False,
) -> Answer:
    """Asks whether a class ever wins in a box, or whether any input meets a VNN-LIB file.

    Args:
        model: As for `shorten`.
        box: A side for each column, a dict of sides by the columns' names, or one `(low, high)` for all numbers. A side
            is `(low, high)` or one number, or else a category or a list of them.
        wins: The class.
        against: Its one rival. The default is all the others.
        spec: The path of a VNN-LIB file, in place of the three above.
        X: Rows, which give their range to each column that neither the box nor the model's file gives one.
        where: Whether to find all such inputs too, as a circuit with its share of the box.
        prove: Whether to search in exact arithmetic, which is slower.

    Raises:
        ValueError: If the model cannot be read, or the question does not fit it.
    """
    asked: bytes | tuple[int, int | None]
    if spec is None and wins is not None:
        loaded = Loaded(model, X, box={} if box is None else box)
        asked = loaded.place_of(wins), None if against is None else loaded.place_of(against)
    elif spec is not None and all(argument is None for argument in (box, wins, against)):
        loaded = Loaded(model, X)
        try:
            asked = Path(spec).read_bytes()
        except OSError as cause:
            raise ValueError(f"{spec}: {cause.strerror}") from cause
    else:
        raise ValueError("give either wins, with a box, or else spec alone")
    found = loaded.core.ask(asked, where, prove)
    witness, row = found["inputs"], None
    if found["row"] is not None and spec is None:
        row = {name: column.item() for name, column in loaded.columns_of(np.array([found["row"]])).items()}
        witness = list(row.values())
    circuit = None if found["circuit"] is None else Circuit(found["circuit"])
    return Answer(found["possible"], witness, row, circuit, found["share"], found["limit"])
