//! Writes circuits, networks and data for other tools.
