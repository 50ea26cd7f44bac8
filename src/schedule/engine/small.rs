//! The `small` policy: a large step gives way to a smaller one of like difficulty.

use std::ops::Range;

use super::{Engine, Uniqueness};
use crate::rule::Mode;
use crate::step::{Grade, Step};

/// A step's weight is its difficulty in hundredths, and this much for each unit of its size.
const PART: usize = 60;

/// To look for a lighter step takes many scans, so only one of this weight is worth it.
const HEAVY: usize = 900;

/// How much harder the lighter step may be.
const LIKE: u16 = 150;

/// The difficulties of the rules that it concerns. Easier patterns are seen at a glance, whatever
/// the size of their proofs. Harder rules are too dear to scan, and find their shortest steps first.
pub(super) const CONCERNED: Range<Grade> = Grade(500)..Grade(850);

/// A smaller step than this would have been found by an easier rule.
fn least_size(rule: Grade) -> usize {
    if rule < Grade(800) { 3 } else { 8 }
}

fn weight(step: &Step, rule: Grade) -> usize {
    usize::from(step.grade.unwrap_or(rule).0) + PART * step.reason().size()
}

impl Engine {
    /// Replaces the step that a slot has just found, if it is heavy and a later slot has a lighter one.
    #[inline(never)]
    pub(super) fn prefer_smaller(&mut self, from: usize, uniqueness: Uniqueness<'_>) {
        let (found, own) = (self.results.steps.len(), self.slots[from].0.rule.grade());
        let first = &self.results.steps[found - 1];
        if !CONCERNED.contains(&own) {
            return;
        }
        let like = first.grade.unwrap_or(own).0.saturating_add(LIKE);
        let mut least = weight(first, own);
        for slot in from + 1..self.slots.len() {
            if least < HEAVY || self.results.conflict.is_some() {
                break;
            }
            let rule = self.slots[slot].0.rule.grade();
            let ceiling = Grade((least - least_size(rule) * PART - 1).min(like.into()) as u16);
            if rule <= ceiling && CONCERNED.contains(&rule) {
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
