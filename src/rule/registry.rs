//! The registry: every rule that is linked in.

use std::collections::HashMap;
use std::sync::LazyLock;

use foldhash::fast::FixedState;

use super::Rule;
use crate::plugin::nearest;

inventory::collect!(Rule);

/// `inventory` yields plugins in an order that changes with the build, so they are sorted once.
static BY_NAME: LazyLock<Result<Vec<&'static Rule>, RegistryError>> =
    LazyLock::new(|| sorted(inventory::iter::<Rule>.into_iter().collect()));

/// The same rules, for the look-up that telling each step takes.
static INDEX: LazyLock<HashMap<&str, &Rule, FixedState>> =
    LazyLock::new(|| BY_NAME.iter().flatten().map(|&rule| (rule.name, rule)).collect());

/// Why a rule cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// Two linked rules share a name.
    #[error("two rules are named `{0}`: rename one of them")]
    Duplicate(&'static str),
    /// A linked rule's name is not in kebab case.
    #[error("the rule name `{0}` is not in kebab case, as `naked-pair` is")]
    BadName(&'static str),
    /// No linked rule has this name.
    #[error(
        "unknown rule `{}`{}. A rule needs its `mod` line, and a crate of rules needs \
         `use my_rules as _;`, or it is left out in silence",
        .name.escape_debug(),
        .nearest.map(|name| format!(" (did you mean `{name}`?)")).unwrap_or_default()
    )]
    #[non_exhaustive]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// A known name that is close to it.
        nearest: Option<&'static str>,
    },
}

fn sorted(mut rules: Vec<&'static Rule>) -> Result<Vec<&'static Rule>, RegistryError> {
    rules.sort_by_key(|rule| rule.name);
    if let Some(pair) = rules.windows(2).find(|pair| pair[0].name == pair[1].name) {
        return Err(RegistryError::Duplicate(pair[0].name));
    }
    match rules.iter().find(|rule| !Rule::is_name(rule.name)) {
        Some(rule) => Err(RegistryError::BadName(rule.name)),
        None => Ok(rules),
    }
}

impl Rule {
    /// Every linked rule, easiest first, then by name.
    pub fn all() -> Result<Vec<&'static Rule>, RegistryError> {
        let mut rules = BY_NAME.clone()?;
        rules.sort_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
        Ok(rules)
    }

    /// The linked rule with this name.
    pub fn named(name: &str) -> Result<&'static Rule, RegistryError> {
        let rules = BY_NAME.as_ref().map_err(Clone::clone)?;
        Rule::linked(name).ok_or_else(|| {
            let nearest = nearest(name, rules.iter().map(|rule| rule.name));
            RegistryError::Unknown { name: name.to_owned(), nearest }
        })
    }

    /// The same, for callers that expect some names to be missing.
    pub(crate) fn linked(name: &str) -> Option<&'static Rule> {
        INDEX.get(name).copied()
    }

    /// Whether `name` is in kebab case.
    pub(crate) fn is_name(name: &str) -> bool {
        let word = |word: &str| {
            !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
        };
        name.split('-').all(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn duplicate_and_ill_formed_names_are_refused() {
        let scans: [crate::rule::Scan; 3] = [|_, _, _, _| 0; 3];
        let declared = crate::rule::Declaration::new(
            "naked-pair",
            "",
            "",
            1.0,
            crate::state::Watch::Grid,
            scans,
            false,
        );
        let rule: &Rule = Box::leak(Box::new(declared.finish()));
        assert_eq!(sorted(vec![rule, rule]).unwrap_err(), RegistryError::Duplicate(rule.name));
        let bad = Box::leak(Box::new(Rule { name: "Naked_Pair", ..*rule }));
        assert_eq!(sorted(vec![rule, bad]).unwrap_err(), RegistryError::BadName("Naked_Pair"));
    }
}
