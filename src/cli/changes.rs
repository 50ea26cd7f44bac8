//! Which rules gained or lost steps between two sets of traces.

use std::collections::BTreeMap;

use crate::Lang;
use crate::parse::printable;

/// For each rule, the steps that it gained in some traces and those that it lost in others.
#[derive(Debug, Default)]
pub(super) struct Changes(BTreeMap<String, [usize; 2]>);

impl Changes {
    /// Counts a pair of traces, given as the rule of each step. It returns what each rule gained.
    pub fn add<'a>(
        &mut self,
        before: impl Iterator<Item = &'a str>,
        after: impl Iterator<Item = &'a str>,
    ) -> BTreeMap<&'a str, isize> {
        let mut gains = BTreeMap::new();
        for (rule, gain) in before.map(|rule| (rule, -1)).chain(after.map(|rule| (rule, 1))) {
            *gains.entry(rule).or_insert(0_isize) += gain;
        }
        gains.retain(|_, gain| *gain != 0);
        for (&rule, &gain) in &gains {
            self.0.entry(printable(rule)).or_default()[usize::from(gain < 0)] +=
                gain.unsigned_abs();
        }
        gains
    }

    /// A row for each rule, the most changed first. It is empty if none has changed.
    pub fn table(&self, lang: Lang) -> String {
        let Some(width) = self.0.keys().map(|rule| rule.len().max(6)).max() else {
            return String::new();
        };
        let mut rows: Vec<_> = self.0.iter().collect();
        rows.sort_by_key(|(_, [gained, lost])| std::cmp::Reverse(gained + lost));
        let [steps, gained, lost] =
            lang.pick(["Steps", "gained", "lost"], ["Étapes", "gagnées", "perdues"]);
        let rows = rows
            .iter()
            .map(|(rule, [gained, lost])| format!("  {rule:width$}  {gained:>7}  {lost:>7}\n"));
        format!("  {steps:width$}  {gained:>7}  {lost:>7}\n") + &rows.collect::<String>()
    }
}
