//! The `small` policy: a large step gives way to a smaller one of like difficulty.

use super::{Engine, HARD, Uniqueness};
use crate::rule::Mode;
use crate::step::{Grade, Step};

/// A step of this size or more is large.
const LARGE: usize = 4;

/// In hundredths of difficulty: how much harder the smaller step may be, and what each part less
/// makes up for.
const LIKE: u16 = 150;
const PART: usize = 60;

/// From this difficulty on, a rule's scan is too dear, and it finds its shortest steps first.
const DEAR: Grade = Grade(830);

impl Engine {
    /// Replaces the step that a slot has just found, if a later slot has one that weighs less.
    #[inline(never)]
    pub(super) fn prefer_smaller(&mut self, from: usize, uniqueness: Uniqueness<'_>) {
        let (found, own) = (self.results.steps.len(), self.slots[from].0.rule.grade());
        let first = &self.results.steps[found - 1];
        if !(HARD..DEAR).contains(&own) || first.reason().size() < LARGE {
            return;
        }
        let weight = |step: &Step, rule: Grade| {
            usize::from(step.grade.unwrap_or(rule).0) + PART * step.reason().size()
        };
        let like = Grade(first.grade.unwrap_or(own).0.saturating_add(LIKE).min(DEAR.0 - 1));
        let mut least = weight(first, own);
        for slot in from..self.slots.len() {
            let rule = self.slots[slot].0.rule.grade();
            // No hard step has fewer than two parts.
            let ceiling = like.min(Grade(least.saturating_sub(2 * PART + 1).min(9999) as u16));
            if rule > ceiling || self.results.conflict.is_some() {
                continue;
            }
            self.results.easiest = (Some(ceiling), found);
            self.look(slot, Mode::Easiest, u64::MAX, uniqueness);
            let lightest = self.results.steps.drain(found..).min_by_key(|it| weight(it, rule));
            if let Some(step) = lightest.filter(|step| weight(step, rule) < least) {
                least = weight(&step, rule);
                self.results.steps[found - 1] = step;
            }
        }
        if self.results.clock.expired() {
            self.results.steps.pop();
        }
    }
}
