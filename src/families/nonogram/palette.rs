//! A nonogram's colours, and the clues and cells that are written in them.

use crate::graph::{Block, Graph, Symbol, Value};
use crate::parse::{Fault, fault, is_unprintable, narrow};

/// The value of a filled cell in black and white.
pub(super) const FILLED: Value = Value::new(1);

/// Symbols for colours whose own is missing or taken.
const SPARE: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJ";

/// What a colour is drawn in when its file gives it a name alone.
const NAMED: [(&str, u32); 11] = [
    ("black", 0x000000),
    ("red", 0xD62728),
    ("blue", 0x1F5FD0),
    ("green", 0x2CA02C),
    ("orange", 0xFF8C1A),
    ("purple", 0x8E44AD),
    ("brown", 0x8C564B),
    ("pink", 0xE377C2),
    ("yellow", 0xF2D21B),
    ("cyan", 0x17BECF),
    ("grey", 0x7F7F7F),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Colour {
    pub name: String,
    pub glyph: char,
    /// As `0xRRGGBB`.
    pub rgb: u32,
}

/// The colours other than the background. The first is value 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Palette(Vec<Colour>);

/// Reads a colour of 3 or 6 hexadecimal digits, with or without `#`.
pub(super) fn rgb(text: &str) -> Result<u32, Fault> {
    let digits = text.trim().trim_start_matches('#');
    let nibbles: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    match nibbles {
        Some(short) if short.len() == 3 => Ok(short.iter().fold(0, |rgb, n| (rgb << 8) | (n * 17))),
        Some(long) if long.len() == 6 => Ok(long.iter().fold(0, |rgb, n| (rgb << 4) | n)),
        _ => Err(fault!(
            "{text} is no colour: it takes 3 or 6 hex digits",
            "{text} n'est pas une couleur : il faut 3 ou 6 chiffres hexadécimaux",
            text = Fault::quote(text)
        )),
    }
}

pub(super) fn named_rgb(name: &str) -> Option<u32> {
    NAMED.iter().find(|known| known.0.eq_ignore_ascii_case(name)).map(|known| known.1)
}

/// The character of a text that has just one.
pub(super) fn sole(text: &str) -> Option<char> {
    text.chars().next().filter(|first| first.len_utf8() == text.len())
}

/// The letters that follow the lengths of a clue such as `3a,1b`.
pub(super) fn letters(clue: &str) -> impl Iterator<Item = char> {
    let words =
        clue.split([' ', ',', ';']).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
    names.filter_map(sole).filter(|letter| letter.is_alphabetic())
}

/// A colour's name goes wherever its puzzle does. So, as in a title, control characters become spaces.
fn as_text(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(|c| if is_unprintable(c) { ' ' } else { c })
}

impl Palette {
    pub fn black() -> Palette {
        Palette(vec![Colour { name: "black".into(), glyph: '#', rgb: 0 }])
    }

    pub fn colours(&self) -> &[Colour] {
        &self.0
    }

    pub fn is_plain(&self) -> bool {
        self.0.len() < 2
    }

    /// The colour of any value but the background.
    pub fn colour(&self, value: Value) -> &Colour {
        &self.0[value.index() - 1]
    }

    fn find(&self, test: impl Fn(&Colour) -> bool) -> Option<Value> {
        self.0.iter().position(test).map(|index| Value::new(index + 1))
    }

    pub fn named(&self, name: &str) -> Result<Value, Fault> {
        let unknown = || {
            fault!(
                "the colour {name} is not declared",
                "la couleur {name} n'est pas déclarée",
                name = Fault::quote(name)
            )
        };
        self.find(|colour| colour.name.chars().eq(as_text(name))).ok_or_else(unknown)
    }

    /// Adds a colour. It keeps its symbol unless that has another meaning already.
    pub fn add(
        &mut self,
        name: &str,
        glyph: Option<char>,
        rgb: Option<u32>,
    ) -> Result<Value, Fault> {
        if self.named(name).is_ok() {
            return Err(fault!(
                "the colour {name} is declared twice",
                "la couleur {name} est déclarée deux fois",
                name = Fault::quote(name)
            ));
        }
        let free = |&glyph: &char| {
            !(is_unprintable(glyph) || glyph.is_whitespace() || ".?/|[]\"".contains(glyph))
                && narrow(glyph) == glyph
                && self.find(|colour| colour.glyph == glyph).is_none()
        };
        let glyph = glyph.into_iter().chain(SPARE.chars()).find(free);
        let Some(glyph) = glyph.filter(|_| self.0.len() + 1 < Value::LIMIT) else {
            return Err(fault!(
                "there can be at most {most} colours",
                "il peut y avoir au plus {most} couleurs",
                most = Value::LIMIT - 1
            ));
        };
        let rgb = rgb.or(named_rgb(name)).unwrap_or(NAMED[1 + self.0.len() % (NAMED.len() - 1)].1);
        self.0.push(Colour { name: as_text(name).collect(), glyph, rgb });
        Ok(Value::new(self.0.len()))
    }

    /// Adds a colour for each of these letters that names none yet.
    pub fn add_letters(&mut self, letters: impl Iterator<Item = char>) -> Result<(), Fault> {
        for letter in letters {
            let name = letter.to_string();
            if self.find(|colour| colour.name == name).is_none() {
                self.add(&name, Some(letter), None)?;
            }
        }
        Ok(())
    }

    /// The colour of a block that names none.
    pub fn default_colour(&mut self) -> Result<Value, Fault> {
        self.named("black").or_else(|_| self.add("black", Some('#'), None))
    }

    /// Drops the colours that no block has. One colour alone is written `#`, as in black and white.
    pub fn prune<'b>(&mut self, blocks: impl Iterator<Item = &'b mut Block>) {
        let mut blocks: Vec<&mut Block> = blocks.collect();
        let used: Vec<Value> = (1..=self.0.len())
            .map(Value::new)
            .filter(|&value| blocks.iter().any(|block| block.value == value))
            .collect();
        for block in &mut blocks {
            block.value = Value::new(used.partition_point(|&value| value <= block.value));
        }
        self.0 = used.iter().map(|&value| self.colour(value).clone()).collect();
        match &mut self.0[..] {
            [] => *self = Palette::black(),
            // The background is always drawn white.
            [only] if only.rgb == 0xFFFFFF => (only.glyph, only.rgb) = ('#', 0),
            [only] => only.glyph = '#',
            _ => {}
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let colours =
            self.0.iter().map(|colour| match Symbol::new(colour.glyph).colour(colour.rgb) {
                symbol if self.is_plain() => symbol.adjective("filled", "remplie"),
                symbol => symbol,
            });
        [Symbol::new('.').adjective("empty", "vide")].into_iter().chain(colours)
    }

    /// Reads a clue such as `2 4 2`, `2,4,2`, `3a 1b` or `red 3 1 blue 2`. No blocks is `0`, `-` or
    /// nothing.
    pub fn clue(&mut self, clue: &str) -> Result<Vec<Block>, Fault> {
        let clue = clue.split(" #").next().unwrap_or(clue).trim();
        let clue = clue.strip_prefix("- ").or(clue.strip_prefix("* ")).unwrap_or(clue);
        let words = clue.split(|c: char| c.is_whitespace() || ",;|[]()\"".contains(c));
        // `2-4-2` and `2.4.2` are three blocks, but `-2` is no length.
        let words = words.flat_map(|word| {
            let is_list = word.starts_with(|c: char| c.is_ascii_digit())
                && word.ends_with(|c: char| c.is_ascii_digit());
            word.split(move |c| is_list && matches!(c, '-' | '.'))
        });
        let (mut blocks, mut current) = (Vec::new(), None);
        for word in words.filter(|word| !word.is_empty() && clue != "-") {
            if blocks.len() == Graph::LINE_LIMIT {
                return Err(fault!(
                    "a clue has at most {most} blocks",
                    "un indice a au plus {most} blocs",
                    most = Graph::LINE_LIMIT
                ));
            }
            let (digits, name) =
                word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
            let bad = || {
                fault!(
                    "{text} is no length for a block",
                    "{text} n'est pas une longueur de bloc",
                    text = Fault::quote(word)
                )
            };
            let wordy = name.starts_with(char::is_alphabetic) && !self.is_plain();
            let named = (!name.is_empty()).then(|| self.named(name)).transpose();
            let named = named.map_err(|unknown| if wordy { unknown } else { bad() })?;
            if digits.is_empty() {
                current = named;
            } else if let len @ 1.. = digits.parse().map_err(|_| bad())? {
                let value = named.or(current).map_or_else(|| self.default_colour(), Ok)?;
                blocks.push(Block { len, value });
            }
        }
        Ok(blocks)
    }

    /// A block as it is written: `4`, or `4a` in colour.
    pub fn spell_block(&self, Block { len, value }: Block) -> String {
        match self.colour(value).glyph {
            _ if self.is_plain() => len.to_string(),
            digit @ '0'..='9' => format!("{len}×{digit}"),
            glyph => format!("{len}{glyph}"),
        }
    }

    /// A clue as it is written: `2 4 2`, or `0`.
    pub fn spell(&self, clue: &[Block]) -> String {
        let blocks: Vec<String> = clue.iter().map(|&block| self.spell_block(block)).collect();
        if blocks.is_empty() { "0".to_owned() } else { blocks.join(" ") }
    }

    /// Reads `count` cells: a colour's symbol, `.` for empty or `?` for undecided. `1` or `■` will
    /// do for black and `0` or `×` for empty, and rows may be set apart.
    pub fn cells(&self, text: &str, count: usize) -> Result<Vec<Option<Value>>, Fault> {
        let glyphs = text.chars().map(narrow).filter(|&c| c != '/' && !c.is_whitespace());
        let cells = (1..).zip(glyphs).map(|(rank, glyph): (usize, char)| {
            match (self.find(|colour| colour.glyph == glyph), glyph) {
                (Some(value), _) => Ok(Some(value)),
                (_, '1' | '■' | '█' | '⬛' | '●') if self.is_plain() => Ok(Some(FILLED)),
                (_, '.' | '0' | '·' | '×' | '✕' | '✗') => Ok(Some(Value::BACKGROUND)),
                (_, '?') => Ok(None),
                _ => {
                    let known: String = self.0.iter().map(|c| format!("`{}`, ", c.glyph)).collect();
                    Err(fault!(
                        "cell {rank} is `{glyph}`, and must be {known}`.` or `?`",
                        "la case {rank} est `{glyph}`, et doit être {known}`.` ou `?`"
                    ))
                }
            }
        });
        let cells: Vec<Option<Value>> = cells.collect::<Result<_, _>>()?;
        if cells.len() != count {
            return Err(Fault::cell_count(cells.len(), count));
        }
        Ok(cells)
    }
}
