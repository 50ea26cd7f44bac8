//! Techniques on the lines of a nonogram.

mod line_patterns;
mod out_of_reach;
mod overlap;
