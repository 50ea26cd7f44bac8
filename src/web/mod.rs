//! The workbench, and traces as pages and pictures. It is behind the feature `web`, which `cli` enables.
//!
//! ```
//! use hence::{Lang, Order, Solver, web};
//!
//! let trace = Solver::new(Order::all()?).explain(&"1..4.4..2..3..2.".parse()?);
//! assert!(web::html(&trace, Lang::En).starts_with("<!doctype html>"));
//! assert!(web::svg(&trace, Some(1), Lang::En).is_some_and(|svg| svg.starts_with("<svg")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Workbench`] holds all the logic, and a [`Server`] carries its answers over HTTP. Boards and
//! steps are drawn here too, so the page in `page/` only shows what it is sent.

mod advice;
mod assets;
mod autosave;
mod draw;
mod export;
mod forecast;
mod game;
mod manual;
mod mend;
mod plan;
mod record;
mod request;
mod runs;
mod server;
mod source;
mod states;
mod view;
mod workbench;

pub use export::{html, position_svg, svg};
pub(crate) use export::{html_head, html_trace};
pub use server::Server;
pub use workbench::Workbench;
