//! What a reader has gathered of a setter's puzzle, and the puzzle that it makes.

use super::super::Design;
use super::super::shape::{Variants, box_size, labelled_groups};
use crate::clue::Clue;
use crate::graph::{Candidate, CellId, Position, Value, Values};
use crate::parse::fault;
use crate::puzzle::{Credit, Puzzle};
use crate::read::Fault;
use crate::{Lang, say};

/// A row and a column from 0, which may lie just outside the grid.
pub(super) type Square = (i32, i32);

pub(super) struct Sketch {
    pub side: usize,
    /// The region of each cell, if it is in one.
    pub regions: Vec<Option<u32>>,
    /// The digit that is given in each cell, or else those that it is kept to.
    givens: Vec<Option<u32>>,
    marks: Vec<Option<Values>>,
    /// The digits that the file says solve it, where it does.
    pub solution: Vec<Option<u32>>,
    clues: Vec<Clue>,
    pub credits: Vec<(Credit, String)>,
    warnings: Vec<[String; 2]>,
}

/// The box of each cell, for boxes of so many rows and columns.
fn boxes(side: usize, (high, wide): (usize, usize)) -> Vec<Option<u32>> {
    (0..side * side).map(|at| Some((at / side / high * high + at % side / wide) as u32)).collect()
}

/// The cells of each region, by their first cells.
pub(super) fn groups(regions: &[Option<u32>], side: usize) -> Vec<Vec<Position>> {
    let places =
        |group: Vec<usize>| group.iter().map(|&at| Position::of_square(at, side)).collect();
    labelled_groups(regions).into_iter().map(places).collect()
}

impl Sketch {
    /// An empty grid with the usual boxes.
    pub fn new(side: usize) -> Result<Sketch, Fault> {
        Design::new(side, [""; 0])?;
        let none = vec![None; side * side];
        let regions = box_size(side).map_or(none.clone(), |size| boxes(side, size));
        let (givens, solution, marks) = (none.clone(), none, vec![None; side * side]);
        let (clues, credits, warnings) = Default::default();
        Ok(Sketch { side, regions, givens, marks, solution, clues, credits, warnings })
    }

    pub fn has(&self, (row, column): Square) -> bool {
        (0..self.side as i32).contains(&row) && (0..self.side as i32).contains(&column)
    }

    pub fn square(&self, index: usize) -> Square {
        ((index / self.side) as i32, (index % self.side) as i32)
    }

    fn position(&self, at @ (row, column): Square) -> Result<Position, Fault> {
        let outside = || {
            fault!(
                "r{row}c{expected} is not in the grid",
                "L{row}C{expected} n'est pas dans la grille",
                row = row + 1,
                expected = column + 1
            )
        };
        self.has(at)
            .then_some(Position { row: row as u16, column: column as u16 })
            .ok_or_else(outside)
    }

    fn value(&self, digit: u32, at: Position) -> Result<Value, Fault> {
        match digit as usize {
            digit if (1..=self.side).contains(&digit) => Ok(Value::new(digit - 1)),
            _ => Err(fault!(
                "{digit} at {at} is outside 1-{limit}",
                "{digit} en {at} est hors de 1-{limit}",
                limit = self.side,
                at
            )),
        }
    }

    pub fn give(&mut self, at: Square, digit: u32) -> Result<(), Fault> {
        let position = self.position(at)?;
        self.value(digit, position)?;
        match self.givens[at.0 as usize * self.side + at.1 as usize].replace(digit) {
            Some(other) if other != digit => {
                Err(fault!("{position} has two values", "{position} a deux valeurs", position))
            }
            _ => Ok(()),
        }
    }

    /// Keeps a cell to some digits.
    pub fn keep(&mut self, at: Square, digits: &[u32]) -> Result<(), Fault> {
        let position = self.position(at)?;
        let kept =
            digits.iter().map(|&digit| self.value(digit, position)).collect::<Result<_, _>>()?;
        let marks = &mut self.marks[at.0 as usize * self.side + at.1 as usize];
        *marks = Some(marks.unwrap_or(kept) & kept);
        Ok(())
    }

