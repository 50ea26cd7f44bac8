//! Parameters, and the entries of an order that give them values.

use std::ops::RangeInclusive;

use super::Rule;

/// A whole number that an order can set for a rule, such as the length of a chain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name, in kebab case.
    pub name: &'static str,
    /// Its value when an order sets none.
    pub default: usize,
    /// The values that it can take.
    pub range: RangeInclusive<usize>,
    /// What it means.
    pub about: &'static str,
}

impl Parameter {
    /// Describes a parameter.
    pub const fn new(
        name: &'static str,
        default: usize,
        range: RangeInclusive<usize>,
        about: &'static str,
    ) -> Parameter {
        Parameter { name, default, range, about }
    }

    /// The values that differ from their defaults, as in `:size=5`.
    pub(crate) fn spec(parameters: &[Parameter], values: &[usize]) -> String {
        let set = parameters.iter().zip(values).filter(|(it, value)| it.default != **value);
        set.map(|(it, value)| format!(":{}={value}", it.name)).collect()
    }

    /// Sets one of the values of a rule or a policy, or says why not.
    pub(crate) fn set(
        (owner, parameters): (&str, &[Parameter]),
        values: &mut [usize],
        name: &str,
        value: Option<usize>,
    ) -> Result<(), String> {
        let Some(index) = parameters.iter().position(|parameter| parameter.name == name) else {
            let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name).collect();
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(format!("`{owner}` has no parameter `{name}` (it has {known})"));
        };
        let range = &parameters[index].range;
        values[index] = value.filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            format!("`{name}` of `{owner}` must be a whole number from {least} to {most}")
        })?;
        Ok(())
    }
}

/// A rule with a value for each of its parameters: one entry of an order.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub rule: &'static Rule,
    pub values: Vec<usize>,
    /// For a rule that probes: the propagating rules that its suppositions do without.
    pub without: Vec<&'static str>,
    /// Whether it runs only on a puzzle with one solution, and within a budget for the whole puzzle.
    pub is_last_resort: bool,
}

impl Setting {
    pub fn of(rule: &'static Rule) -> Setting {
        let values = rule.parameters.iter().map(|parameter| parameter.default).collect();
        Setting { rule, values, without: Vec::new(), is_last_resort: false }
    }

    /// The same rule as a last resort, if it offers to be one.
    pub fn last_resort(rule: &'static Rule) -> Option<Setting> {
        let mut setting = Setting { is_last_resort: true, ..Setting::of(rule) };
        rule.last_resort.first()?;
        rule.last_resort.iter().try_for_each(|it| setting.set(it.0, Some(it.1))).ok()?;
        Some(setting)
    }

    /// As `--order` takes it. Parameters at their defaults are left out.
    pub fn spec(&self) -> String {
        let mut spec =
            self.rule.name.to_owned() + &Parameter::spec(self.rule.parameters, &self.values);
        spec.extend(self.without.iter().flat_map(|name| [":without=", name]));
        spec + if self.is_last_resort { ":last-resort" } else { "" }
    }

    /// Reads one part of its spec.
    pub fn read(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "last-resort" if value.is_empty() => self.is_last_resort = true,
            "without" if self.rule.probes => {
                self.leave_out(Rule::named(value).map_err(|error| error.to_string())?);
            }
            _ => self.set(key, value.parse().ok())?,
        }
        Ok(())
    }

    /// Sets one parameter, or says why not.
    pub fn set(&mut self, name: &str, value: Option<usize>) -> Result<(), String> {
        Parameter::set((self.rule.name, self.rule.parameters), &mut self.values, name, value)
    }

    /// Keeps a rule out of its suppositions.
    pub fn leave_out(&mut self, rule: &Rule) {
        if self.rule.probes && rule.propagates() && !self.without.contains(&rule.name) {
            self.without.push(rule.name);
        }
    }
}
