//! The pages of the panel beside the circuit.

/// What the inspector shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InspectorTab {
    Gate,
    Diagnose,
    Repair,
    Follow,
}
