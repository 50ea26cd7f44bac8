//! Families: the plugins that read and compile one kind of puzzle.

use std::fmt::Debug;
use std::sync::LazyLock;

use crate::draft::{Attempt, Draft};
use crate::language::{Phrase, Term, phrase};
use crate::parse::export::Program;
use crate::parse::{Fault, Lines, Options, Picture, address, fault, literal};
use crate::plugin::{Plugin, registered};
use crate::puzzle::Puzzle;

/// The puzzles of one record or document. Each is compiled when it is asked for, since a few bytes
/// can describe a huge grid.
pub type Puzzles = Box<dyn Iterator<Item = Result<Puzzle, Fault>> + Send>;

/// A kind of puzzle. It reads its formats, and compiles each shape to a
/// [`Layout`](crate::puzzle::Layout). All solving is left to rules.
pub trait Family: Debug + Sync {
    /// The name that `--kind` takes.
    fn name(&self) -> &'static str;

    /// Its formats, in a few words, for when no puzzle is found.
    fn formats(&self) -> &'static str;

    /// The same in French.
    fn french_formats(&self) -> &'static str {
        self.formats()
    }

    /// The names that `--variant` takes for it.
    fn variants(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether this line shows that the input is for this family.
    fn recognises(&self, line: &str, options: &Options) -> bool;

    /// Takes the next puzzle from `lines`, or `None` at their end or before a line that
    /// [is foreign](Options::is_foreign). It consumes the lines of a bad puzzle too, so that the next
    /// can be read.
    fn read(&self, lines: &mut Lines<'_>, options: &Options) -> Option<Result<Puzzle, Fault>>;

    /// Every puzzle of an input that is known by its file's name or by looking ahead, and is read as
    /// a whole. This is asked before any line is shown to [`Family::recognises`], with the rank of
    /// the first line that is not blank. With `None` it must consume nothing, and should look no
    /// further than it has to, since the input may be arriving slowly.
    ///
    /// It is also asked wherever a file starts that names its game, as `pzprv3` does. It must then
    /// consume that file, since more may follow.
    fn read_document(
        &self,
        _lines: &mut Lines<'_>,
        _first: usize,
        _options: &Options,
    ) -> Option<Puzzles> {
        None
    }

    /// The puzzle whose solution is this picture, if the family has such puzzles.
    fn depict(&self, _picture: &Picture) -> Option<Result<Puzzle, Fault>> {
        None
    }

    /// Whether this JSON is for this family.
    fn recognises_json(&self, json: &serde_json::Value) -> bool;

    /// Reads a puzzle from JSON.
    fn read_json(&self, json: &serde_json::Value, options: &Options) -> Result<Puzzle, Fault>;

    /// A solvable puzzle of each size and variant, for `hence rules check` to make positions from.
    /// Givens are needed only where a search would be slow to find a solution.
    fn samples(&self, seed: u64) -> Vec<Puzzle>;

    /// Its part in making a new puzzle, drawing all chance from `attempt`. A fault refuses what was
    /// asked, such as a size. By default, the generator fills and digs one of the samples.
    fn draft(&self, attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
        attempt.sample(self.name(), |seed| self.samples(seed))
    }
}

/// A [`Family`], to register with `inventory::submit!`. It takes the place of a built-in family of
/// its name.
#[derive(Debug)]
pub struct FamilyPlugin {
    family: &'static dyn Family,
    built_in: bool,
    is_leading: bool,
}

registered!(FamilyPlugin, family.name());

/// In the order in which they are asked. It is kept, since each line of an input may be shown to them all.
static LINKED: LazyLock<Vec<&FamilyPlugin>> = LazyLock::new(|| {
    let mut linked = FamilyPlugin::linked();
    linked.sort_by_key(|plugin| !plugin.is_leading);
    linked
});

impl FamilyPlugin {
    /// Wraps a family.
    pub const fn new(family: &'static dyn Family) -> FamilyPlugin {
        FamilyPlugin { family, built_in: false, is_leading: false }
    }

    /// Has it asked before the other families, as a genre is: their tests are looser than its own.
    #[doc(hidden)]
    pub const fn leading(self) -> FamilyPlugin {
        FamilyPlugin { is_leading: true, ..self }
    }

    /// The families that are not leading, each with whether it is built in.
    pub(crate) fn trailing() -> impl Iterator<Item = (&'static dyn Family, bool)> {
        LINKED
            .iter()
            .filter(|plugin| !plugin.is_leading)
            .map(|plugin| (plugin.family, plugin.built_in))
    }

    /// Every linked family, by name.
    pub fn all() -> Vec<&'static dyn Family> {
        FamilyPlugin::linked().iter().map(|plugin| plugin.family).collect()
    }

    /// Whether this name stands for a family that every Hence has.
    pub(crate) fn is_built_in(kind: &str) -> bool {
        LINKED.iter().any(|plugin| plugin.label() == (kind, true))
    }

    /// The built-in family of this name, even if another has taken its place.
    pub(crate) fn original(kind: &str) -> Option<&'static dyn Family> {
        let mut all = inventory::iter::<FamilyPlugin>.into_iter();
        all.find(|plugin| plugin.label() == (kind, true)).map(|plugin| plugin.family)
    }
}

