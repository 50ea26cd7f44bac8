//! Takuzu: each row and column is half 0s and half 1s, with no three equal digits in a row. Only in
//! the variant `distinct` must all rows differ, and all columns.

use std::sync::Arc;

use hence::genre::{About, Clues, Code, Genre, Setter, Square};
use hence::graph::{Automaton, Constraint, GraphBuilder, Look, Meaning, Role, Symbol};
use hence::prelude::*;
use hence::puzzle::{Decor, Spelling};
use hence::read::Fault;

#[derive(Debug)]
struct Takuzu;

hence::genre!(Takuzu, built_in);

const DISTINCT: &str = "distinct";
const ABOUT: About = About::new("takuzu", ["Takuzu", "Takuzu"], [2, 10, 150])
    .game("unruly")
    .variants(&[DISTINCT], &["sans lignes égales"])
    .givens()
    .symmetric();

/// The longest side if lines must differ, since each two of them make a unit.
const DISTINCT_LIMIT: usize = 50;

const ZERO: Meaning = Meaning::new(
    Look::Glyph,
    ["0", "0s", "is a 0", "are 0s"],
    ["zéro", "zéros", "vaut 0", "valent 0"],
);
const ONE: Meaning =
    Meaning::new(Look::Glyph, ["1", "1s", "is a 1", "are 1s"], ["un", "uns", "vaut 1", "valent 1"]);

const LINES: [Role; 2] = [
    Role::ROW.broken(&[
        "row {row} has too many of one digit",
        "la ligne {row} a trop d'un même chiffre",
    ]),
    Role::COLUMN.broken(&[
        "column {column} has too many of one digit",
        "la colonne {column} a trop d'un même chiffre",
    ]),
];
const TRIPLES: [Role; 2] = [
    Role::new("triple", "le triplet", Course::Across)
        .called(&["the trio from {at} across", "le triplet horizontal depuis {at}"])
        .broken(&[
            "three equal digits run across from {at}",
            "trois chiffres égaux se suivent à droite depuis {at}",
        ]),
    Role::new("triple", "le triplet", Course::Down)
        .called(&["the trio from {at} down", "le triplet vertical depuis {at}"])
        .broken(&[
            "three equal digits run down from {at}",
            "trois chiffres égaux se suivent vers le bas depuis {at}",
        ]),
];
const PAIRS: [Role; 2] = [
    Role::new("two lines", "les deux lignes", Course::Area)
        .called(&["rows {row} and {n}", "les lignes {row} et {n}"])
        .broken(&["rows {row} and {n} are equal", "les lignes {row} et {n} sont égales"]),
    Role::new("two lines", "les deux lignes", Course::Area)
        .called(&["columns {column} and {n}", "les colonnes {column} et {n}"])
        .broken(&[
            "columns {column} and {n} are equal",
            "les colonnes {column} et {n} sont égales",
        ]),
];

/// That two lines of this length differ, when their cells are read by turns.
fn differ(len: usize) -> Result<Constraint, Fault> {
    let step = |rank: usize, [differs, last, ..]: [u32; 4], value: Value| match rank % 2 {
        0 => Some([differs, value.number(), 0, 0]),
        _ => Some([differs | u32::from(last != value.number()), 0, 0, 0]),
    };
    Ok(Constraint::Automaton(Arc::new(Automaton::new(2, 2 * len, &step, &|[differs, ..]| {
        differs == 1
    })?)))
}

impl Genre for Takuzu {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn check(&self, &Clues { width, height, variant, .. }: &Clues) -> Result<(), Fault> {
        if width % 2 == 1 || height % 2 == 1 {
            Err(Fault::worded(|lang| {
                say!(
                    lang,
                    "the grid is {width} by {height}, and its sides must be even",
                    "la grille fait {width} sur {height}, et ses côtés doivent être pairs"
                )
            }))
        } else if variant.is_some() && width.max(height) > DISTINCT_LIMIT {
            Err(Fault::worded(|lang| {
                say!(
                    lang,
                    "with distinct lines, a side is at most {DISTINCT_LIMIT}",
                    "sans lignes égales, un côté fait au plus {DISTINCT_LIMIT}"
                )
            }))
        } else {
            Ok(())
        }
    }

