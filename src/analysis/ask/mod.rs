//! Questions about a box: whether some conditions can hold there, where they do, and how near to a point.
//!
//! All rest on the pruned search of `polytopes`. A box may hold some inputs still, with sides of no width.

mod around;
mod climb;
mod folding;
mod held;
mod set;
#[cfg(test)]
mod tests;
mod witness;

pub use around::{NearestInput, Neighbourhood};
pub use folding::folded_circuit;
pub use set::{BoxedSet, TrueSet};
pub use witness::find_witness;
