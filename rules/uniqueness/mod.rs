//! Techniques that rest on the puzzle having one solution: no set of cells may be left to swap.

mod bug;
mod deadly;
mod rectangle;
mod unique_loop;
