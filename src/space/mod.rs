//! Exact regions and circuits in more than two dimensions.
