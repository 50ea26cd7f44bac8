//! The names of cells and units, written once for each graph and then borrowed.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{CellId, Graph, Position, Unit, UnitId};
use crate::Lang;
use crate::language::Worded;

#[derive(Debug)]
pub(super) struct Names {
    /// English, then French.
    cells: Vec<(String, String)>,
    units: Vec<(String, String)>,
    unit_ids: HashMap<String, UnitId, FixedState>,
}

impl Worded for Position {
    fn words(&self, lang: Lang) -> String {
        self.name(lang)
    }
}

impl Worded for Unit {
    fn words(&self, lang: Lang) -> String {
        match &self.name {
            Some((en, fr)) => lang.pick(en, fr).clone(),
            None => format!("{} {}", lang.pick(self.role.name, self.role.french), self.number),
        }
    }
}

impl Graph {
    fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let cells = self.positions.iter().map(|at| (at.name(Lang::En), at.name(Lang::Fr)));
            let units = self.units.iter().map(|unit| (unit.words(Lang::En), unit.words(Lang::Fr)));
            let unit_ids = self.units().map(|id| (self.unit(id).to_string(), id)).collect();
            Names { cells: cells.collect(), units: units.collect(), unit_ids }
        })
    }

    /// A cell's name: `r3c7`, or `L3C7` in French.
    pub fn cell_name(&self, cell: CellId, lang: Lang) -> &str {
        let (en, fr) = &self.names().cells[cell.index()];
        lang.pick(en, fr)
    }

    /// A unit's name: `row 3`, or `la ligne 3` in French.
    pub fn unit_name(&self, unit: UnitId, lang: Lang) -> &str {
        let (en, fr) = &self.names().units[unit.index()];
        lang.pick(en, fr)
    }

    /// The cell with a name such as `r3c7`.
    pub fn cell_named(&self, name: &str) -> Option<CellId> {
        self.cell_at(Position::parse(name)?)
    }

    /// The unit with an English name such as `row 3`.
    pub fn unit_named(&self, name: &str) -> Option<UnitId> {
        self.names().unit_ids.get(name).copied()
    }
}
