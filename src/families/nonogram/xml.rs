//! Reads and writes webpbn's XML.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use roxmltree::Node;

use super::clues::{COLUMN, Clues, GRID, ROW};
use super::image::{self, Image};
use super::layout::Nonogram;
use super::palette::{self, Palette};
use crate::graph::{Block, Value, Values};
use crate::language::phrase;
use crate::parse::fault;
use crate::parse::xml::{self, LineNumbers};
use crate::puzzle::{Credit, Layout, Puzzle};
use crate::read::{Fault, Lines, Picture, Puzzles};

/// The format has no element for a licence, so that goes in a note which starts thus.
const LICENCE: &str = "License: ";

const CREDITS: [(Credit, &str); 5] = [
    (Credit::Source, "source"),
    (Credit::Title, "title"),
    (Credit::Author, "author"),
    (Credit::Copyright, "copyright"),
    (Credit::Comment, "description"),
];

/// The most puzzles in one document.
const PUZZLE_LIMIT: usize = 10_000;

/// A puzzle as its document has it. It is compiled only when its turn comes.
struct Uncompiled {
    line: usize,
    clues: Clues,
    /// The setter's cells, which Hence keeps as a saved game with the `id` of `givens`.
    givens: Option<Image>,
    saved: Option<Image>,
    credits: Vec<(Credit, String)>,
}

impl Uncompiled {
    fn puzzle(self) -> Result<Puzzle, Fault> {
        let layout = self.clues.layout()?;
        let cells =
            |image: Option<Image>| image.map_or(Ok(Vec::new()), |image| image.cells(&layout));
        let (givens, saved) = (cells(self.givens)?, cells(self.saved)?);
        let (givens, mut entries) = (image::placed(&givens), image::placed(&saved));
        entries.retain(|entry| givens.binary_search(entry).is_err());
        let (graph, puzzle) = (layout.graph().clone(), layout.puzzle(givens, Vec::new())?);
        let open = graph.cells().zip(saved).filter(|(_, values)| values.len() != 1);
        let erased =
            open.flat_map(|(cell, values): (_, Values)| (graph.values() - values).at(cell));
        Ok(puzzle.with_progress(entries, erased)?.with_credits(self.credits))
    }
}

/// Whether the input, from `first` lines on, is XML with one of webpbn's own elements.
pub(super) fn recognises(lines: &mut Lines<'_>, first: usize) -> bool {
    let telling =
        |line: &str| ["<puzzleset", "<clues", "<image"].iter().any(|tag| line.contains(tag));
    lines.peek(first).is_some_and(|line| line.trim_start().starts_with('<'))
        && (first..).map_while(|rank| lines.peek(rank).map(telling)).any(|found| found)
}

