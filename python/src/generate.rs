//! New puzzles.

use hence::generate::{Error, Generator, Symmetry};
use pyo3::prelude::*;

use crate::call::{invalid, stoppable};
use crate::input::Common;
use crate::view::Puzzle;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request {
    kind: String,
    count: usize,
    seed: u64,
    size: Option<(usize, usize)>,
    symmetry: Option<String>,
    colours: Option<usize>,
    rating: Option<(f64, f64)>,
    needs: Option<String>,
    position: bool,
    budget: Option<u64>,
}

/// The puzzles, and why there are no more if a budget ran out.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    request: Request,
    common: Common,
) -> PyResult<(Vec<Puzzle>, Option<String>)> {
    let symmetry = request.symmetry.as_deref().map(str::parse::<Symmetry>).transpose();
    let mut generator = Generator::new(&request.kind)
        .jobs(common.jobs)
        .budget(request.budget.unwrap_or(Generator::BUDGET))
        .timeout(common.timeout);
    generator = common.variant.iter().fold(generator, |it, variant| it.variant(variant));
    generator = request.size.into_iter().fold(generator, |it, size| it.size(size.0, size.1));
    generator = symmetry.map_err(invalid)?.into_iter().fold(generator, Generator::symmetry);
    generator = request.colours.into_iter().fold(generator, Generator::colours);
    generator = request.rating.into_iter().fold(generator, |it, (min, max)| it.rated(min..=max));
    generator = match &request.needs {
        Some(rule) if request.position => generator.order(common.order()?).just_before(rule),
        Some(rule) => generator.order(common.order()?).needs(rule),
        None => generator,
    };
    stoppable(py, move || {
        let mut made = Vec::new();
        for puzzle in generator.puzzles(request.seed).map_err(invalid)?.take(request.count) {
            match puzzle {
                Ok(puzzle) => made.push(Puzzle(puzzle)),
                Err(error @ Error::Impossible(_)) => return Err(invalid(error)),
                Err(error) => return Ok((made, Some(error.to_string()))),
            }
        }
        Ok((made, None))
    })
}
