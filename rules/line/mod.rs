//! Techniques on the lines of a nonogram.

mod band_count;
mod colour_crossing;
mod edge_logic;
mod exact_fit;
mod finished_line;
mod forcing;
mod glue;
mod joining;
mod line_patterns;
mod mercury;
mod out_of_reach;
mod overlap;
mod policies;
mod punctuating;
mod shares;
mod splitting;
mod view;
