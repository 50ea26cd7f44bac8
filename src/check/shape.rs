//! Holds a step to the shape that its rule declares.

use super::quantity::cell_of;
use super::{Claim, Replay};
use crate::graph::{Course, UnitId, UnitKind, Values};
use crate::step::{Argument, Form, Parting, Quantity, Reason, Set, Shape, Span, Step};

impl Replay<'_> {
    /// `earlier` are the steps before this one. `starts` are the bounds of the blocks, if its proof
    /// has found them.
    pub(super) fn check_shape(
        &self,
        shape: &Shape,
        step: &Step,
        earlier: &[Step],
        starts: Option<&[(usize, usize)]>,
    ) -> Result<(), String> {
        let (mut reason, filling) = (step.reason(), shape.form == Some(Form::Filling));
        // Format 1 had no fillings, and spelt them as suppositions.
        let respelt = filling.then(|| reason.as_filling()).flatten();
        let respelt = respelt.map(|filling| Reason::Filling(Box::new(filling.into_owned())));
        reason = respelt.as_ref().unwrap_or(reason);
        if shape.argument == Some(Argument::Halves) {
            let mut halves = reason.cases().iter().flat_map(|case| &case.steps);
            halves.try_for_each(|half| self.check_limits(shape, half, half.reason()))?;
        } else {
            self.check_limits(shape, step, reason)?;
        }
        if let (Some(Form::Unit), None, Reason::Unit { unit, .. }) =
            (shape.form, shape.argument, reason)
            && let unit = self.graph.unit(*unit)
            && !unit.is(UnitKind::Line)
            && step.eliminations().iter().any(|lost| !unit.cells().contains(&lost.cell()))
        {
            return Err(
                "it concludes outside its unit, and its rule declares no such argument".into()
            );
        }
        let Some(argument) = shape.argument.filter(|_| !matches!(reason, Reason::Unstated)) else {
            return Ok(());
        };
        let holds = match argument {
            Argument::Petals => self.has_petals(reason),
            Argument::Cycle => self.is_cycle(reason),
            Argument::Crossings => self.has_crossings(reason),
            Argument::Singles => self.takes_singles(reason),
            Argument::Continuous => self.takes_singles(reason) && self.is_continuous(step, earlier),
            Argument::Seen => {
                let cells = || reason.units().flat_map(|unit| self.graph.unit(unit).cells());
                step.eliminations().iter().all(|lost| cells().all(|&cell| cell != lost.cell()))
            }
            _ if let Reason::Cut(cut) = reason => matches!(
                (argument, cut.by),
                (Argument::Wall, Parting::Wall)
                    | (Argument::Ring, Parting::Ring)
                    | (Argument::Parity, Parting::Parity)
            ),
            Argument::Border => self.follows_border(reason),
            Argument::Halves => super::cases::has_halves(reason),
            _ => self.follows_from_units(argument, step, reason, starts),
        };
        holds.then_some(()).ok_or_else(|| {
            format!("it does not follow by the argument that its rule declares ({argument})")
        })
    }

    fn check_limits(&self, shape: &Shape, step: &Step, reason: &Reason) -> Result<(), String> {
        let form = match reason {
            Reason::Unstated => return Ok(()),
            Reason::Count(_) => Form::Count,
            Reason::Unit { .. } => Form::Unit,
            Reason::Suppose(_) => Form::Suppose,
            Reason::Swap(_) => Form::Swap,
            Reason::Sum(_) => Form::Sum,
            Reason::Filling(_) => Form::Filling,
            Reason::Cut(_) => Form::Cut,
        };
        if let Some(declared) = shape.form.filter(|&declared| declared != form) {
            return Err(format!(
                "its reason has the form {form}, and its rule declares {declared}"
            ));
        }
        let allows_counts = || shape.limits().any(|limit| limit.0 == Quantity::Counts);
        if shape.form.is_some() && !reason.counts().is_empty() && !allows_counts() {
            return Err("its filling has counts, and its rule declares none".into());
        }
        for (quantity, name, span @ Span(least, most)) in shape.limits() {
            let found = self.quantity(quantity, step, reason);
            if !found.is_some_and(|found| (least as usize..=most as usize).contains(&found)) {
                let found = found.map_or("undefined".to_owned(), |found| found.to_string());
                return Err(format!(
                    "its measure `{name}` is {found}, and its rule declares {span}"
                ));
            }
        }
        Ok(())
    }

    /// Whether each two bases are one value in lines that cross at a covered cell, in a covered area.
    fn has_crossings(&self, reason: &Reason) -> bool {
        let (graph, covers) = (self.graph, reason.covers());
        let cells = || covers.iter().filter_map(cell_of);
        let crosses = |bases: &[Set]| {
            let &[Set::Places(row, value), Set::Places(column, same)] = bases else { return false };
            let is_cover = |unit| {
                graph.unit(unit).course() == Course::Area
                    && covers.contains(&Set::Places(unit, value))
            };
            let lines = [row, column].map(|line| graph.unit(line));
            let crossing =
                cells().find(|cell| lines.iter().all(|line| line.cells().contains(cell)));
            value == same
                && lines.map(|line| line.course()) == [Course::Across, Course::Down]
                && crossing.is_some_and(|cell| graph.units_of(cell).any(is_cover))
        };
        reason.bases().chunks(2).all(crosses) && 2 * cells().count() == covers.len()
    }

    /// Whether each conclusion follows from the values that an argument leaves in the units.
    fn follows_from_units(
        &self,
        argument: Argument,
        step: &Step,
        reason: &Reason,
        starts: Option<&[(usize, usize)]>,
    ) -> bool {
        let left_by = |unit: UnitId| match self.graph.unit(unit) {
            unit if unit.is(UnitKind::Line) => self.left_in_line(unit, argument, reason, starts),
            unit => vec![self.left_in_sum(unit, argument); unit.cells().len()],
        };
        let (cells, mut left) = match reason {
            Reason::Unit { unit, .. } if self.graph.unit(*unit).is(UnitKind::Relation) => {
                let unit = self.graph.unit(*unit);
                return Claim::of(step).all(|claim| self.follows_relaxed(argument, unit, claim));
            }
            Reason::Unit { unit, .. } => (self.graph.unit(*unit).cells(), left_by(*unit)),
            Reason::Filling(filling) => {
                let mut left = vec![self.graph.values(); filling.cells.len()];
                for &unit in &filling.units {
                    for (cell, values) in self.graph.unit(unit).cells().iter().zip(left_by(unit)) {
                        let rank = filling.cells.iter().position(|own| own == cell);
                        rank.into_iter().for_each(|rank| left[rank] = left[rank] & values);
                    }
                }
                (&filling.cells[..], left)
            }
            _ => return false,
        };
        let narrow = |(left, cell): (&mut Values, &_)| *left = *left & self.candidates(*cell);
        left.iter_mut().zip(cells).for_each(narrow);
        Claim::of(step).all(|claim| claim.follows(cells, &left))
    }
}