    pub fn add(&mut self, kind: &str, numbers: &[u32], cells: &[Square]) -> Result<(), Fault> {
        let mut cells = cells.iter().map(|&at| self.position(at)).collect::<Result<Vec<_>, _>>()?;
        if matches!(
            kind,
            "killer" | "extra-region" | "quadruple" | "white-dot" | "black-dot" | "x" | "v"
        ) {
            cells.sort_unstable();
        }
        // Editors keep a line that was started and never drawn.
        if cells.len() != 1 || !crate::clue::ClueKind::named(kind)?.usage().ends_with("LINE") {
            self.clues.push(Clue::new(kind, numbers, &cells)?);
        }
        Ok(())
    }

    pub fn has_clue(&self, kind: &str) -> bool {
        self.clues.iter().any(|clue| clue.kind().name() == kind)
    }

    /// An arrow whose circle has one cell or more, with a shaft that does not list them.
    pub fn arrow(&mut self, circle: &[Square], shaft: &[Square]) -> Result<(), Fault> {
        let mut cells = circle.to_vec();
        cells.sort_unstable();
        cells.extend(shaft);
        match circle.len() {
            _ if shaft.is_empty() => Ok(()),
            1 => self.add("arrow", &[], &cells),
            width => self.add("pill-arrow", &[width as u32], &cells),
        }
    }

    /// The cells from one on, step by step, to the edge.
    pub fn ray(&self, from: Square, (down, along): Square) -> Vec<Square> {
        let squares = (0..).map(|far| (from.0 + far * down, from.1 + far * along));
        squares.take_while(|&at| self.has(at)).collect()
    }

