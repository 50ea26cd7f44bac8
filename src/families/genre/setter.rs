//! Makes a genre's puzzles: it invents a full set of clues, and those that can be spared are taken away.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicBool;

use super::{Clues, Genre, board, file};
use crate::draft::{Attempt, Demands, Draft, Symmetry};
use crate::graph::Value;
use crate::puzzle::Puzzle;
use crate::read::Fault;
use crate::verdict::{Solution, Verdict};

/// How many stages of the digging are kept, for the generator to find a rating among.
const STAGES: usize = 16;

/// An [`Attempt`], which can also search a genre's clues.
#[derive(Debug)]
pub struct Setter<'s, 'a> {
    attempt: &'s mut Attempt<'a>,
    genre: &'static dyn Genre,
    /// A sample may have several solutions.
    is_sample: bool,
}

impl<'a> Deref for Setter<'_, 'a> {
    type Target = Attempt<'a>;

    fn deref(&self) -> &Attempt<'a> {
        self.attempt
    }
}

impl DerefMut for Setter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.attempt
    }
}

impl Setter<'_, '_> {
    /// A random solution of some clues, unless none is found.
    pub fn solution(&mut self, clues: &Clues) -> Option<Solution> {
        self.attempt.fill(&board::puzzle(self.genre, clues.clone()).ok()?)
    }

    /// A solution of some clues other than the intended one, if that is found and it matters.
    pub fn rival(&mut self, clues: &Clues, intended: &[Value]) -> Option<Solution> {
        match (!self.is_sample).then(|| self.verdict(clues))? {
            Verdict::Multiple(first, second) => {
                Some(if first == intended { second } else { first })
            }
            _ => None,
        }
    }

    fn verdict(&mut self, clues: &Clues) -> Verdict {
        board::puzzle(self.genre, clues.clone()).map_or(Verdict::None, |it| self.attempt.solve(&it))
    }
}

pub(super) fn draft(genre: &'static dyn Genre, attempt: &mut Attempt<'_>) -> Result<Draft, Fault> {
    let about = genre.about();
    let (width, height) = attempt.size().unwrap_or((about.usual_side, about.usual_side));
    about.check(width, height)?;
    if !about.has_symmetry && attempt.symmetry().is_some_and(|it| it != Symmetry::None) {
        return Err(Fault::new(format!("the clues of {} take no symmetry", about.name)));
    }
    let orbits = attempt.symmetry().unwrap_or_default().orbits(width, height)?;
    let variants = attempt.options().variants().iter().map(String::as_str);
    let blank = file::with_variants(about, Clues::blank(width, height), variants)?;
    genre.check(&blank)?;
    let mut setter = Setter { attempt, genre, is_sample: false };
    let is_unique = |clues: &Clues, setter: &mut Setter<'_, '_>| {
        matches!(setter.verdict(clues), Verdict::Unique(_))
    };
    let Some(full) = genre.invent(blank, &mut setter).filter(|full| is_unique(full, &mut setter))
    else {
        return Ok(Draft::Failed);
    };

    // Those inside the grid go first, since a puzzle with clues outside should rest on those.
    let removable = board::removable(genre, &full);
    let outside = removable.iter().filter(|&&clue| clue >= width * height).map(|&clue| vec![clue]);
    let mut sets = [orbits, outside.collect()];
    sets.iter_mut().for_each(|sets| setter.shuffle(sets));
    let (mut clues, mut dug) = (full.clone(), Vec::new());
    for mut set in sets.into_iter().flatten() {
        set.retain(|clue| removable.binary_search(clue).is_ok());
        let mut fewer = clues.clone();
        set.iter().for_each(|&clue| board::remove(genre, &mut fewer, clue));
        if !set.is_empty() && !setter.is_abandoned() && is_unique(&fewer, &mut setter) {
            clues = fewer;
            dug.push(set);
        }
    }
    // The last clues to go make the most difference.
    let mut counts = Vec::from_iter(
        (0..=STAGES).map(|stage| dug.len() - dug.len() * stage * stage / (STAGES * STAGES)),
    );
    counts.dedup();
    counts.retain(|&count| count > 0 || !about.has_givens);
    let stages = counts.into_iter().map(|count| {
        let mut clues = full.clone();
        dug[..count].iter().flatten().for_each(|&clue| board::remove(genre, &mut clues, clue));
        board::puzzle(genre, clues)
    });
    stages.collect::<Result<_, _>>().map(Draft::Dug)
}

/// A small puzzle and one of the usual size, each with some of its clues.
pub(super) fn samples(genre: &'static dyn Genre, seed: u64) -> Vec<Puzzle> {
    let (about, demands, abandoned) = (genre.about(), Demands::default(), AtomicBool::new(false));
    let mut attempt = Attempt::new(&demands, &abandoned);
    attempt.restart(seed, 0);
    let mut setter = Setter { attempt: &mut attempt, genre, is_sample: true };
    let shapes = [
        (about.usual_side.min(6), None),
        (about.usual_side, about.variants.get(about.variants.len().min(2) / 2).copied()),
    ];
    let samples = shapes.into_iter().filter_map(|(side, variant)| {
        let blank = Clues { variant, ..Clues::blank(side, side) };
        let mut clues = (0..20).find_map(|_| genre.invent(blank.clone(), &mut setter))?;
        for clue in board::removable(genre, &clues) {
            if about.has_givens && clue < side * side || setter.below(3) == 0 {
                board::remove(genre, &mut clues, clue);
            }
        }
        board::puzzle(genre, clues).ok()
    });
    samples.collect()
}
