//! The family that a genre makes: it finds the genre's puzzles in an input.

use std::sync::LazyLock;

use serde_json::Value as Json;

use super::links::{self, Link};
use super::typed::{self, Heading};
use super::{Genre, board, file, setter};
use crate::draft::{Attempt, Draft};
use crate::parse::{fault, literal};
use crate::puzzle::Puzzle;
use crate::read::{Family, FamilyPlugin, Fault, Lines, Options, Puzzles, is_kind};

/// A genre as a family.
#[derive(Debug)]
pub struct Pencil(pub &'static dyn Genre);

inventory::collect!(Pencil);

/// A comment is told from a row that starts with a black square by its words.
fn comment(line: &str) -> Option<&str> {
    let text = line.trim().strip_prefix('#').or(line.trim().strip_prefix("//"))?;
    let is_letter = |c: char| c.is_alphabetic() && !"xXB".contains(c);
    text.contains(is_letter).then(|| text.trim().trim_start_matches("Title:"))
}

/// Whether the next line is a spreadsheet's empty row: only tabs, as many as `like` has or, with none
/// before it, as the first row that is not empty.
fn is_empty_row(lines: &mut Lines<'_>, like: Option<&str>) -> bool {
    let shape = |line: &str| (line.matches('\t').count(), line.trim().is_empty());
    let Some(own @ (1.., true)) = lines.peek(0).map(shape) else { return false };
    let mut onward = (1..=u8::MAX.into()).map_while(|ahead| lines.peek(ahead).map(shape));
    match like {
        Some(row) => shape(row).0 == own.0,
        None => onward.find(|&other| other != own) == Some((own.0, false)),
    }
}

impl Pencil {
    /// Every linked genre, by name.
    pub(super) fn all() -> &'static [&'static dyn Genre] {
        static ALL: LazyLock<Vec<&dyn Genre>> = LazyLock::new(|| {
            let mut all = Vec::from_iter(inventory::iter::<Pencil>.into_iter().map(|it| it.0));
            all.sort_by_key(|genre| genre.about().name);
            all.dedup_by_key(|genre| genre.about().name);
            all
        });
        &ALL
    }

    /// Whether the user, or the name of the file, says that the input is of this genre.
    fn is_asked(&self, options: &Options) -> bool {
        options.kind.as_deref().unwrap_or(options.extension()) == self.name()
    }

    /// Its address or ID on a line, unless another family would have read that without it.
    fn link<'l>(&self, line: &'l str, options: &Options) -> Option<Link<'l>> {
        let is_asked = self.is_asked(options);
        let is_anothers = |link: &Link<'_>| {
            FamilyPlugin::trailing().any(|(other, is_built_in)| {
                let own = || Options::default().with_kind(other.name());
                let reads = || {
                    other
                        .read(&mut Lines::new(line.as_bytes()), &own())
                        .is_some_and(|it| it.is_ok())
                };
                !(is_built_in && link.is_named)
                    && other.recognises(line, options)
                    && (!is_built_in || reads())
            })
        };
        Link::find(self.0, line, is_asked).filter(|link| is_asked || !is_anothers(link))
    }

    /// Its heading on a line. A bare name may be a sudoku's title, so it takes a size as well.
    fn heading(&self, line: &str, options: &Options) -> Option<Heading> {
        Heading::of(self.0.about(), line).filter(|it| it.size.is_some() || self.is_asked(options))
    }

    /// The rows from the next line on, as far as a heading says or else up to a blank line.
    fn grid(
        &self,
        lines: &mut Lines<'_>,
        heading: Option<&Heading>,
        options: &Options,
    ) -> Result<super::Clues, Fault> {
        let (about, first, mut rows, mut taken) = (self.0.about(), lines.number(), Vec::new(), 0);
        while lines.has_room(taken) {
            let number = lines.number();
            let is_kept = is_empty_row(lines, rows.last().map(|row: &(usize, String)| &*row.1));
            let Some(line) = lines.peek(0).filter(|line| is_kept || !line.trim().is_empty()) else {
                break;
            };
            let is_row = !typed::is_frame(line) && comment(line).is_none();
            if self.heading(line, options).is_some() || !rows.is_empty() && line.contains("://") {
                break;
            }
            // One line can hold all the rows, as in a solution.
            let is_joined = line.contains('/') && !line.contains(':');
            let own = line.split(|c| c == '/' && is_joined).filter(|_| is_row);
            rows.extend(own.map(|row| (number, row.to_owned())));
            taken += line.len().max(64);
            lines.advance();
            if is_joined && is_row {
                break;
            }
        }
        let clues = typed::read(about, &rows).map_err(|fault| fault.on_line(first))?;
        match heading.and_then(|heading| heading.size) {
            Some((width, height)) if (width, height) != (clues.width, clues.height) => {
                let (across, down) = (clues.width, clues.height);
                Err(fault!(
                    "the heading says {width} by {height}, and the grid is {across} by {down}",
                    "le titre annonce {width} sur {height}, et la grille fait {across} sur {down}"
                ))
            }
            _ => Ok(clues),
        }
    }
}

