//! `hence rate`
