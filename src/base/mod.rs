//! What every other layer stands on: jobs and their messages, numbers, bits and plane geometry.

pub mod bits;
pub mod bulk;
pub mod decimal;
pub mod geometry;
pub mod job;
pub mod names;
pub mod order;
pub mod parallel;
pub mod progress;
pub mod protocol;
pub mod random;
pub mod text;
pub mod tolerances;