impl Family for Pencil {
    fn name(&self) -> &'static str {
        self.0.about().name
    }

    fn formats(&self) -> &'static str {
        "an address, an ID, or a typed grid"
    }

    fn french_formats(&self) -> &'static str {
        "une adresse, un identifiant, ou une grille saisie"
    }

    fn variants(&self) -> &'static [&'static str] {
        self.0.about().variants
    }

    fn recognises(&self, line: &str, options: &Options) -> bool {
        self.is_asked(options)
            && literal::opening(line).is_none()
            && !line.trim().is_empty()
            && comment(line).is_none()
            || self.heading(line, options).is_some()
            || self.link(line, options).is_some()
    }

    fn read(&self, lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>> {
        let (mut heading, mut title) = (None, String::new());
        let (number, clues) = loop {
            let (is_row, number, line) = (is_empty_row(lines, None), lines.number(), lines.peek(0));
            let Some(line) = line.filter(|line| literal::opening(line).is_none()) else {
                let lack =
                    || fault!("no grid follows this heading", "aucune grille ne suit ce titre");
                return heading.map(|(number, _)| Err(lack().on_line(number)));
            };
            if let Some(link) = self.link(line, options) {
                let clues = link.clues(line, number);
                lines.advance();
                break (number, clues);
            } else if let Some(found) = self.heading(line, options) {
                title = line.split_once('—').map_or(title, |(_, own)| own.to_owned());
                heading = Some((number, found));
            } else if let Some(text) = comment(line) {
                title = text.to_owned();
            } else if let Some(other) = links::addressed(line).filter(|_| options.kind.is_some()) {
                let own = self.name();
                lines.advance();
                break (
                    number,
                    Err(fault!(
                        "this address is for {other}, and not for {own}",
                        "cette adresse est faite pour {other}, et non pour {own}"
                    )),
                );
            } else if (is_row || !line.trim().is_empty())
                && (heading.is_some() || self.is_asked(options))
            {
                break (number, self.grid(lines, heading.as_ref().map(|it| &it.1), options));
            } else if options.is_foreign(self, line) {
                return None;
            }
            lines.advance();
        };
        let named =
            heading.iter().map(|it| &it.1.variant).chain(options.variants()).map(String::as_str);
        let clues = clues.and_then(|clues| file::with_variants(self.0.about(), clues, named));
        let puzzle = clues.and_then(|clues| board::puzzle(self.0, clues));
        Some(
            puzzle
                .map(|puzzle| if title.is_empty() { puzzle } else { puzzle.with_title(&title) })
                .map_err(|fault| fault.on_line(number)),
        )
    }

    fn read_document(
        &self,
        lines: &mut Lines<'_>,
        first: usize,
        options: &Options,
    ) -> Option<Puzzles> {
        let claims = |json: &Json| json["kind"] == self.name();
        super::super::file::document(self, &file::KEYS, claims, (lines, first), options)
    }

    fn recognises_json(&self, json: &Json) -> bool {
        is_kind(json, self.name()) && json.get("puzzle").is_none()
    }

    fn read_json(&self, json: &Json, options: &Options) -> Result<Puzzle, Fault> {
        file::read(self.0, json, options)
    }

    fn samples(&self, seed: u64) -> Vec<Puzzle> {
        setter::samples(self.0, seed)
    }

    fn draft(&self, attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
        setter::draft(self.0, attempt)
    }
}
