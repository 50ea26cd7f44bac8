//! Custom puzzles, whose file declares every cell and unit.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value as Json, json};

use super::file::units::FileUnit;
use super::file::{self, cells};
use crate::graph::{Candidate, Graph, GraphBuilder, Position, Symbol, Value};
use crate::parse::fault;
use crate::puzzle::{Decor, Layout, Puzzle};
use crate::read::{Family, FamilyPlugin, Fault, Lines, Options, Puzzles, position};
use crate::{Lang, say};

#[derive(Debug)]
struct Customs;

inventory::submit!(FamilyPlugin::new(&Customs).built_in());

impl Family for Customs {
    fn name(&self) -> &'static str {
        "custom"
    }

    fn formats(&self) -> &'static str {
        "TOML or JSON with `symbols` and `units`"
    }

    fn french_formats(&self) -> &'static str {
        "du TOML ou du JSON avec `symbols` et `units`"
    }

    fn recognises(&self, _: &str, _: &Options) -> bool {
        false
    }

    fn read(&self, _: &mut Lines<'_>, _: &Options) -> Option<Result<Puzzle, Fault>> {
        None
    }

    fn read_document(
        &self,
        lines: &mut Lines<'_>,
        first: usize,
        options: &Options,
    ) -> Option<Puzzles> {
        let claims = |json: &Json| json["kind"] != "sudoku" && self.recognises_json(json);
        file::document(self, &["board"], claims, (lines, first), options)
    }

    /// A sudoku can have units too, but then it has a size.
    fn recognises_json(&self, json: &Json) -> bool {
        let has = |key: &str| json.get(key).is_some();
        json["kind"] == "custom" && !has("puzzle") || has("units") && has("symbols") && !has("size")
    }

    fn read_json(&self, json: &Json, options: &Options) -> Result<Puzzle, Fault> {
        options.refuse_variants("a custom puzzle")?;
        file::check_version(json)?;
        let layout = Arc::new(Custom::read(json)?);
        position::read(layout.clone(), json, |grid| cells::values(&layout.graph, grid))
    }

    /// A Latin square with a hole, where each sort of unit that a file can declare has been added.
    fn samples(&self, seed: u64) -> Vec<Puzzle> {
        let mut rng = Rng::with_seed(seed);
        let (step, start) = (rng.u32(1..5), rng.u32(..5));
        let number = |row: u32, column: u32| (row * step + column + start) % 5 + 1;
        let mut units = vec![
            json!({"cells": "r5c1-r5c4", "each": "at-most-once"}),
            json!({"cells": "r1c5-r4c5", "sum": 15 - number(5, 5)}),
            json!({"cells": "r1c1-r1c2", "sum": number(1, 1) + number(1, 2)}),
        ];
        for line in 1..5 {
            units.push(json!({"cells": format!("r{line}c1-r{line}c5"), "each": "exactly-once"}));
            units.push(json!({"cells": format!("r1c{line}-r5c{line}"), "each": "exactly-once"}));
            // Three cells keep their total, and those that share no line may repeat a value.
            let (row, column) = (rng.u32(1..4), line);
            let total = number(row, column) + number(row, column + 1) + number(row + 1, column);
            let rows = (0..125).map(|n| [n / 25 + 1, n / 5 % 5 + 1, n % 5 + 1]);
            let rows = rows.filter(|row| row.iter().sum::<u32>() == total);
            let table: Vec<String> = rows.map(|[a, b, c]| format!("{a}{b}{c}")).collect();
            let cells = format!("r{row}c{column}-r{row}c{} r{}c{column}", column + 1, row + 1);
            units.push(json!({"cells": cells, "table": table}));
        }
        let json = json!({"symbols": "12345", "units": units});
        self.read_json(&json, &Options::default()).into_iter().collect()
    }
}

#[derive(Debug)]
struct Custom {
    units: Vec<FileUnit>,
    graph: Arc<Graph>,
}

