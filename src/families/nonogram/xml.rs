//! Reads and writes webpbn's XML.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use roxmltree::{Document, Node};

use super::clues::{Clues, decided};
use super::layout::Nonogram;
use super::markup::defused;
use super::palette::{self, Palette};
use crate::graph::{Block, Value};
use crate::puzzle::{Credit, Layout, Puzzle};
use crate::read::{Fault, Lines};

/// The format has no element for a licence, so that goes in a note which starts thus.
const LICENCE: &str = "License: ";

const CREDITS: [(Credit, &str); 3] =
    [(Credit::Title, "title"), (Credit::Author, "author"), (Credit::Copyright, "copyright")];

/// Whether the input, from `first` lines on, is XML with one of webpbn's own elements.
pub(super) fn recognises(lines: &mut Lines<'_>, first: usize) -> bool {
    let telling =
        |line: &str| ["<puzzleset", "<clues", "<image"].iter().any(|tag| line.contains(tag));
    lines.peek(first).is_some_and(|line| line.trim_start().starts_with('<'))
        && (first..).map_while(|rank| lines.peek(rank).map(telling)).any(|found| found)
}

/// Every puzzle of a document that starts `skip` lines on.
pub(super) fn read(lines: &mut Lines<'_>, skip: usize) -> Vec<Result<Puzzle, Fault>> {
    let (first, mut text) = (lines.number() + skip, String::new());
    for rank in skip.. {
        let Some(line) = lines.peek(rank) else { break };
        text.extend([line, "\n"]);
    }
    let read = defused(text.trim_start(), first).and_then(|text| {
        let document = Document::parse(&text).map_err(|error| {
            let (message, place) = (error.to_string(), error.pos());
            let cause = Fault::new(format!(
                "bad XML: {:.200}",
                message.replace(&format!(" at {place}"), "")
            ));
            match message.contains(&place.to_string()) {
                true => cause.at(first + place.row as usize - 1, place.col as usize),
                false => cause.on_line(first + text.trim_end().matches('\n').count()),
            }
        })?;
        let breaks = text.match_indices('\n').map(|(at, _)| at).collect();
        let source = Source { first, breaks };
        let puzzles = document.descendants().filter(|node| node.has_tag_name("puzzle"));
        let read = |node| source.puzzle(node).map_err(|fault| fault.on_line(source.line(node)));
        let puzzles: Vec<_> = puzzles.map(read).collect();
        if puzzles.is_empty() {
            return Err(Fault::new("this XML has no `puzzle` element").on_line(first));
        }
        Ok(puzzles)
    });
    read.unwrap_or_else(|fault| vec![Err(fault)])
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn text(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

/// Where a document's lines lie in its file.
struct Source {
    first: usize,
    breaks: Vec<usize>,
}

impl Source {
    fn line(&self, node: Node<'_, '_>) -> usize {
        self.first + self.breaks.partition_point(|&at| at < node.range().start)
    }

    fn puzzle(&self, node: Node<'_, '_>) -> Result<Puzzle, Fault> {
        if let Some(kind) = node.attribute("type").filter(|&kind| kind != "grid") {
            return Err(Fault::new(format!(
                "puzzles of type {} are not supported",
                Fault::quote(kind)
            )));
        }
        let background = node.attribute("backgroundcolor").unwrap_or("white");
        // Each character of an image, and the name of its colour.
        let (mut palette, mut legend) = (Palette::default(), Vec::new());
        for colour in children(node, "color") {
            let name = colour.attribute("name").unwrap_or("");
            let glyph = colour.attribute("char").and_then(palette::sole);
            legend.extend(glyph.map(|glyph| (glyph, name)));
            if name != background {
                let added =
                    palette::rgb(&text(colour)).and_then(|rgb| palette.add(name, glyph, Some(rgb)));
                added.map_err(|fault| fault.on_line(self.line(colour)))?;
            }
        }
        legend.extend([('.', background), ('X', "black")]);
        let value = |palette: &mut Palette, name: &str| match name {
            _ if name == background => Ok(Value::BACKGROUND),
            "black" => palette.default_colour(),
            _ => palette.named(name),
        };
        let image = |kind: &str| {
            let solution =
                children(node, "solution").find(|s| s.attribute("type").unwrap_or("goal") == kind);
            let image = children(solution?, "image").next()?;
            Some(rows_of(&text(image), &legend).map_err(|fault| fault.on_line(self.line(image))))
        };

        let mut sources = Vec::new();
        let mut list = |kind: &str| {
            let clues =
                children(node, "clues").find(|clues| clues.attribute("type") == Some(kind))?;
            let mut block = |count: Node<'_, '_>| {
                let (number, name) =
                    (text(count), count.attribute("color").or(node.attribute("defaultcolor")));
                let bad =
                    || Fault::new(format!("{} is no length for a block", Fault::quote(&number)));
                let len = number.trim().parse().map_err(|_| bad())?;
                match value(&mut palette, name.unwrap_or("black"))? {
                    Value::BACKGROUND if len > 0 => {
                        Err(Fault::new("a block has the colour of the background"))
                    }
                    value => Ok(Block { len, value }),
                }
            };
            let clue = |line: Node<'_, '_>| -> Result<Vec<Block>, Fault> {
                sources.push(self.line(line));
                let blocks =
                    children(line, "count").map(|n| block(n).map_err(|f| f.on_line(self.line(n))));
                blocks.filter(|block| !matches!(block, Ok(Block { len: 0, .. }))).collect()
            };
            Some(children(clues, "line").map(clue).collect::<Result<Vec<_>, Fault>>())
        };
        let clues = match (list("rows").transpose()?, list("columns").transpose()?) {
            (Some(rows), Some(columns)) => Clues { rows, columns, palette, sources },
            (rows, _) => {
                let missing = if rows.is_none() { "row" } else { "column" };
                let missing =
                    || Fault::new(format!("the {missing} clues are missing, and there is no goal"));
                let goal = image("goal").ok_or_else(missing)??;
                let cell = |name: &Option<&str>| {
                    value(
                        &mut palette,
                        name.ok_or_else(|| Fault::new("the goal has an undecided cell"))?,
                    )
                };
                let picture: Vec<Value> =
                    goal.iter().flatten().map(cell).collect::<Result<_, _>>()?;
                Clues::of_picture(&picture, goal.first().map_or(0, Vec::len), palette)
            }
        };

        let (layout, mut saved) = (clues.layout()?, Vec::new());
        if let Some(rows) = image("saved").transpose()? {
            if (rows.len(), rows.first().map(Vec::len))
                != (layout.graph().height(), Some(layout.graph().width()))
            {
                return Err(Fault::new("the saved image is not the size of the grid"));
            }
            let cell = |name: &str| {
                if name == background { Ok(Value::BACKGROUND) } else { layout.palette.named(name) }
            };
            saved = rows
                .iter()
                .flatten()
                .map(|name| name.map(cell).transpose())
                .collect::<Result<_, _>>()?;
        }
        let mut puzzle = layout.puzzle(Vec::new(), decided(saved))?;
        for (credit, tag) in CREDITS {
            // A set's author and copyright hold for each of its puzzles.
            let homes = node.ancestors().take(if credit == Credit::Title { 1 } else { 2 });
            let element =
                homes.flat_map(|home| home.children().take(64)).find(|n| n.has_tag_name(tag));
            puzzle = puzzle.with_credit(credit, &element.map(text).unwrap_or_default());
        }
        let licence = children(node, "note")
            .find_map(|note| Some(text(note).strip_prefix(LICENCE)?.to_owned()));
        Ok(puzzle.with_credit(Credit::Licence, &licence.unwrap_or_default()))
    }
}

/// The name of each cell's colour in an image. `?` and a choice in brackets are undecided.
fn rows_of<'n>(
    image: &str,
    legend: &[(char, &'n str)],
) -> Result<Vec<Vec<Option<&'n str>>>, Fault> {
    let mut rows: Vec<Vec<Option<&str>>> = Vec::new();
    for row in image.split('|').skip(1).step_by(2) {
        let (mut cells, mut glyphs) = (Vec::new(), row.chars());
        while let Some(glyph) = glyphs.next() {
            match legend.iter().find(|known| known.0 == glyph) {
                Some(known) => cells.push(Some(known.1)),
                None if glyph == '?' || glyph == '[' && glyphs.any(|c| c == ']') => {
                    cells.push(None)
                }
                None if glyph.is_whitespace() => {}
                None => {
                    return Err(Fault::new(format!(
                        "`{glyph}` in the image is no declared colour"
                    )));
                }
            }
        }
        if rows.first().is_some_and(|first| first.len() != cells.len()) {
            return Err(Fault::new(format!(
                "row {} of the image is not as long as the first",
                rows.len() + 1
            )));
        }
        rows.push(cells);
    }
    Ok(rows)
}

pub(super) fn write(nonogram: &Nonogram, puzzle: &Puzzle) -> String {
    let (palette, (rows, columns)) = (&nonogram.palette, nonogram.clues());
    let name = |value: Value| attribute(&palette.colour(value).name);
    let background = ["white", "background", "paper"]
        .into_iter()
        .find(|name| palette.named(name).is_err())
        .unwrap_or("");
    let mut out = format!(
        "<?xml version=\"1.0\"?>\n<puzzleset>\n<puzzle type=\"grid\" defaultcolor=\"{}\" backgroundcolor=\"{background}\">\n",
        name(Value::new(1))
    );
    for (credit, tag) in CREDITS {
        out.extend(
            puzzle.credit(credit).map(|text| format!("<{tag}>{}</{tag}>\n", encode_text(text))),
        );
    }
    out.extend(
        puzzle
            .credit(Credit::Licence)
            .map(|text| format!("<note>{LICENCE}{}</note>\n", encode_text(text))),
    );
    out += &format!("<color name=\"{background}\" char=\".\">ffffff</color>\n");
    for colour in palette.colours() {
        let (name, glyph, rgb) = (attribute(&colour.name), colour.glyph.to_string(), colour.rgb);
        out +=
            &format!("<color name=\"{name}\" char=\"{}\">{rgb:06x}</color>\n", attribute(&glyph));
    }
    let count = |&Block { len, value }: &Block| match value.index() {
        1 => format!("<count>{len}</count>"),
        _ => format!("<count color=\"{}\">{len}</count>", name(value)),
    };
    for (kind, clues) in [("columns", columns), ("rows", rows)] {
        let line = |clue: &&[Block]| {
            format!("<line>{}</line>\n", clue.iter().map(count).collect::<String>())
        };
        out += &format!(
            "<clues type=\"{kind}\">\n{}</clues>\n",
            clues.iter().map(line).collect::<String>()
        );
    }
    if !puzzle.start().placed.is_empty() {
        let grid = puzzle.spell_placed(puzzle.start().placed);
        let kind = if grid.contains('?') { "saved" } else { "goal" };
        let image = encode_text(&grid).replace('/', "|\n|");
        out += &format!("<solution type=\"{kind}\"><image>\n|{image}|\n</image></solution>\n");
    }
    out + "</puzzle>\n</puzzleset>\n"
}
