//! The `small` policy: a large step gives way to a smaller one of like difficulty.

use super::{Engine, HARD, Uniqueness};
use crate::rule::Mode;
use crate::step::{Grade, Step};

/// A step's weight is its difficulty in hundredths, and this much for each unit of its size.
const PART: usize = 60;

/// To look for a lighter step takes many scans, so only one of this weight is worth it.
const HEAVY: usize = 900;

/// How much harder the lighter step may be.
const LIKE: u16 = 150;

/// A step of one or two parts would have been found by an easier rule.
const FEWEST_PARTS: usize = 3;

/// From this difficulty on, a rule's scan is too dear, and it finds its shortest steps first.
const DEAR: Grade = Grade(830);

fn weight(step: &Step, rule: Grade) -> usize {
    usize::from(step.grade.unwrap_or(rule).0) + PART * step.reason().size()
}

impl Engine {
    /// Replaces the step that a slot has just found, if it is heavy and a later slot has a lighter one.
    #[inline(never)]
    pub(super) fn prefer_smaller(&mut self, from: usize, uniqueness: Uniqueness<'_>) {
        let (found, own) = (self.results.steps.len(), self.slots[from].0.rule.grade());
        let first = &self.results.steps[found - 1];
        if !(HARD..DEAR).contains(&own) {
            return;
        }
        let like = first.grade.unwrap_or(own).0.saturating_add(LIKE).min(DEAR.0 - 1);
        let mut least = weight(first, own);
        for slot in from + 1..self.slots.len() {
            if least < HEAVY || self.results.conflict.is_some() {
                break;
            }
            let rule = self.slots[slot].0.rule.grade();
            let ceiling = Grade((least - FEWEST_PARTS * PART - 1).min(like.into()) as u16);
            if rule <= ceiling {
                self.results.easiest = (Some(ceiling), found);
                self.look(slot, Mode::Easiest, u64::MAX, uniqueness);
                let lightest = self.results.steps.drain(found..).min_by_key(|it| weight(it, rule));
                if let Some(step) = lightest.filter(|step| weight(step, rule) < least) {
                    least = weight(&step, rule);
                    self.results.steps[found - 1] = step;
                }
            }
        }
        if self.results.clock.expired() {
            self.results.steps.pop();
        }
    }
}
