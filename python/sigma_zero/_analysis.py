"""Exact circuits."""

import warnings
from typing import Any

import numpy as np

from . import _core
from ._box import Box
from ._display import EmbeddedPage
from ._model import Loaded
from ._rows import Array, Rows
from ._statement import Circuit


class Analysis:
    """The exact circuit of each of a model's classes.

    Attributes:
        classes: The model's classes, in the user's own type.
        circuits: For each class, the minimal `Circuit` that is True where it wins.
    """

    def __init__(self, core: _core.Model, classes: Array, *, proves: bool) -> None:
        self._core = core
        self.classes = classes
        self.circuits: dict[Any, Circuit] = {
            label: Circuit(core.circuit(place, proves)) for place, label in enumerate(classes.tolist())
        }
        for label, circuit in self.circuits.items():
            if not circuit.is_verified:
                warnings.warn(f"The circuit of {label!r} could not be verified, so it may differ.", stacklevel=3)

    @property
    def counts(self) -> dict[Any, dict[str, int | None]]:
        """For each class, its circuit's `regions`, `boundary_states` and `atoms`."""
        return {
            label: {"regions": circuit.regions, "boundary_states": circuit.boundary_states, "atoms": circuit.atoms}
            for label, circuit in self.circuits.items()
        }

    def predict(self, X: Any) -> Array:
        """Each row's class, from the circuits. It warns of rows outside the box in which they equal the model."""
        rows = Rows(X)
        first, *others = self._deciding()
        wins = [first._places(rows), *(circuit._places(rows, warns=False) for circuit in others)]
        places: Array = np.argmax(wins, axis=0) if others else wins[0]
        return self.classes[places]

    def prove(self) -> "Analysis":
        """The same analysis in exact arithmetic, in which each circuit has its `proof`.

        Raises:
            ValueError: If a proof passes the limit of work.
        """
        return Analysis(self._core, self.classes, proves=True)

    def link(self, page: str = _core.LOCAL_PAGE) -> str:
        """The address that opens the model in the page at `page`. That holds its weights and its box, but no row."""
        return self._core.link(page)

    def show(self, page: str = _core.LOCAL_PAGE, *, height: int = 720) -> EmbeddedPage:
        """The page at `page` with this model open, for a notebook to show."""
        return EmbeddedPage(self.link(page), height)

    def _deciding(self) -> list[Circuit]:
        """Of two classes, the second's circuit says all."""
        circuits = list(self.circuits.values())
        return circuits[1:] if len(circuits) == 2 else circuits

    def __repr__(self) -> str:
        return "\n".join(f"{label}: {circuit.claim}" for label, circuit in self.circuits.items())

    def _repr_html_(self) -> str:
        return f"<div>{''.join(circuit._repr_html_() for circuit in self._deciding())}</div>"


def analyze(model: Any, X: Any = None, box: Box | None = None) -> Analysis:
    """Finds the AND/OR circuits that a model equals, and verifies them.

    They hold in a box. A column that `box` leaves out has the range that the model's file gives it, or else that of
    `X`, with 10% more on each side. With no ranges at all, they hold for every input.

    Args:
        model: As for `shorten`.
        X: Rows like those that the model is used on.
        box: A `(low, high)` for each column or one for all, or a dict of them by the columns' names.

    Raises:
        ValueError: If the model cannot be read, or its circuits are out of reach. They need a first ReLU layer of
            rank 6 or less, or a box in which few neurons switch.
    """
    loaded = Loaded(model, X, box=box)
    return Analysis(loaded.core, loaded.classes, proves=False)
