//! The built-in pencil genres, one to a file.
//!
//! They use only the public API, as the genres of any other crate would.

mod akari;
mod calcudoku;
mod hitori;
mod latin;
mod loops;
mod masyu;
mod skyscrapers;
mod slitherlink;
mod star_battle;
mod takuzu;
