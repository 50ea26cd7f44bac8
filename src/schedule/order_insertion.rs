//! Entries of an order that say where their rule goes: `my-rule:after=x-wing`.

use super::order::Tier;
use super::{Order, OrderError};
use crate::rule::{Rule, Setting};

/// A rule, and the one that it goes next to.
pub(super) struct Insertion {
    setting: Setting,
    /// Whether the entry sets no parameter.
    is_bare: bool,
    is_after: bool,
    anchor: &'static str,
}

impl Insertion {
    /// Reads an entry, if it has `after=RULE` or `before=RULE` among its parameters.
    pub fn parse(entry: &str) -> Result<Option<Insertion>, OrderError> {
        let rule = Rule::linked(entry.split(':').next().unwrap_or_default().trim());
        let is_own =
            |key: &str| rule.is_some_and(|it| it.parameters().iter().any(|p| p.name == key));
        let (mut places, mut rest) = (Vec::new(), Vec::new());
        for part in entry.split(':') {
            match part.split_once('=').map(|(key, value)| (key.trim(), value.trim())) {
                Some((key @ ("after" | "before"), anchor)) if !is_own(key) => {
                    places.push((key == "after", anchor));
                }
                _ => rest.push(part),
            }
        }
        match places[..] {
            [] => Ok(None),
            [(is_after, anchor)] => Ok(Some(Insertion {
                setting: Order::single(&rest.join(":"))?,
                is_bare: rest.len() == 1,
                is_after,
                anchor: Rule::named(anchor)?.name(),
            })),
            _ => Err(OrderError("a rule can have only one `after` or `before`".into())),
        }
    }

    /// Puts the rule in its place. A bare name moves the entries that the order has of that rule,
    /// with their parameters. One with parameters moves only its like.
    pub fn apply(&self, tiers: &mut [Tier]) -> Result<(), OrderError> {
        let (name, anchor) = (self.setting.rule.name(), self.anchor);
        let is_moved = |it: &mut Setting| {
            it.rule.name() == name
                && it.is_last_resort == self.setting.is_last_resort
                && (self.is_bare || it.values == self.setting.values)
        };
        let mut moved: Vec<Setting> = Vec::new();
        tiers.iter_mut().for_each(|tier| moved.extend(tier.settings.extract_if(.., is_moved)));
        if moved.is_empty() {
            moved.push(self.setting.clone());
        }
        let mut places = tiers.iter().enumerate().flat_map(|(tier, it)| {
            let entries = it.settings.iter().enumerate();
            let is_anchor = move |it: &Setting| it.rule.name() == anchor && !it.is_last_resort;
            entries.filter(move |entry| is_anchor(entry.1)).map(move |entry| (tier, entry.0))
        });
        let place = if self.is_after { places.next_back() } else { places.next() };
        let Some((tier, rank)) = place else {
            let side = if self.is_after { "after" } else { "before" };
            let why = if name == anchor {
                "itself".into()
            } else {
                format!("`{anchor}`, which is not in the order")
            };
            return Err(OrderError(format!("`{name}` cannot go {side} {why}")));
        };
        let rank = rank + usize::from(self.is_after);
        tiers[tier].settings.splice(rank..rank, moved);
        Ok(())
    }
}
