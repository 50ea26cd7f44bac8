//! The files that one program writes for many games. Their first line names the program and a later
//! one the game, and the rest would pass for a grid of some other kind.

use super::{Fault, Lines, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    /// puzz.link, which saves `pzprv3` files.
    Pzpr,
    /// Simon Tatham's collection.
    Tatham,
}

/// One such file.
pub(crate) struct Export {
    /// The number of its first line.
    pub line: usize,
    /// The lines after that, trimmed.
    pub body: Vec<String>,
}

/// The key and the value of a line such as `GAME    :4:Solo`.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.trim().split_once(':')?;
    let (key, (length, value)) = (key.trim_end(), rest.split_once(':')?);
    let is_key = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase());
    (is_key && length.parse::<u32>().is_ok()).then_some((key, value))
}

impl Program {
    /// The program whose file this line opens.
    pub fn opened_by(line: &str) -> Option<Program> {
        match line.trim() {
            "pzprv3" | "pzprv3.1" | "pzprv3.2" => Some(Program::Pzpr),
            line => line.starts_with("SAVEFILE:").then_some(Program::Tatham),
        }
    }

    /// The game of the file that the next line opens, in lower case.
    fn game(self, lines: &mut Lines<'_>) -> Option<String> {
        (1..4).find_map(|ahead| match (self, lines.peek(ahead)?) {
            (Program::Pzpr, line) => Some(line.trim().to_lowercase()),
            (_, line) => field(line).filter(|it| it.0 == "GAME").map(|it| it.1.to_lowercase()),
        })
    }

    /// Takes the file that the next line opens, if it is this program's and for this game.
    pub fn take(self, game: &str, lines: &mut Lines<'_>) -> Option<Export> {
        let is_own = Program::opened_by(lines.peek(0)?) == Some(self);
        (is_own && self.game(lines)? == game).then(|| self.take_any(lines))
    }

    fn take_any(self, lines: &mut Lines<'_>) -> Export {
        let goes_on = |line: &&str| match self {
            _ if Program::opened_by(line).is_some() => false,
            Program::Pzpr => !line.trim().is_empty(),
            Program::Tatham => field(line).is_some(),
        };
        let line = lines.number();
        let body: Vec<String> = (1..)
            .map_while(|ahead| Some(lines.peek(ahead).filter(goes_on)?.trim().to_owned()))
            .collect();
        lines.skip(1 + body.len());
        Export { line, body }
    }

    /// Takes a file that no family reads, and says why. `kind` is what the user has asked for.
    pub fn refuse(self, lines: &mut Lines<'_>, kind: Option<&str>) -> Fault {
        let game = Fault::quote(&self.game(lines).unwrap_or_default());
        let name = if self == Program::Pzpr { "pzprv3" } else { "Simon Tatham" };
        let fault = match kind {
            Some(kind) => {
                fault!(
                    "this {name} file is for {game}, and not for `{kind}`",
                    "ce fichier {name} est fait pour {game}, et non pour `{kind}`"
                )
            }
            None => fault!(
                "this {name} file is for {game}, whose files are not supported",
                "ce fichier {name} est fait pour {game}, dont les fichiers ne sont pas pris en charge"
            ),
        };
        fault.on_line(self.take_any(lines).line)
    }
}
