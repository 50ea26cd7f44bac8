//! Puzzles and traces, in words and in pictures.

use std::sync::Arc;

use hence::puzzle::Scene;
use hence::{Narrator, web};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::call::invalid;
use crate::input::lang;

#[pyclass(frozen, module = "pyhence._native")]
pub struct Puzzle(pub hence::Puzzle);

#[pymethods]
impl Puzzle {
    fn json(&self) -> String {
        self.0.to_record().to_string()
    }

    fn line(&self) -> String {
        self.0.to_input()
    }

    fn title(&self) -> Option<&str> {
        self.0.title()
    }

    fn text(&self) -> String {
        Scene::new(&self.0, &self.0.grid(), false).draw()
    }

    fn svg(&self, code: &str) -> PyResult<String> {
        Ok(web::position_svg(&self.0, None, lang(code)?))
    }

    /// The position as a rule is given it.
    fn grid<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        crate::rule::position(py, &self.0.grid())
    }
}

#[pyclass(frozen, module = "pyhence._native")]
pub struct Trace(pub Arc<hence::Trace>);

#[pymethods]
impl Trace {
    /// All of it, or the step with this number from 1.
    fn text(&self, step: Option<usize>, code: &str) -> PyResult<String> {
        let narrator = Narrator::new(lang(code)?);
        let Some(number) = step else { return Ok(narrator.trace(&self.0)) };
        let step = self.0.steps().get(number.wrapping_sub(1));
        let step = step.ok_or_else(|| PyIndexError::new_err(number))?;
        Ok(narrator.step(number, &self.0.position(number - 1), step))
    }

    /// The last position, or the step with this number from 1.
    fn svg(&self, step: Option<usize>, code: &str) -> PyResult<String> {
        web::svg(&self.0, step, lang(code)?).ok_or_else(|| PyIndexError::new_err(step))
    }

    fn html(&self, code: &str) -> PyResult<String> {
        Ok(web::html(&self.0, lang(code)?))
    }

    fn compact(&self) -> String {
        self.0.compact()
    }

    /// The position after so many steps.
    fn position(&self, steps: usize) -> PyResult<Puzzle> {
        let position = self.0.puzzle().at(&self.0.position(steps));
        position.map(Puzzle).map_err(|clash| invalid(clash.cause))
    }
}
