//! Reads the `.gno` files of Gnonograms, whose sections are headed in brackets.

use super::bare::{fit, sized};
use super::clues::side;
use crate::parse::{HEIGHT, WIDTH, fault};
use crate::puzzle::{Credit, Puzzle};
use crate::read::{Fault, Lines};

/// What the lines of `[Description]` are.
const CREDITS: [Credit; 4] = [Credit::Title, Credit::Author, Credit::Date, Credit::Level];

fn uncommented(line: &str) -> &str {
    line.split(" //").next().unwrap_or(line).trim()
}

fn heading(line: &str) -> Option<String> {
    let name = uncommented(line).strip_prefix('[')?.strip_suffix(']')?;
    name.starts_with(char::is_alphabetic).then(|| name.to_lowercase())
}

/// Whether the input, from `first` lines on, is such a file.
pub(super) fn recognises(lines: &mut Lines<'_>, first: usize) -> bool {
    let mut name = |ahead: usize| lines.peek(ahead).and_then(heading).unwrap_or_default();
    matches!(&*name(first), "description" | "license" | "dimensions")
        && (first..first + 20).any(|ahead| name(ahead) == "dimensions")
}

/// Reads the whole input.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<Puzzle, Fault> {
    let (first, all) = (lines.number(), lines.peek_rest(0));
    let mut sections = std::collections::BTreeMap::<String, Vec<(usize, String)>>::new();
    let mut current = String::new();
    for (number, line) in (first..).zip(all.lines()) {
        match heading(line) {
            Some(name) if sections.contains_key(&name) => {
                let name = Fault::quote(uncommented(line));
                return Err(fault!("the key {name} comes twice", "la clé {name} figure deux fois")
                    .on_line(number));
            }
            Some(name) => current = name,
            None => {
                let section = sections.entry(current.clone()).or_default();
                section.push((number, uncommented(line).to_owned()));
            }
        }
    }
    let mut section = |name: &str, count: Option<usize>| {
        let mut section = sections.remove(name).unwrap_or_default();
        fit(&mut section, count);
        section
    };
    let [height, width] = &section("dimensions", Some(2))[..] else {
        let fault = fault!(
            "`[Dimensions]` must have the height and the width, on a line each",
            "`[Dimensions]` doit donner la hauteur et la largeur, chacune sur sa ligne"
        );
        return Err(fault.on_line(first));
    };
    let size =
        |name, (line, text): &(usize, String)| side(name, text).map_err(|f| f.on_line(*line));
    let (height, width) = (size(HEIGHT, height)?, size(WIDTH, width)?);
    let (rows, columns) =
        (section("row clues", Some(height)), section("column clues", Some(width)));
    let puzzle = sized(&rows, height, &columns, width).map_err(|fault| fault.on_line(first))?;
    let credits = CREDITS.into_iter().zip(section("description", None));
    let credits = credits.chain([Credit::Licence].into_iter().zip(section("license", None)));
    Ok(puzzle.with_credits(credits.map(|(credit, (_, text))| (credit, text))))
}
