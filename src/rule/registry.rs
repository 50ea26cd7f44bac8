//! The registry: every rule that is linked in, or registered at run time.
//!
//! An outside rule takes the place of a built-in one of its name, so that a new built-in rule breaks
//! no crate. The built-in one is kept for the search, and for the traces that it made.

use std::collections::HashMap;
use std::ptr;
use std::sync::{LazyLock, OnceLock, PoisonError, RwLock};

use foldhash::fast::FixedState;

use super::Rule;
use crate::plugin::nearest;
use crate::step::{Origin, RuleName, Step, is_name};

inventory::collect!(Rule);

static LINKED: LazyLock<Registry> =
    LazyLock::new(|| Registry::of(sorted(inventory::iter::<Rule>.into_iter().collect())));

/// What stands in its place once a rule is registered at run time. Until then, no look-up locks.
static EXTENDED: OnceLock<RwLock<Registry>> = OnceLock::new();

#[derive(Clone)]
struct Registry {
    /// `inventory` yields plugins in an order that changes with the build, so they are sorted. Of
    /// two rules with one name, the built-in one comes first.
    sorted: Result<Vec<&'static Rule>, RegistryError>,
    /// The rule that goes by each name, for the look-up that telling each step takes.
    index: HashMap<&'static str, &'static Rule, FixedState>,
}

impl Registry {
    fn of(sorted: Result<Vec<&'static Rule>, RegistryError>) -> Registry {
        let index = sorted.iter().flatten().map(|&rule| (rule.name, rule)).collect();
        Registry { sorted, index }
    }

    fn read<T>(look: impl FnOnce(&Registry) -> T) -> T {
        match EXTENDED.get() {
            Some(extended) => look(&extended.read().unwrap_or_else(PoisonError::into_inner)),
            None => look(&LINKED),
        }
    }
}

/// Adds a rule, in place of any of its name that was declared at run time.
pub(super) fn register(rule: &'static Rule) -> Result<(), RegistryError> {
    let extended = EXTENDED.get_or_init(|| RwLock::new(LINKED.clone()));
    let mut registry = extended.write().unwrap_or_else(PoisonError::into_inner);
    let mut rules = registry.sorted.clone()?;
    rules.retain(|earlier| earlier.name != rule.name || earlier.closure.is_none());
    rules.push(rule);
    *registry = Registry::of(Ok(sorted(rules)?));
    Ok(())
}

/// Why a rule cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// Two outside rules share a name.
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
    let key = |rule: &Rule| (rule.name, rule.origin() == Origin::Outside);
    rules.sort_by_key(|rule| key(rule));
    if let Some(pair) = rules.windows(2).find(|pair| key(pair[0]) == key(pair[1])) {
        return Err(RegistryError::Duplicate(pair[0].name));
    }
    match rules.iter().find(|rule| !is_name(rule.name)) {
        Some(rule) => Err(RegistryError::BadName(rule.name)),
        None => Ok(rules),
    }
}

impl Rule {
    /// Every linked rule, easiest first, then by name.
    pub fn all() -> Result<Vec<&'static Rule>, RegistryError> {
        Rule::easiest_first(|rule| Rule::linked(rule.name).is_some_and(|it| ptr::eq(it, rule)))
    }

    /// The rules that the search runs. A built-in one stays among them when another has its name.
    pub(crate) fn propagating() -> Vec<&'static Rule> {
        Rule::easiest_first(Rule::propagates).unwrap_or_default()
    }

    fn easiest_first(test: fn(&Rule) -> bool) -> Result<Vec<&'static Rule>, RegistryError> {
        let mut rules = Registry::read(|registry| registry.sorted.clone())?;
        rules.retain(|rule| test(rule));
        rules.sort_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
        Ok(rules)
    }

    /// The linked rule with this name.
    pub fn named(name: &str) -> Result<&'static Rule, RegistryError> {
        Registry::read(|Registry { sorted, index }| {
            let rules = sorted.as_ref().map_err(Clone::clone)?;
            index.get(name).copied().ok_or_else(|| {
                let nearest = nearest(name, rules.iter().map(|rule| rule.name));
                RegistryError::Unknown { name: name.to_owned(), nearest }
            })
        })
    }

    /// The same, for callers that expect some names to be missing.
    pub(crate) fn linked(name: &str) -> Option<&'static Rule> {
        Registry::read(|registry| registry.index.get(name).copied())
    }

    /// The rule of this name and origin, even if another has taken its place.
    pub(crate) fn with_origin(name: &str, origin: Origin) -> Option<&'static Rule> {
        Registry::read(|registry| {
            let rules = registry.sorted.as_ref().ok()?;
            let named = rules[rules.partition_point(|rule| rule.name < name)..].iter().take(2);
            named.copied().find(|rule| rule.name == name && rule.origin() == origin)
        })
    }

    /// The rule that made a step, if it is linked in.
    #[inline]
    pub(crate) fn of(step: &Step) -> Option<&'static Rule> {
        match step.rule.origin() {
            None => Rule::linked(step.rule()),
            Some(origin) => Rule::with_origin(step.rule(), origin),
        }
    }

    /// A stored name keeps its origin only where the name alone would lead to another rule.
    pub(crate) fn stored_name(name: &str, origin: Option<Origin>) -> Result<RuleName, String> {
        match Rule::linked(name).filter(|rule| origin.is_none_or(|origin| origin == rule.origin()))
        {
            Some(rule) => Ok(RuleName::Linked(rule.name())),
            None if is_name(name) => Ok(RuleName::Stored(Box::new((name.into(), origin)))),
            None => Err(format!("{name:?} is no name for a rule")),
        }
    }

    pub(crate) fn origin(&self) -> Origin {
        if self.module.starts_with("hence::rules::") { Origin::BuiltIn } else { Origin::Outside }
    }

    /// Whether it is an outside rule that takes the place of a built-in one of its name.
    pub fn replaces_built_in(&self) -> bool {
        self.origin() == Origin::Outside && Rule::with_origin(self.name, Origin::BuiltIn).is_some()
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
        let built_in = Box::leak(Box::new(Rule { module: "hence::rules::subset", ..*rule }));
        assert!(ptr::eq(sorted(vec![rule, built_in]).unwrap()[1], rule));
        assert!(sorted(vec![rule, built_in, rule]).is_err());
        let bad = Box::leak(Box::new(Rule { name: "Naked_Pair", ..*rule }));
        assert_eq!(sorted(vec![rule, bad]).unwrap_err(), RegistryError::BadName("Naked_Pair"));
    }
}
