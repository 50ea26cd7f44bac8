//! The units that a puzzle file declares, one by one.

use std::collections::HashSet;

use serde_json::{Value as Json, json};

use super::{cells, check_keys, entries, in_entry, relations};
use crate::Lang;
use crate::graph::{
    CellId, Constraint, Course, Graph, GraphBuilder, Position, Role, UnitId, UnitKind, Value,
};
use crate::language::phrase;
use crate::parse::fault;
use crate::puzzle::Decor;
use crate::read::{Fault, position};

const DRAWINGS: [&str; 5] = ["none", "wall", "cage", "shade", "stroke"];

/// One entry of `units`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FileUnit {
    name: Option<String>,
    french: Option<String>,
    pub cells: Vec<Position>,
    constraint: Constraint,
    /// One of [`DRAWINGS`]. Without it, a sum is drawn as a cage.
    draw: Option<&'static str>,
}

/// The total under a key, if the key is there.
pub(crate) fn total(json: &Json) -> Result<Option<u32>, Fault> {
    let total = json.as_u64().and_then(|total| total.try_into().ok());
    match total {
        None if !json.is_null() => {
            Err(fault!("a sum must be a whole number", "une somme doit être un nombre entier"))
        }
        total => Ok(total),
    }
}

/// Whether `len` cells can meet a constraint, with these symbols.
pub(crate) fn check(constraint: &Constraint, len: usize, symbols: &str) -> Result<(), Fault> {
    let count = symbols.chars().count();
    let cause = match *constraint {
        Constraint::ExactlyOnce if len != count => phrase!(
            "it has {len} cells for {count} values",
            "il y a {len} cases pour {count} valeurs"
        ),
        Constraint::AtMostOnce | Constraint::Sum(_) if len > count => {
            phrase!(
                "it has {len} cells, and there are only {count} values",
                "il y a {len} cases, et seulement {count} valeurs"
            )
        }
        Constraint::Sum(total) => {
            let mut worths = (1..).zip(symbols.chars());
            match worths.find(|&(worth, glyph)| glyph.to_digit(10).is_some_and(|d| d != worth)) {
                Some((worth, glyph)) => {
                    phrase!(
                        "sums count the symbols from 1, so `{glyph}` would be worth {worth}",
                        "les sommes comptent les symboles à partir de 1 : `{glyph}` vaudrait \
                         donc {worth}"
                    )
                }
                None => return crate::graph::check_sum(len, count, total).map_err(Fault::from),
            }
        }
        _ => return Ok(()),
    };
    Err(Fault::from(cause))
}

fn table(json: &Json, len: usize, symbols: &str) -> Result<Constraint, Fault> {
    let value = |glyph: char| symbols.chars().position(|known| known == glyph).map(Value::new);
    let text = cells::text(json)?;
    let rows = text.split_whitespace().map(|row| {
        let values = row.chars().map(value).collect::<Option<Vec<Value>>>();
        values.filter(|values| values.len() == len).ok_or_else(|| {
            fault!(
                "the row {row} is not {len} symbols of {symbols}",
                "la ligne {row} n'est pas faite de {len} symboles parmi {symbols}",
                row = Fault::quote(row)
            )
        })
    });
    let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
    rows.sort_unstable();
    rows.dedup();
    if rows.is_empty() {
        Err(fault!("it has no row", "il n'y a aucune ligne"))
    } else {
        Ok(Constraint::Table(rows.into()))
    }
}

impl FileUnit {
    /// A unit of any graph, unless it is one that a file cannot declare.
    pub fn of(graph: &Graph, id: UnitId) -> Option<FileUnit> {
        let (unit, name) = (graph.unit(id), |lang| Some(graph.unit_name(id, lang).to_owned()));
        (!unit.is(UnitKind::Line) && !unit.is(UnitKind::Connected)).then(|| FileUnit {
            name: name(Lang::En),
            french: name(Lang::Fr),
            cells: unit.cells().iter().map(|&cell| graph.position(cell)).collect(),
            constraint: unit.constraint().clone(),
            draw: None,
        })
    }

    /// The entries of `units`.
    pub fn read_all(json: &Json, symbols: &str) -> Result<Vec<FileUnit>, Fault> {
        entries(json, "units", |entry| FileUnit::read(entry, symbols))
    }