    fn compile(&self, clues: &Clues) -> Result<GraphBuilder, Fault> {
        self.check(clues)?;
        let mut builder =
            GraphBuilder::new([Symbol::new('0').means(&ZERO), Symbol::new('1').means(&ONE)]);
        (0..clues.squares.len()).for_each(|square| _ = builder.cell(clues.position(square)));
        let lines = Vec::from_iter(clues.lines().map(|line| Vec::from_iter(line.map(CellId::new))));
        let (start, triple) = (
            |cells: &[CellId]| clues.position(cells[0].index()),
            builder.count(3, Value::MARK, 1..=2),
        );
        for (way, lines) in [&lines[..clues.height], &lines[clues.height..]].into_iter().enumerate()
        {
            let (len, half) = (lines[0].len(), lines[0].len() as i32 / 2);
            let (count, differ) = (
                builder.count(len, Value::MARK, half..=half),
                clues.variant.map(|_| differ(len)).transpose()?,
            );
            for (rank, line) in lines.iter().enumerate() {
                builder.clue(LINES[way], (start(line), 0), line.iter().copied(), count.clone());
                for cells in line.windows(3) {
                    builder.clue(
                        TRIPLES[way],
                        (start(cells), 0),
                        cells.iter().copied(),
                        triple.clone(),
                    );
                }
                for (earlier, differ) in lines[..rank].iter().zip(differ.iter().cycle()) {
                    let cells = earlier.iter().zip(line).flat_map(|(&a, &b)| [a, b]);
                    builder.clue(
                        PAIRS[way],
                        (start(earlier), rank as u32 + 1),
                        cells,
                        differ.clone(),
                    );
                }
            }
        }
        Ok(builder)
    }

    fn decor(&self, _: &Clues, _: &Graph) -> Vec<Decor> {
        Vec::new()
    }

    fn spelling(&self) -> Spelling {
        Spelling::new('.', Some('/'))
    }

    fn takes_id(&self, flags: &str, _: &str) -> bool {
        matches!(flags, "" | "u")
    }

    /// Each letter is some blanks and then a digit. The last digit lies just past the grid.
    fn read_id(&self, clues: &mut Clues, flags: &str, code: &mut Code) -> Result<(), Fault> {
        let (count, mut at) = (clues.squares.len(), 0);
        clues.variant = flags.starts_with('u').then_some(DISTINCT);
        while at <= count {
            let letter = code.next().ok_or_else(|| Code::miscount(at.min(count - 1), count))?;
            let blanks = letter
                .to_digit(36)
                .and_then(|digit| digit.checked_sub(10))
                .ok_or_else(|| code.stray())?;
            at += blanks as usize;
            if blanks < 25 {
                clues
                    .squares
                    .get_mut(at)
                    .into_iter()
                    .for_each(|it| *it = Square::number(letter.is_uppercase().into()));
                at += 1;
            }
        }
        if at == count + 1 { Ok(()) } else { Err(Code::miscount(at, count)) }
    }

    fn write_id(&self, clues: &Clues) -> Option<String> {
        let (mut id, mut blanks) =
            (String::from(if clues.variant.is_some() { "u:" } else { ":" }), 0);
        for digit in clues.squares.iter().map(|square| square.number).chain([Some(0)]) {
            let Some(digit) = digit else {
                blanks += 1;
                continue;
            };
            id.extend(std::iter::repeat_n('z', blanks / 25));
            id.push(char::from(
                [b'a', b'A'][digit as usize] + (std::mem::take(&mut blanks) % 25) as u8,
            ));
        }
        Some(id)
    }

    fn invent(&self, mut clues: Clues, setter: &mut Setter) -> Option<Clues> {
        clues.squares = setter
            .solution(&clues)?
            .iter()
            .map(|value| Square::number(value.index() as u32))
            .collect();
        Some(clues)
    }
}
