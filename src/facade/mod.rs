//! The released methods that join rooms. They keep their paths, and nothing below uses this layer.

mod trace;
