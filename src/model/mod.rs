//! Reads other tools' model files.
