//! The words that a rule's wording is built from.

use smallvec::SmallVec;

use crate::graph::{CellId, Constraint, UnitId, Value, Values};
use crate::language::capitalised;
use crate::state::Grid;
use crate::step::{Bounds, Pattern, Reason, Set, Step};
use crate::{Lang, say};

/// A step about to be told, with names for its parts in the reader's language.
///
/// French names of units carry their article (`la ligne 4`, `le bloc 5`), so write them after
/// `dans` or as a subject, never after `de` or `à`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Telling<'a> {
    /// The reader's language.
    pub lang: Lang,
    /// The position just before the step.
    pub grid: &'a Grid,
    /// The step.
    pub step: &'a Step,
    /// A word for each value, if they are to be told by those and not by their symbols.
    pub(crate) names: &'a [String],
}

impl<'a> Telling<'a> {
    pub(crate) fn new(lang: Lang, grid: &'a Grid, step: &'a Step) -> Self {
        Telling { lang, grid, step, names: &[] }
    }

    /// The step's reason.
    #[inline]
    pub fn reason(&self) -> &'a Reason {
        self.step.reason()
    }

    /// `r3c7`
    #[inline]
    pub fn cell(&self, cell: CellId) -> &'a str {
        self.grid.graph().cell_name(cell, self.lang)
    }

    /// `row 3`
    #[inline]
    pub fn unit(&self, unit: UnitId) -> &'a str {
        self.grid.graph().unit_name(unit, self.lang)
    }

    /// `7`
    #[inline]
    pub fn value(&self, value: Value) -> char {
        self.grid.graph().glyph(value)
    }

    /// What a cell with this value is, if values have names: `filled`, `red`.
    #[inline]
    pub(crate) fn said(&self, value: Value) -> Option<String> {
        let name = self.names.get(value.index())?;
        Some(match self.grid.graph().symbol(value).adjective {
            Some(_) => name.clone(),
            None => say!(self.lang, "{name}", "en {name}"),
        })
    }

    /// `r3c7, r3c8 and r4c1`, or for edges `the top and left of r3c7`.
    pub fn cells(&self, cells: impl IntoIterator<Item = CellId>) -> String {
        if self.grid.graph().has_edges() {
            return self.sides(cells.into_iter().collect());
        }
        self.list(cells.into_iter().map(|cell| self.cell(cell)))
    }

    /// `rows 1, 3 and 7`, or each unit's own name if they are not all rows or all columns.
    pub fn units(&self, units: impl IntoIterator<Item = UnitId>) -> String {
        let names = Vec::from_iter(units.into_iter().map(|unit| self.unit(unit)));
        let roles = self.lang.pick(
            [("row ", "rows"), ("column ", "columns")],
            [("la ligne ", "les lignes"), ("la colonne ", "les colonnes")],
        );
        let together = roles.into_iter().filter(|_| names.len() > 1).find_map(|(one, several)| {
            let numbers: Option<Vec<_>> = names.iter().map(|name| name.strip_prefix(one)).collect();
            Some(format!("{several} {}", self.list(numbers?)))
        });
        together.unwrap_or_else(|| self.list(names))
    }

    /// The cells of one part of the step's [`Pattern::parts`]. There are none if it has no such part.
    pub fn part(&self, name: &str) -> &'a [CellId] {
        let Some(Pattern::Parts { parts }) = self.step.pattern() else { return &[] };
        parts.iter().find(|part| part.0 == name).map_or(&[], |part| &part.1)
    }

    /// The same words, with a capital to start a sentence.
    pub fn capitalised(&self, words: &str) -> String {
        capitalised(words)
    }

    /// `1, 4 and 7`
    pub fn values(&self, values: Values) -> String {
        match values.single() {
            Some(value) => self.value(value).into(),
            None => self.list(values.iter().map(|value| String::from(self.value(value)))),
        }
    }

    /// `1, 4 or 7`
    pub fn either(&self, values: Values) -> String {
        let name = |value: Value| self.names.get(value.index()).cloned();
        let values = values.iter().map(|v| name(v).unwrap_or_else(|| self.value(v).to_string()));
        join(values, self.lang.pick(" or ", " ou "))
    }

    /// `a, b and c`
    pub fn list(&self, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        join(items, self.lang.pick(" and ", " et "))
    }

    /// Where the reason's bases lie, each cell or unit named once: `r4c2 and r4c7`.
    pub fn bases(&self) -> String {
        self.homes(self.reason().bases())
    }

    /// Where the reason's covers lie, each cell or unit named once: `column 2 and column 7`.
    pub fn covers(&self) -> String {
        self.homes(self.reason().covers())
    }

    /// The values whose places the reason counts: `1 and 4`.
    pub fn counted(&self) -> String {
        let sets = self.reason().bases().iter().chain(self.reason().covers());
        let values = sets.filter_map(|set| match set {
            Set::Places(_, value) => Some(*value),
            Set::Cell(_) | Set::Pair(..) | Set::Counted(_) => None,
        });
        self.values(values.collect())
    }

    /// The open cells that the reason's bases lie in, in order.
    pub fn pattern(&self) -> Vec<CellId> {
        let members = self.reason().bases().iter().flat_map(|&base| self.grid.members(base));
        let mut cells: Vec<CellId> = members.map(|member| member.cell()).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The cell or the unit that a set lies in.
    #[inline]
    pub(crate) fn home(&self, set: Set) -> &'a str {
        match set {
            Set::Cell(cell) => self.cell(cell),
            Set::Places(unit, _) | Set::Pair(unit, ..) | Set::Counted(unit) => self.unit(unit),
        }
    }

    fn homes(&self, sets: &[Set]) -> String {
        if let [only] = *sets {
            return self.home(only).to_owned();
        }
        let mut names: SmallVec<[&str; 8]> = SmallVec::new();
        for name in sets.iter().map(|&set| self.home(set)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        self.list(names)
    }

    /// The unit that the reason speaks of, with its clue: `Row 3 (2 4 2)`, `Cage 5 (16 in 2)`.
    pub fn line(&self) -> String {
        let Reason::Unit { unit, .. } = *self.reason() else { return String::new() };
        let name = self.unit(unit);
        let bare = self.lang.pick(name, name.split_once(' ').map_or(name, |(_, bare)| bare));
        match self.grid.unit(unit).constraint() {
            Constraint::Blocks(_) => {}
            Constraint::Sum(total) => {
                let (name, len) = (capitalised(bare), self.grid.unit(unit).cells().len());
                return say!(self.lang, "{name} ({total} in {len})", "{name} ({total} en {len})");
            }
            _ => return capitalised(name),
        }
        let (mut line, blocks) = (capitalised(bare) + " (", self.grid.unit(unit).blocks().len());
        line.reserve(4 * blocks);
        for block in 0..blocks {
            line += if block == 0 {
                ""
            } else if self.names.len() > 2 {
                ", "
            } else {
                " "
            };
            line += &self.clue(unit, block);
        }
        line + if blocks == 0 { "0)" } else { ")" }
    }

    /// A block of that line, told apart from its twins: `the second 2`.
    pub fn block(&self, bounds: Bounds) -> String {
        let Reason::Unit { unit, .. } = *self.reason() else { return String::new() };
        let (blocks, index) = (self.grid.unit(unit).blocks(), bounds.block());
        if index >= blocks.len() {
            return say!(self.lang, "no block", "aucun bloc");
        }
        let twins = |among: &[_]| among.iter().filter(|&twin| *twin == blocks[index]).count();
        let clue = self.clue(unit, index);
        if twins(blocks) == 1 {
            return say!(self.lang, "the {clue}", "le {clue}");
        }
        let rank = ordinal(twins(&blocks[..=index]), self.lang);
        say!(self.lang, "the {rank} {clue}", "le {rank} {clue}")
    }

    /// A block's number, and its symbol if the puzzle has more than one colour.
    fn clue(&self, unit: UnitId, block: usize) -> String {
        let block = self.grid.unit(unit).blocks()[block];
        match self.grid.graph().value_count() {
            2 => block.len.to_string(),
            _ if let Some(name) = self.names.get(block.value.index()) => {
                let len = block.len;
                say!(self.lang, "{name} {len}", "{len} {name}")
            }
            _ if self.value(block.value).is_ascii_digit() => {
                format!("{}×{}", block.len, self.value(block.value))
            }
            _ => format!("{}{}", block.len, self.value(block.value)),
        }
    }
}

fn join(items: impl IntoIterator<Item = impl AsRef<str>>, last: &str) -> String {
    let (mut text, mut items) = (String::with_capacity(48), items.into_iter().peekable());
    while let Some(item) = items.next() {
        if !text.is_empty() {
            text.push_str(if items.peek().is_some() { ", " } else { last });
        }
        text.push_str(item.as_ref());
    }
    text
}

fn ordinal(rank: usize, lang: Lang) -> String {
    let en = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let fr = ["premier", "deuxième", "troisième", "quatrième", "cinquième", "sixième"];
    if let Some(&word) = lang.pick(en, fr).get(rank - 1) {
        return word.to_owned();
    }
    let suffix = match (rank % 100, rank % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    say!(lang, "{rank}{suffix}", "{rank}e")
}
