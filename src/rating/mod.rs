//! Ratings: how hard a puzzle is.
