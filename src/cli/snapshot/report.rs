//! What `hence snapshot` says of each trace, and of them all.

use std::path::Path;

use serde_json::json;

use super::file::Compact;
use crate::cli::Error;
use crate::cli::args::{Common, Format};
use crate::cli::changes::Changes;
use crate::cli::output::{Output, Status};
use crate::parse::printable;
use crate::{Lang, say};

/// How a trace stands to what is stored.
pub(super) enum Comparison<'a> {
    Same,
    /// With the order that the stored one was written with.
    Changed {
        old: &'a Compact,
        new: &'a Compact,
        order: Option<String>,
    },
    Missing,
    /// One stored trace that has no puzzle, or a whole file of them.
    Orphaned(Option<&'a Compact>),
}

pub(super) struct Report<'a> {
    pub out: Output,
    pub order: &'a str,
    pub update: bool,
    format: Format,
    lang: Lang,
    /// How many are the same, changed, missing and orphaned.
    counts: [usize; 4],
    changes: Changes,
    /// Another order that some changed snapshot was written with.
    other_order: Option<String>,
}

impl<'a> Report<'a> {
    pub fn new(common: &Common, order: &'a str, update: bool) -> Report<'a> {
        let (out, changes, format, lang) =
            (Output::default(), Changes::default(), common.format, common.lang());
        Report { out, order, update, format, lang, counts: [0; 4], changes, other_order: None }
    }

    /// Reports on the puzzle with this number in a file, or else on a snapshot.
    pub fn add(&mut self, path: &Path, number: Option<usize>, comparison: Comparison<'_>) {
        let (rank, status) = match comparison {
            Comparison::Same => (0, "same"),
            Comparison::Changed { .. } => (1, "changed"),
            Comparison::Missing => (2, "missing"),
            Comparison::Orphaned(_) => (3, "orphaned"),
        };
        self.counts[rank] += 1;
        self.out.fail_unless(rank == 0 || self.update);
        let file = path.to_string_lossy();
        let mut object = json!({"file": file, "number": number, "status": status});
        if let Comparison::Changed { old, new, order } = &comparison {
            let step = old.parting(new);
            (object["step"], object["rules"]) =
                (json!(step), json!(self.changes.add(old.rules(), new.rules())));
            (object["stored"], object["found"]) = (json!(old.entry(step)), json!(new.entry(step)));
            self.other_order =
                self.other_order.take().or(order.clone().filter(|it| it != self.order));
        }
        match self.format {
            Format::Json => self.out.json(&object),
            Format::Line => {
                let word = |key| object[key].as_u64().map_or("-".into(), |it| it.to_string());
                self.out.line(&[status, &word("step"), &word("number"), &printable(&file)]);
            }
            Format::Text => {
                let text = self.text(&printable(&file), number.unwrap_or_default(), &comparison);
                text.lines().for_each(|line| self.out.line(&[&printable(line)]));
            }
        }
    }

    fn text(&self, file: &str, number: usize, comparison: &Comparison<'_>) -> String {
        let lang = self.lang;
        match comparison {
            Comparison::Same => String::new(),
            Comparison::Missing if self.update => String::new(),
            Comparison::Missing => say!(
                lang,
                "{file}, puzzle {number}: it has no snapshot",
                "{file}, grille {number} : pas d'instantané"
            ),
            Comparison::Changed { old, new, .. } => {
                let step = old.parting(new);
                let [old, new] =
                    [old, new].map(|it| it.entry(step).unwrap_or(lang.pick("(nothing)", "(rien)")));
                say!(
                    lang,
                    "{file}, puzzle {number}: changed at step {step}\n  - {old}\n  + {new}",
                    "{file}, grille {number} : changement à l'étape {step}\n  - {old}\n  + {new}"
                )
            }
            Comparison::Orphaned(None) => say!(
                lang,
                "{file}: orphaned, since its file of puzzles is gone",
                "{file} : orphelin, car son fichier de grilles a disparu"
            ),
            Comparison::Orphaned(Some(old)) => {
                let puzzle: String = old.puzzle().chars().take(100).collect();
                say!(
                    lang,
                    "{file}: one trace is orphaned, since its puzzle is gone: {puzzle}",
                    "{file} : une trace est orpheline, car sa grille a disparu : {puzzle}"
                )
            }
        }
    }

    pub fn finish(mut self) -> Result<Status, Error> {
        let (lang, [same, changed, missing, orphaned]) = (self.lang, self.counts);
        let mut text = match self.update {
            true => say!(
                lang,
                "Snapshots: {same} the same, {changed} changed, {missing} new, {orphaned} orphaned.\n",
                "Instantanés identiques : {same}, modifiés : {changed}, nouveaux : {missing}, orphelins : {orphaned}.\n"
            ),
            false => say!(
                lang,
                "Snapshots: {same} the same, {changed} changed, {missing} missing, {orphaned} orphaned.\n",
                "Instantanés identiques : {same}, modifiés : {changed}, manquants : {missing}, orphelins : {orphaned}.\n"
            ),
        } + &self.changes.table(lang);
        if let Some(other) = self.other_order.as_deref().map(printable) {
            text += &say!(
                lang,
                "Some were written with the order `{other}`.\n",
                "Certains ont été écrits avec l'ordre `{other}`.\n"
            );
        }
        if !self.update && changed + missing + orphaned > 0 {
            text += lang.pick("`--update` accepts all this.\n", "`--update` accepte le tout.\n");
        }
        self.out.summary(self.format, &text);
        self.out.finish()
    }
}