    /// The row or column that a square outside the grid looks along.
    pub fn facing(&self, (row, column): Square) -> Result<Vec<Square>, Fault> {
        let steps =
            [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(|_| !self.has((row, column)));
        let mut lines = steps.map(|step| self.ray((row + step.0, column + step.1), step));
        let stray = || {
            fault!(
                "r{row}c{expected} faces no row or column",
                "L{row}C{expected} ne fait face à aucune ligne ni colonne",
                row = row + 1,
                expected = column + 1
            )
        };
        lines.find(|line| !line.is_empty()).ok_or_else(stray)
    }

    pub fn warn(&mut self, words: &dyn Fn(Lang) -> String) {
        let warning = [Lang::En, Lang::Fr].map(words);
        self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
    }

    /// Keeps the setter's own statement of the rules, and warns unless it says no more than the usual.
    pub fn rules(&mut self, prose: &str) {
        let words = prose.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
        let usual = ["", "normal", "standard", "classic", "regular", "sudoku", "rules", "apply"];
        if words.into_iter().any(|word| !usual.contains(&&*word)) {
            self.warn(&|lang| say!(
                lang,
                "the setter's rules are also given as text, which is not read: a rule that stands only there is left out",
                "les règles de l'auteur figurent aussi en toutes lettres, et ce texte n'est pas lu : une règle qui ne figure que là est ignorée"
            ));
        }
        self.credits.push((Credit::Comment, prose.into()));
    }

    /// Warns of a drawing that stands for no clue.
    pub fn drawing(&mut self, name: &str) {
        self.warn(&|lang| {
            say!(
                lang,
                "drawings (`{name}`) are left out, and may carry a rule",
                "des dessins (`{name}`) sont ignorés, et peuvent porter une règle"
            )
        });
    }

    fn design(&mut self, variants: Variants) -> Result<Design, Fault> {
        let side = self.side;
        if variants.has("samurai") {
            return Err(fault!(
                "this holds one grid, and a samurai has five",
                "il y a là une grille, et un samouraï en a cinq"
            ));
        }
        let (mut design, regions) =
            (Design::new(side, variants.names(Lang::En))?, groups(&self.regions, side));
        let mut sizes =
            (1..=side).filter(|&high| side.is_multiple_of(high)).map(|high| (high, side / high));
        match sizes.find(|&size| groups(&boxes(side, size), side) == regions) {
            _ if variants.has("latin") => {}
            Some((high, wide)) if high.min(wide) > 1 => design = design.with_boxes(high, wide),
            None if !self.regions.contains(&None) => design = design.with_regions(regions),
            lines => {
                design.shape.variants = variants.with(["latin"])?;
                for region in regions.iter().filter(|_| lines.is_none()) {
                    design = design.with_clue(Clue::new("jigsaw", &[], region)?);
                }
            }
        }
        let both = ["rising-diagonal", "falling-diagonal"];
        if both.iter().all(|kind| self.has_clue(kind)) {
            self.clues.retain(|clue| !both.contains(&clue.kind().name()));
            self.add("diagonals", &[], &[])?;
        }
        Ok(self.clues.drain(..).fold(design, Design::with_clue))
    }

    pub fn finish(mut self, variants: Variants) -> Result<Puzzle, Fault> {
        let layout = self.design(variants)?.layout()?;
        let (graph, value) = (layout.graph(), |digit: u32| Value::new(digit as usize - 1));
        let cells = || graph.cells().zip(self.givens.iter().zip(&self.marks));
        let givens =
            cells().filter_map(|(cell, (given, _))| Some(Candidate::new(cell, value((*given)?))));
        let lost =
            |marks: &Option<Values>| marks.map_or(Values::NONE, |kept| graph.values() - kept);
        let barred = cells()
            .find(|(_, (given, marks))| given.is_some_and(|d| lost(marks).contains(value(d))));
        if let Some((cell, _)) = barred {
            let at = graph.position(cell);
            return Err(fault!(
                "the given at {at} is not among its marks",
                "le chiffre donné en {at} n'est pas parmi ses candidats",
                at
            ));
        }
        let excluded =
            cells().filter(|it| it.1.0.is_none()).flat_map(|(c, (_, marks))| lost(marks).at(c));
        let puzzle = Puzzle::new(layout.clone(), givens.collect(), excluded.collect())?;

        let digit = |digit: &Option<u32>| {
            digit.filter(|&d| (1..=self.side).contains(&(d as usize))).map(value)
        };
        let solution: Option<Vec<Value>> = self.solution.iter().map(digit).collect();
        if let Some(solution) = solution.filter(|all| all.len() == graph.cells().len())
            && broken(&puzzle, &solution, Lang::En).is_some()
        {
            self.warn(&|lang| {
                let what = broken(&puzzle, &solution, lang).unwrap_or_default();
                say!(
                    lang,
                    "the solution that comes with the puzzle breaks {what}: it is wrong, or a rule is not the usual one",
                    "la solution fournie avec la grille contredit {what} : elle est fausse, ou une règle n'est pas la règle habituelle"
                )
            });
        }
        let puzzle = puzzle.with_credits(self.credits);
        Ok(self.warnings.iter().fold(puzzle, |puzzle, [en, fr]| puzzle.with_warning(en, fr)))
    }
}

/// The first cell or unit that a full grid does not suit.
fn broken(puzzle: &Puzzle, solution: &[Value], lang: Lang) -> Option<String> {
    let (graph, premises) = (puzzle.graph(), puzzle.premises());
    let holds = |c: &&Candidate| solution[c.cell().index()] == c.value();
    let wrong =
        premises.placed.iter().find(|c| !holds(c)).or_else(|| premises.removed.iter().find(holds));
    let unit = graph.units().find(|&unit| {
        let held = graph.unit(unit).cells().iter().map(|cell: &CellId| solution[cell.index()]);
        !graph.unit(unit).constraint().accepts(&held.collect::<Vec<_>>())
    });
    let cell = wrong.map(|wrong| graph.cell_name(wrong.cell(), lang));
    cell.or(unit.map(|unit| graph.unit_name(unit, lang))).map(str::to_owned)
}
