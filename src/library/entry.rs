//! One numbered puzzle, with its rating and counters.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::FIRST_OWN;
use crate::rating::Figure;
use crate::read::{self, Options, ReadError};
use crate::rule::Rule;
use crate::trace::Counters;
use crate::{Lang, Puzzle, say};

const DEFAULT: &str = "default";

/// A puzzle of the collection, or one of the user's own.
#[derive(Clone, Debug)]
pub struct Entry {
    number: u32,
    record: Json,
    /// What `hence rate --format json` said of it.
    figures: Map<String, Json>,
    counters: Counters,
}

impl Entry {
    pub(super) fn parse(number: u32, record: &str, rating: &str) -> serde_json::Result<Entry> {
        let record = Json::Object(serde_json::from_str(record)?);
        let mut figures: Map<String, Json> = serde_json::from_str(rating)?;
        let counters = Option::deserialize(figures.remove("counters").unwrap_or_default())?;
        figures.retain(|key, _| !["grid", "kind", "title"].contains(&&**key));
        Ok(Entry { number, record, figures, counters: counters.unwrap_or_default() })
    }

    /// Its number: `@24` names the entry numbered 24.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether it is one of the user's own.
    pub fn is_own(&self) -> bool {
        self.number >= FIRST_OWN
    }

    /// Its family's name, such as `sudoku`.
    pub fn kind(&self) -> &str {
        self.record["kind"].as_str().unwrap_or_default()
    }

    /// The puzzle. This fails for an own puzzle of a family that is not linked in.
    pub fn puzzle(&self) -> Result<Puzzle, ReadError> {
        read::from_json(&self.record, &Options::default())
            .map_err(|fault| ReadError::new(&format!("@{}", self.number), fault))
    }

    /// The width and the height of its grid.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.puzzle().ok().map(|puzzle| (puzzle.graph().width(), puzzle.graph().height()))
    }

    /// What its English description lists after its size, such as `diagonals` and `killer`.
    pub fn variants(&self) -> Vec<String> {
        let description = self.puzzle().map(|puzzle| puzzle.layout().describe(Lang::En));
        description.unwrap_or_default().split(", ").skip(1).map(str::to_owned).collect()
    }

    /// The puzzle as it is kept: see [`Puzzle::to_record`].
    pub fn record(&self) -> &Json {
        &self.record
    }

    /// Its title, or else the name of its [technique](Entry::technique), with the order that shows
    /// it if `default` does not.
    pub fn title(&self, lang: Lang) -> Option<Cow<'_, str>> {
        let french = lang.pick(None, self.record["title_fr"].as_str());
        let title = french.or(self.record["title"].as_str()).map(Cow::from);
        title.or_else(|| {
            let name = self.technique()?.title(lang);
            Some(match self.technique_order() {
                DEFAULT => name,
                order => say!(lang, "{name} (order {order})", "{name} (ordre {order})").into(),
            })
        })
    }

    /// The rule that it is in the collection to show.
    pub fn technique(&self) -> Option<&'static Rule> {
        Rule::linked(self.record["technique"].as_str()?)
    }

    /// The order whose trace uses that rule: `default`, unless earlier rules take its steps there.
    pub fn technique_order(&self) -> &str {
        self.record["technique_order"].as_str().unwrap_or(DEFAULT)
    }

    /// Its rating on its family's main scale, if it has one.
    pub fn rating(&self) -> Option<f64> {
        self.figure(Figure::RATING)
    }

    /// A number to sort or filter by. `key` is a numeric figure of a rating, `givens`, `steps`,
    /// `number`, a phase's name for its runs, or a rule's name for its steps.
    pub fn figure(&self, key: &str) -> Option<f64> {
        let Counters { givens, rules, total, runs, .. } = &self.counters;
        let count = match key {
            "number" => self.number as usize,
            "givens" => *givens,
            "steps" => *total,
            _ if self.figures.contains_key(key) => return self.figures[key].as_f64(),
            _ if Rule::linked(key).is_some() => rules.get(key).copied().unwrap_or(0),
            _ => *runs.as_ref()?.get(key)?,
        };
        Some(count as f64)
    }

    /// The rule of its hardest step.
    pub fn hardest(&self) -> Option<&'static Rule> {
        Rule::linked(self.figures.get("hardest")?.as_str()?)
    }

    /// The names of the rules that it shows, that make its hardest step, or that its counters have.
    #[cfg(feature = "web")]
    pub(crate) fn needs(&self) -> impl Iterator<Item = &str> {
        let named = [self.technique(), self.hardest()].into_iter().flatten();
        self.counters.rules.keys().map(String::as_str).chain(named.map(|rule| rule.name() as &str))
    }

    /// Its counters, as `hence rate` gives them.
    pub fn counters(&self) -> &Counters {
        &self.counters
    }

    /// A row for a list: `number`, `own`, `kind`, `width`, `height`, `description`, `title`,
    /// `technique`, `technique_order`, and the figures and `counters` of `hence rate`.
    pub(crate) fn summary(&self, lang: Lang) -> Json {
        let puzzle = self.puzzle().ok();
        let mut summary = json!({
            "number": self.number,
            "own": self.is_own(),
            "kind": self.kind(),
            "width": puzzle.as_ref().map(|puzzle| puzzle.graph().width()),
            "height": puzzle.as_ref().map(|puzzle| puzzle.graph().height()),
            "description": puzzle.as_ref().map(|puzzle| puzzle.layout().describe(lang)),
            "title": self.title(lang),
            "technique": self.technique().map(Rule::name),
            "technique_order": self.technique().map(|_| self.technique_order()),
            "rating": null,
            "counters": self.counters,
        });
        self.figures.iter().for_each(|(key, value)| summary[key] = value.clone());
        summary
    }
}