/// Every puzzle of a document that starts `skip` lines on.
pub(super) fn read(lines: &mut Lines<'_>, skip: usize) -> Puzzles {
    let read = xml::parse(lines, skip, |root, source| {
        let puzzles = root.descendants().filter(|node| node.has_tag_name("puzzle"));
        let read = |node| entry(node, source).map_err(|fault| fault.on_line(source.line(node)));
        let puzzles: Vec<_> = puzzles.take(PUZZLE_LIMIT + 1).map(read).collect();
        let cause = match puzzles.len() {
            0 => phrase!("this XML has no `puzzle` element", "ce XML n'a pas d'élément `puzzle`"),
            1..=PUZZLE_LIMIT => return Ok(puzzles),
            _ => phrase!(
                "this XML has more than {PUZZLE_LIMIT} puzzles",
                "ce XML a plus de {PUZZLE_LIMIT} grilles"
            ),
        };
        Err(Fault::from(cause).on_line(source.line(root)))
    });
    let compile = |entry: Uncompiled| {
        let line = entry.line;
        entry.puzzle().map_err(|fault| fault.on_line(line))
    };
    let entries = read.unwrap_or_else(|fault| vec![Err(fault)]);
    Box::new(entries.into_iter().map(move |entry| entry.and_then(compile)))
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

fn text(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

fn entry(node: Node<'_, '_>, source: &LineNumbers) -> Result<Uncompiled, Fault> {
    if let Some(kind) = node.attribute("type").filter(|&kind| kind != "grid") {
        return Err(fault!(
            "puzzles of type {kind} are not supported",
            "les grilles de type {kind} ne sont pas prises en charge",
            kind = Fault::quote(kind)
        ));
    }
    let background = node.attribute("backgroundcolor").unwrap_or("white");
    // Each character of an image, and the name of its colour.
    let (mut palette, mut legend) = (Palette::default(), Vec::new());
    for colour in children(node, "color") {
        let name = colour.attribute("name").unwrap_or("");
        let glyph = colour.attribute("char").and_then(palette::sole);
        // The background may be declared any number of times.
        legend.extend(glyph.filter(|_| legend.len() < 64).map(|glyph| (glyph, name)));
        if name != background {
            let added =
                palette::rgb(&text(colour)).and_then(|rgb| palette.add(name, glyph, Some(rgb)));
            added.map_err(|fault| fault.on_line(source.line(colour)))?;
        }
    }
    // Black and white need no declaration.
    legend
        .extend([('.', if background == "black" { "white" } else { background }), ('X', "black")]);
    let value = |palette: &mut Palette, name: &str| match name {
        _ if name == background => Ok(Value::BACKGROUND),
        "black" => palette.default_colour(),
        "white" => palette.named(name).or_else(|_| palette.add(name, Some('w'), Some(0xFFFFFF))),
        _ => palette.named(name),
    };
    let image = |kind: &str, givens: bool| {
        let solution = children(node, "solution").find(|solution| {
            solution.attribute("type").unwrap_or("goal") == kind
                && (solution.attribute("id") == Some("givens")) == givens
        });
        let image = children(solution?, "image").next()?;
        let read = Image::read(&text(image), &legend, background);
        Some(read.map_err(|fault| fault.on_line(source.line(image))))
    };

    let mut sources = Vec::new();
    let mut list = |kind: &str| {
        let clues = children(node, "clues").find(|clues| clues.attribute("type") == Some(kind))?;
        let mut block = |count: Node<'_, '_>| {
            let (number, name) =
                (text(count), count.attribute("color").or(node.attribute("defaultcolor")));
            let bad = || {
                fault!(
                    "{text} is no length for a block",
                    "{text} n'est pas une longueur de bloc",
                    text = Fault::quote(&number)
                )
            };
            let len = number.trim().parse().map_err(|_| bad())?;
            match value(&mut palette, name.unwrap_or("black"))? {
                Value::BACKGROUND if len > 0 => Err(fault!(
                    "a block has the colour of the background",
                    "un bloc a la couleur du fond"
                )),
                value => Ok(Block { len, value }),
            }
        };
        let clue = |line: Node<'_, '_>| -> Result<Vec<Block>, Fault> {
            sources.push(source.line(line));
            let blocks =
                children(line, "count").map(|n| block(n).map_err(|f| f.on_line(source.line(n))));
            blocks.filter(|block| !matches!(block, Ok(Block { len: 0, .. }))).collect()
        };
        Some(children(clues, "line").map(clue).collect::<Result<Vec<_>, Fault>>())
    };
    let clues = match (list("rows").transpose()?, list("columns").transpose()?) {
        (Some(rows), Some(columns)) => Clues { rows, columns, palette, sources },
        (rows, _) => {
            let missing = if rows.is_none() { ROW } else { COLUMN };
            let missing = || {
                fault!(
                    "the {missing} clues are missing, and there is no goal",
                    "les indices de {missing} manquent, et il n'y a pas de solution d'où les \
                     tirer",
                    missing
                )
            };
            let goal = image("goal", false).ok_or_else(missing)??;
            Picture::check_size(GRID, goal.width, goal.height)?;
            let picture = goal.picture(|name| value(&mut palette, name))?;
            Clues::of_picture(&picture, goal.width, palette)
        }
    };

    let mut credits = Vec::new();
    for (credit, tag) in CREDITS {
        // A set's source, author and copyright hold for each of its puzzles.
        let is_own = matches!(credit, Credit::Title | Credit::Comment);
        let homes = node.ancestors().take(if is_own { 1 } else { 2 });
        let element = homes.flat_map(|home| home.children().take(64)).find(|n| n.has_tag_name(tag));
        let start = |element: Node<'_, '_>| {
            element
                .children()
                .take(8)
                .filter_map(|it| it.text())
                .flat_map(str::chars)
                .take(4096)
                .collect()
        };
        credits.extend(element.map(|element| (credit, start(element))));
    }
    let licence =
        children(node, "note").find_map(|note| Some(text(note).strip_prefix(LICENCE)?.to_owned()));
    credits.extend(licence.map(|licence| (Credit::Licence, licence)));
    let (givens, saved) = (image("saved", true).transpose()?, image("saved", false).transpose()?);
    Ok(Uncompiled { line: source.line(node), clues, givens, saved, credits })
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
    let (givens, progress) = (puzzle.premises().placed, puzzle.progress());
    let mut add = |attributes: &str, image: String| {
        out += &format!(
            "<solution {attributes}><image>\n{}</image></solution>\n",
            encode_text(&image)
        );
    };
    if !givens.is_empty() {
        add("type=\"saved\" id=\"givens\"", image::write(&puzzle.without_progress().grid()));
    }
    if !progress.placed.is_empty() || !puzzle.start().removed.is_empty() {
        let grid = puzzle.grid();
        add(if grid.is_full() { "type=\"goal\"" } else { "type=\"saved\"" }, image::write(&grid));
    }
    out + "</puzzle>\n</puzzleset>\n"
}
