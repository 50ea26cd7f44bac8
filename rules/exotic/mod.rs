//! The patterns that experts use on the hardest sudoku, which their forums call exotic.
//!
//! They keep to puzzles of houses alone. Among sums and tables a rating is the hardest step of
//! `default`, and the ratings that people compare know none of them.

mod fireworks;
mod junior_exocet;
mod locked;
mod msls;
mod sk_loop;
mod square;
mod tridagon;
