"""What a rule and an exact circuit can both do."""

import warnings
from typing import Any, Literal

import numpy as np

from . import _core
from ._display import picture_html
from ._rows import Array, Rows


class Statement:
    def __init__(self, statement: _core.Statement, picture: str) -> None:
        self._statement = statement
        self._picture = picture

    @property
    def atoms(self) -> int:
        """The number of its tests, each of which is a linear classifier."""
        return self._statement.atoms()

    @property
    def claim(self) -> str:
        """How it stands to its network, in one sentence."""
        return self._statement.claim()

    def to_sql(self, dialect: Literal["standard", "sqlite", "postgres", "mysql", "duckdb"] = "standard") -> str:
        """A `CASE` expression that gives the name of a row's class, or NULL if it has none.

        The standard dialect is right on SQLite, PostgreSQL and DuckDB, and an error on MySQL and MariaDB.
        """
        return self._statement.to_sql(dialect)

    def to_python(self) -> str:
        """Source that imports nothing, whose `rule(row)` gives the name of a row's class, or None if it has none."""
        return self._statement.to_python()

    def to_svg(self) -> str:
        """Its picture, as a file of its own."""
        return self._picture

    def _places(self, rows: Rows, *, warns: bool = True) -> Array:
        places, note = self._statement.predict(rows.frame)
        if note and warns:
            warnings.warn(note, stacklevel=3)
        return np.frombuffer(places, np.intp)

    def __repr__(self) -> str:
        return self._statement.to_text()


class Circuit(Statement):
    """An AND/OR circuit that is True just where a class wins, or where a question is met.

    Attributes:
        is_verified: Whether it was found equal to its network, in the scope that `claim` names.
        is_proven: Whether that was done in exact arithmetic.
        regions: The number of linear regions of the class's lead over the others, if all were found.
        boundary_states: The number of those that the boundary crosses, if they were counted.
        proof: After `Analysis.prove`, the JSON that `sigma_zero.CHECKER` checks.
    """

    def __init__(self, fields: "_core.CircuitFields") -> None:
        super().__init__(fields["statement"], fields["picture"])
        self.is_verified = fields["is_verified"]
        self.is_proven = fields["is_proven"]
        self.regions = fields["regions"]
        self.boundary_states = fields["boundary_states"]
        self.proof = fields["proof"]

    def predict(self, X: Any) -> Array:
        """True or False for each row. It warns of rows outside the box in which it equals its network."""
        return np.asarray(self._places(Rows(X)) == 1)

    def _repr_html_(self) -> str:
        return picture_html(self._picture)