impl Options {
    /// Whether a line between two of `family`'s puzzles starts JSON, a file that names its game or a
    /// puzzle of another family, or has the address of a puzzle that `family` does not read.
    pub fn is_foreign(&self, family: &dyn Family, line: &str) -> bool {
        let is_own = || family.recognises(line, self);
        // As in detection, the first to be asked wins a line that two families recognise.
        let claims = |(rank, other): (usize, &&FamilyPlugin)| {
            let is_earlier = || LINKED[rank..].iter().any(|it| it.family.name() == family.name());
            other.family.name() != family.name()
                && other.family.recognises(line, self)
                && (is_earlier() || !is_own())
        };
        let is_puzzle = literal::opening(line).is_some() || address::find(line).is_some();
        Program::opened_by(line).is_some()
            || is_puzzle && !is_own()
            || self.kind.is_none() && LINKED.iter().enumerate().any(claims)
    }

    /// Makes a puzzle of a picture, in the first family that can.
    pub fn depict(&self, picture: &Picture) -> Result<Puzzle, Fault> {
        let made = self.families()?.into_iter().find_map(|family| family.depict(picture));
        made.unwrap_or_else(|| {
            Err(fault!(
                "this kind of puzzle is not made from pictures",
                "ce genre de grille ne se tire pas d'une image"
            ))
        })
    }

    /// Checks that the kind and the variants exist.
    pub fn check(&self) -> Result<(), Fault> {
        self.families().map(drop)
    }

    /// The families that the input may be for.
    pub(crate) fn families(&self) -> Result<Vec<&'static dyn Family>, Fault> {
        let unknown = |what: Term, name: &str, known: Vec<&str>| {
            let known = if known.is_empty() {
                phrase!("none", "rien")
            } else {
                Phrase::new(|_| known.join(", "))
            };
            fault!(
                "unknown {what} `{name}` (known: {known})",
                "{what} `{name}` n'existe pas (au choix : {known})",
                what,
                known
            )
        };
        let mut families = Vec::from_iter(LINKED.iter().map(|plugin| plugin.family));
        let mut names: Vec<&str> = families.iter().map(|family| family.name()).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(fault!(
                "two families are named `{name}`",
                "deux familles s'appellent `{name}`",
                name = pair[0]
            ));
        }
        if let Some(kind) = &self.kind {
            families.retain(|family| family.name() == kind);
            if families.is_empty() {
                return Err(unknown(["kind", "le genre"], kind, names));
            }
        }
        let known = || families.iter().flat_map(|family| family.variants()).copied();
        match self.variants().iter().find(|&variant| !known().any(|known| known == variant)) {
            Some(variant) => Err(unknown(["variant", "la variante"], variant, known().collect())),
            None => Ok(families),
        }
    }
}
