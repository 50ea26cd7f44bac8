//! Reads OpenSudoku's collections: XML with a `game` element for each puzzle.

use super::cells::Asked;
use super::text;
use crate::parse::xml;
use crate::puzzle::Credit;
use crate::read::{Fault, Lines, Options, Puzzles};

/// What a collection says of all its puzzles.
const CREDITS: [(Credit, &str); 6] = [
    (Credit::Title, "name"),
    (Credit::Author, "author"),
    (Credit::Source, "source"),
    (Credit::Address, "sourceURL"),
    (Credit::Date, "created"),
    (Credit::Level, "level"),
];

pub(super) fn document(lines: &mut Lines<'_>, first: usize, options: &Options) -> Option<Puzzles> {
    let telling = |line: &str| line.contains("<opensudoku");
    if !(first..first + 8)
        .map_while(|rank| lines.peek(rank).filter(|l| l.trim_start().starts_with('<')).map(telling))
        .any(|found| found)
    {
        return None;
    }
    let read = xml::parse(lines, first, |root, source| {
        let said = |&(credit, tag): &(Credit, &str)| {
            let element = root.children().find(|node| node.has_tag_name(tag))?;
            Some((credit, element.text()?.chars().take(1024).collect::<String>()))
        };
        let games = root.descendants().filter(|node| node.has_tag_name("game"));
        let games: Vec<_> = games
            .map(|game| (source.line(game), game.attribute("data").unwrap_or("").to_owned()))
            .collect();
        if games.is_empty() {
            return Err(Fault::new("this XML has no `game` element").on_line(source.line(root)));
        }
        Ok((Asked::of(options)?, CREDITS.iter().filter_map(said).collect::<Vec<_>>(), games))
    });
    let (asked, credits, games) = match read {
        Ok(read) => read,
        Err(fault) => return Some(Box::new([Err(fault)].into_iter())),
    };
    Some(Box::new(games.into_iter().map(move |(line, data)| {
        let puzzle = text::whole_puzzle(data.trim(), asked)
            .map_err(|f| Fault::new(f.cause).on_line(line))?;
        Ok(puzzle.with_credits(credits.iter().cloned()))
    })))
}
