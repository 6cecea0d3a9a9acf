//! A whole classifier, and what can be stated about one.
