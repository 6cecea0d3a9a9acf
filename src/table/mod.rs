//! Reads users' tables.
