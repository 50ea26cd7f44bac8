//! The plain facts about a genre.

use crate::language::Term;
use crate::parse::{Fault, HEIGHT, WIDTH, fault};

/// The names and the sizes of a genre, and what its grids have.
#[derive(Debug)]
pub struct About {
    pub(super) name: &'static str,
    pub(super) title: Term,
    pub(super) usual_side: usize,
    sides: (usize, usize),
    pub(super) is_square: bool,
    pub(super) addresses: &'static [&'static str],
    pub(super) game: Option<&'static str>,
    pub(super) signs: &'static [&'static str],
    pub(super) variants: &'static [&'static str],
    pub(super) french_variants: &'static [&'static str],
    pub(super) has_regions: bool,
    pub(super) has_outside: bool,
    pub(super) has_givens: bool,
    pub(super) has_symmetry: bool,
}

impl About {
    /// A genre with the name that `--kind` takes, its English and French titles, and the least, the
    /// usual and the greatest length of a side.
    pub const fn new(name: &'static str, title: [&'static str; 2], sides: [usize; 3]) -> About {
        About {
            name,
            title,
            usual_side: sides[1],
            sides: (sides[0], sides[2]),
            is_square: false,
            addresses: &[],
            game: None,
            signs: &[],
            variants: &[],
            french_variants: &[],
            has_regions: false,
            has_outside: false,
            has_givens: false,
            has_symmetry: false,
        }
    }

    /// Its grids are square, and an ID gives just one side.
    pub const fn square(self) -> About {
        About { is_square: true, ..self }
    }

    /// Its names in a puzz.link address. The first is the one to write.
    pub const fn addresses(self, addresses: &'static [&'static str]) -> About {
        About { addresses, ..self }
    }

    /// It has IDs in Simon Tatham's collection, where its page has this name.
    pub const fn game(self, game: &'static str) -> About {
        About { game: Some(game), ..self }
    }

    /// Each sign that a square can have, followed by the other characters that people type for it.
    pub const fn signs(self, signs: &'static [&'static str]) -> About {
        About { signs, ..self }
    }

    /// The names that `--variant` takes, of which a puzzle has at most one, and their French words.
    pub const fn variants(
        self,
        variants: &'static [&'static str],
        french: &'static [&'static str],
    ) -> About {
        About { variants, french_variants: french, ..self }
    }

    /// Its squares lie in regions.
    pub const fn regions(self) -> About {
        About { has_regions: true, ..self }
    }

    /// It has numbers outside its grid.
    pub const fn outside(self) -> About {
        About { has_outside: true, ..self }
    }

    /// The number on a square is the given of its cell. [`Genre::compile`](super::Genre::compile)
    /// does not see those.
    pub const fn givens(self) -> About {
        About { has_givens: true, ..self }
    }

    /// Its clues can be laid out with a symmetry.
    pub const fn symmetric(self) -> About {
        About { has_symmetry: true, ..self }
    }

    /// Refuses a size that it does not take.
    pub(super) fn check(&self, width: usize, height: usize) -> Result<(), Fault> {
        let (least, most) = self.sides;
        for (name, side) in [(WIDTH, width), (HEIGHT, height)] {
            if !(least..=most).contains(&side) {
                return Err(fault!(
                    "the {name} is {side}, and must be {least} to {most}",
                    "la {name} est {side}, et doit aller de {least} à {most}",
                    name
                ));
            }
        }
        match self.is_square && width != height {
            true => Err(fault!(
                "the grid is {width} by {height}, and must be square",
                "la grille fait {width} sur {height}, et doit être carrée"
            )),
            false => Ok(()),
        }
    }

    /// The words for a variant: `2 stars`.
    pub(super) fn variant_title(&self, variant: &str, lang: crate::Lang) -> String {
        let rank = self.variants.iter().position(|&known| known == variant);
        let french = rank.and_then(|rank| self.french_variants.get(rank)).unwrap_or(&variant);
        lang.pick(variant.replace('-', " "), (*french).to_owned())
    }
}