    fn read(json: &Json, symbols: &str) -> Result<FileUnit, Fault> {
        check_keys(
            json,
            &[&["cells", "each", "sum", "table", "name", "french", "draw"], &relations::KEYS[..]]
                .concat(),
        )?;
        let most = if relations::is_declared(json) { Graph::LINE_LIMIT } else { Value::LIMIT };
        let cells = cells::list(&json["cells"], most).map_err(|f| f.under("cells"))?;
        let one = || {
            fault!(
                "it needs just one of `each`, `sum`, `table`, `count`, `weights` and `automaton`",
                "il faut une seule des clés `each`, `sum`, `table`, `count`, `weights` et `automaton`"
            )
        };
        let constraint = match (position::text(json, "each")?, total(&json["sum"])?, &json["table"])
        {
            (None, None, Json::Null) if relations::is_declared(json) => {
                relations::read(json, cells.len(), symbols)?.ok_or_else(one)?
            }
            _ if relations::is_declared(json) => return Err(one()),
            (Some("exactly-once"), None, Json::Null) => Constraint::ExactlyOnce,
            (Some("at-most-once"), None, Json::Null) => Constraint::AtMostOnce,
            (Some(_), None, Json::Null) => {
                return Err(fault!(
                    "`each` must be `exactly-once` or `at-most-once`",
                    "`each` doit être `exactly-once` ou `at-most-once`"
                ));
            }
            (None, Some(total), Json::Null) => Constraint::Sum(total),
            (None, None, rows) if !rows.is_null() => {
                table(rows, cells.len(), symbols).map_err(|fault| fault.under("table"))?
            }
            _ => return Err(one()),
        };
        check(&constraint, cells.len(), symbols)?;
        // A trace refers to cells and units by name, and a name is printed in sentences.
        let name = |key: &str| match position::text(json, key)?.map(str::trim) {
            Some(name)
                if name.is_empty()
                    || name.contains(crate::parse::is_unprintable)
                    || Position::parse(name).is_some() =>
            {
                Err(fault!(
                    "`{key}` must be one line of text, and no cell's name",
                    "`{key}` doit être une ligne de texte, autre que le nom d'une case"
                ))
            }
            name => Ok(name.map(str::to_owned)),
        };
        let draw = position::text(json, "draw")?.map(|draw| {
            let unknown = || {
                fault!(
                    "`draw` must be one of {known}",
                    "`draw` doit être l'un de {known}",
                    known = DRAWINGS.join(", ")
                )
            };
            DRAWINGS.into_iter().find(|&known| known == draw).ok_or_else(unknown)
        });
        let (name, french, draw) = (name("name")?, name("french")?, draw.transpose()?);
        Ok(FileUnit { name, french, cells, constraint, draw })
    }

    pub fn to_json(&self, graph: &Graph) -> Json {
        let mut json = json!({"cells": cells::write_list(&self.cells)});
        let spell = |row: &Vec<Value>| row.iter().map(|&v| graph.glyph(v)).collect::<String>();
        match &self.constraint {
            Constraint::ExactlyOnce => json["each"] = "exactly-once".into(),
            Constraint::Sum(total) => json["sum"] = (*total).into(),
            Constraint::Table(rows) => json["table"] = rows.iter().map(spell).collect(),
            Constraint::AtMostOnce => json["each"] = "at-most-once".into(),
            Constraint::Count(count) => relations::write_count(count, graph, &mut json),
            Constraint::Linear(sum) => relations::write_linear(sum, &mut json),
            Constraint::Automaton(words) => {
                json["automaton"] = relations::write_automaton(words, self.cells.len(), graph)
            }
            Constraint::Blocks(_) | Constraint::Connected(_) => {
                unreachable!("no file declares one")
            }
        }
        let named = [("name", self.name.as_deref()), ("french", self.french.as_deref())];
        for (key, text) in named.into_iter().chain([("draw", self.draw)]) {
            text.into_iter().for_each(|text| json[key] = text.into());
        }
        json
    }

    /// Adds units to a graph whose cells lie at `board`, in reading order.
    ///
    /// Fish take the units along rows to be disjoint, and those along columns too. So a straight
    /// unit has that course only if `lines` allows it, and no earlier one shares a cell with it.
    pub fn add_all(
        units: &[FileUnit],
        builder: &mut GraphBuilder,
        board: &[Position],
        lines: bool,
    ) -> Result<(), Fault> {
        let mut taken = HashSet::new();
        for (index, unit) in units.iter().enumerate() {
            let cells =
                cells::locate(&unit.cells, board).map_err(|f| in_entry("units", index, f))?;
            let distinct = lines && cells.len() > 1 && unit.constraint.is(UnitKind::AllDifferent);
            let along = |way: usize| {
                let line = |at: &Position| [at.row, at.column][way];
                let straight = unit.cells.iter().all(|at| line(at) == line(&unit.cells[0]));
                distinct && straight && cells.iter().all(|&cell| !taken.contains(&(way, cell)))
            };
            let way = (0..2).find(|&way| along(way));
            taken
                .extend(way.into_iter().flat_map(|way| cells.iter().map(move |&cell| (way, cell))));
            let course = way.map_or(Course::Area, |way| [Course::Across, Course::Down][way]);
            let id =
                builder.unit(Role::new("unit", "l'unité", course), cells, unit.constraint.clone());
            if unit.name.is_some() || unit.french.is_some() {
                let en = unit.name.clone().unwrap_or_else(|| format!("unit {}", index + 1));
                builder.name(id, &en, unit.french.as_deref().unwrap_or(&en));
            }
        }
        Ok(())
    }

    /// Refuses a name that two units have. The `declared` ones are the graph's last.
    pub fn check_names(declared: usize, graph: &Graph) -> Result<(), Fault> {
        let (mut seen, first) = (HashSet::new(), graph.units().len() - declared);
        let mut names = graph.units().filter(|_| declared > 0).map(|id| graph.unit(id).to_string());
        match names.position(|name| !seen.insert(name)) {
            Some(rank) => {
                let fault =
                    fault!("another unit has the same name", "une autre unité porte le même nom");
                Err(in_entry("units", rank.saturating_sub(first), fault))
            }
            None => Ok(()),
        }
    }

    pub fn decor(&self, graph: &Graph) -> Option<Decor> {
        let cells: Vec<CellId> = self.cells.iter().filter_map(|&at| graph.cell_at(at)).collect();
        match (self.draw, &self.constraint) {
            (None | Some("cage"), Constraint::Sum(total)) => {
                Some(Decor::Cage(cells, total.to_string()))
            }
            (Some("cage"), _) => Some(Decor::Cage(cells, String::new())),
            (Some("wall"), _) => Some(Decor::Wall(cells)),
            (Some("shade"), _) => Some(Decor::Shade(cells)),
            (Some("stroke"), _) => Some(Decor::Stroke(cells)),
            _ => None,
        }
    }
}
