//! The lessons and the challenges.
