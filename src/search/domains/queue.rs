//! The constraints that wait to be narrowed, as bits.

use std::collections::VecDeque;

use super::lower::Lists;
use super::store::Change;

/// Words take turns, and each constraint of a word runs once in its turn.
#[derive(Debug)]
pub(super) struct Queue {
    waiting: Vec<u64>,
    words: VecDeque<u32>,
    /// The word whose turn it is, and what is left of it.
    turn: (u32, u64),
    /// How much of the trail it has taken in.
    passed: usize,
}

impl Queue {
    pub fn new(constraints: usize) -> Queue {
        let waiting = vec![0; constraints.div_ceil(64)];
        Queue { waiting, words: VecDeque::new(), turn: (0, 0), passed: 0 }
    }

    /// The next constraint among those that are `due` in each word, once those that watch the
    /// latest changes have joined.
    #[inline]
    pub fn next(
        &mut self,
        trail: &[Change],
        watchers: &Lists<(u32, u64)>,
        due: impl Fn(usize) -> u64,
    ) -> Option<usize> {
        for change in &trail[std::mem::replace(&mut self.passed, trail.len())..] {
            for &(word, bits) in watchers.of(change.cell) {
                if self.waiting[word as usize] == 0 {
                    self.words.push_back(word);
                }
                self.waiting[word as usize] |= bits;
            }
        }
        while self.turn.1 == 0 {
            let word = self.words.pop_front()?;
            self.turn =
                (word, std::mem::take(&mut self.waiting[word as usize]) & due(word as usize));
        }
        let (word, bit) = (self.turn.0 as usize, self.turn.1.trailing_zeros() as usize);
        self.turn.1 &= !(1 << bit);
        self.waiting[word] &= !(1 << bit);
        Some(64 * word + bit)
    }

    /// Empties it, for a trail that is cut back to this length.
    pub fn undo(&mut self, len: usize) {
        self.words.drain(..).for_each(|word| self.waiting[word as usize] = 0);
        (self.turn.1, self.passed) = (0, len);
    }
}

/// How often each implied constraint has been of use lately. Most seldom are, and then seldom run.
#[derive(Debug, Default)]
pub(super) struct Yields {
    /// How often each has run, and what it has gained.
    tallies: Vec<(u32, u32)>,
    useful: Vec<u64>,
    /// The bits that are due anyway. They move on at each guess.
    tried: u64,
}

impl Yields {
    pub fn new(constraints: usize) -> Yields {
        let useful = vec![u64::MAX; constraints.div_ceil(64)];
        Yields { tallies: vec![(0, 0); constraints], useful, tried: 1 << 32 | 1 }
    }

    #[inline]
    pub fn due(&self, word: usize) -> u64 {
        self.useful[word] | self.tried
    }

    #[inline]
    pub fn move_on(&mut self) {
        self.tried = self.tried.rotate_left(1);
    }

    #[inline]
    pub fn note(&mut self, constraint: usize, failed: bool, narrowed: bool) {
        let (runs, gains) = &mut self.tallies[constraint];
        (*runs, *gains) = (*runs + 1, *gains + if failed { 4 } else { narrowed.into() });
        if *runs > 2048 {
            (*runs, *gains) = (*runs / 2, *gains / 2);
        }
        let (word, bit) = (&mut self.useful[constraint / 64], constraint % 64);
        *word = *word & !(1 << bit) | u64::from(*runs <= 64 + 16 * *gains) << bit;
    }
}
