//! Probing: suppose a candidate, and see what the cheap rules make of it.
