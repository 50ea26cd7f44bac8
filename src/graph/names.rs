//! The names of cells and units, written once for each graph and then borrowed.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::{CellId, Graph, Position, Side, Site, UnitId};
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

impl Graph {
    #[inline]
    fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let cells =
                self.cells().map(|cell| (self.word(cell, Lang::En), self.word(cell, Lang::Fr)));
            let units = self.units.iter().map(|unit| (unit.words(Lang::En), unit.words(Lang::Fr)));
            let unit_ids = self.units().map(|id| (self.unit(id).to_string(), id)).collect();
            Names { cells: cells.collect(), units: units.collect(), unit_ids }
        })
    }

    fn word(&self, cell: CellId, lang: Lang) -> String {
        let (at, name) = (self.position(cell), self.position(cell).name(lang));
        match self.site(cell) {
            Site::Square => name,
            Site::Along(side) => format!("{name}-{}", side.word(lang)),
            Site::Across(side) => format!("{name}-{}", at.beyond(side).unwrap_or(at).name(lang)),
            Site::Hidden => {
                let rank = self.hidden.partition_point(|hidden| hidden.0 < cell);
                self.hidden[rank].1[lang.pick(0, 1)].clone()
            }
        }
    }

    /// A cell's name: `r3c7`, or `L3C7` in French. Edges have the names that [`Site`] shows.
    #[inline]
    pub fn cell_name(&self, cell: CellId, lang: Lang) -> &str {
        let (en, fr) = &self.names().cells[cell.index()];
        lang.pick(en, fr)
    }

    /// A unit's name: `row 3`, or `la ligne 3` in French.
    #[inline]
    pub fn unit_name(&self, unit: UnitId, lang: Lang) -> &str {
        let (en, fr) = &self.names().units[unit.index()];
        lang.pick(en, fr)
    }

    /// The cell with a name such as `r3c7`. An edge can be named from either of its squares.
    pub fn cell_named(&self, name: &str) -> Option<CellId> {
        let edge = || {
            let (square, rest) = name.split_once('-')?;
            let (at, other) = (Position::parse(square)?, Position::parse(rest));
            let is_meant = |&side: &Side| match other {
                Some(_) => at.beyond(side) == other,
                None => {
                    [Lang::En, Lang::Fr].iter().any(|&l| rest.eq_ignore_ascii_case(side.word(l)))
                }
            };
            self.edge_at(at, Side::ALL.into_iter().find(is_meant)?)
        };
        let hidden = || self.hidden.iter().find(|it| it.1.iter().any(|own| own == name));
        match Position::parse(name) {
            Some(at) => self.cell_at(at),
            None => edge().or_else(|| Some(hidden()?.0)),
        }
    }

    /// The unit with an English name such as `row 3`.
    pub fn unit_named(&self, name: &str) -> Option<UnitId> {
        self.names().unit_ids.get(name).copied()
    }
}