impl Custom {
    fn read(json: &Json) -> Result<Custom, Fault> {
        let symbols = position::text(json, "symbols")?.ok_or_else(|| {
            fault!(
                "a custom puzzle needs `symbols`, such as \"1234\"",
                "une grille libre a besoin de `symbols`, par exemple \"1234\""
            )
        })?;
        let reserved = |c: char| {
            matches!(c, '.' | '|' | '-' | '+' | '\u{2500}'..='\u{257f}')
                || crate::parse::is_unprintable(c)
        };
        if !(1..=Value::LIMIT).contains(&symbols.chars().count()) || symbols.contains(reserved) {
            return Err(fault!(
                "`symbols` must be 1 to {limit} characters, other than `.` and those of frames",
                "`symbols` doit avoir de 1 à {limit} caractères, autres que `.` et ceux des \
                 cadres",
                limit = Value::LIMIT
            ));
        }
        let units = FileUnit::read_all(json, symbols)?;
        if units.is_empty() {
            return Err(fault!(
                "a custom puzzle needs `units`",
                "une grille libre a besoin de `units`"
            ));
        }
        let board: BTreeSet<Position> = match &json["board"] {
            Json::Null => units.iter().flat_map(|unit| &unit.cells).copied().collect(),
            list => cells::list(list, usize::from(cells::SIDE_LIMIT).pow(2))
                .map_err(|fault| fault.under("board"))?
                .into_iter()
                .collect(),
        };
        Custom::new(symbols, board, units)
    }

    fn new(
        symbols: &str,
        board: BTreeSet<Position>,
        units: Vec<FileUnit>,
    ) -> Result<Custom, Fault> {
        let mut builder = GraphBuilder::new(symbols.chars().map(Symbol::new));
        let board: Vec<Position> = board.into_iter().inspect(|&at| _ = builder.cell(at)).collect();
        FileUnit::add_all(&units, &mut builder, &board, true)?;
        let graph = builder.build()?;
        FileUnit::check_names(units.len(), &graph)?;
        Ok(Custom { units, graph: Arc::new(graph) })
    }
}

/// The same puzzle as a custom one, with the same names for its cells and units, if a file can
/// declare them.
pub(crate) fn restate(puzzle: &Puzzle) -> Option<Puzzle> {
    let graph = puzzle.graph();
    if graph.is_binary() || !graph.has_only_squares() {
        return None;
    }
    let symbols = graph.glyphs(graph.values());
    let units = graph.units().map(|unit| FileUnit::of(graph, unit)).collect::<Option<_>>()?;
    let board = graph.cells().map(|cell| graph.position(cell)).collect();
    let custom = Arc::new(Custom::new(&symbols, board, units).ok()?);
    let moved = |list: &[Candidate]| -> Option<Vec<Candidate>> {
        let cell = |c: &Candidate| custom.graph.cell_at(graph.position(c.cell()));
        list.iter().map(|c| Some(Candidate::new(cell(c)?, c.value()))).collect()
    };
    let (premises, progress) = (puzzle.premises(), puzzle.progress());
    let bare =
        Puzzle::new(custom.clone(), moved(premises.placed)?, moved(premises.removed)?).ok()?;
    bare.with_progress(
        moved(&[progress.placed, puzzle.repeats()].concat())?,
        moved(progress.removed)?,
    )
    .ok()
}

impl Layout for Custom {
    fn kind(&self) -> &'static str {
        "custom"
    }

    fn describe(&self, lang: Lang) -> String {
        let (width, height) = (self.graph.width(), self.graph.height());
        say!(lang, "Custom puzzle {width}×{height}", "Grille libre {width}×{height}")
    }

    fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    fn to_json(&self, puzzle: &Puzzle) -> Json {
        let (graph, mut json) = (&self.graph, Json::from(position::write(puzzle)));
        let board: Vec<Position> = graph.cells().map(|cell| graph.position(cell)).collect();
        json["version"] = file::VERSION.into();
        json["symbols"] = graph.glyphs(graph.values()).into();
        json["board"] = cells::write_list(&board);
        json["units"] = self.units.iter().map(|unit| unit.to_json(graph)).collect();
        json
    }

    fn decor(&self) -> Vec<Decor> {
        self.units.iter().filter_map(|unit| unit.decor(&self.graph)).collect()
    }
}
