//! The suppositions within a proof, told apart from it as numbered lemmas.

use hence::prelude::*;

const INDENT: &str = "       ";

/// What each lemma concludes, and why. One argument is stated once, with all that it is cited for.
#[derive(Default)]
pub struct Lemmas(Vec<(Vec<String>, String)>);

impl Lemmas {
    /// Notes that an argument proves a step's conclusions, and gives the lemma's number.
    pub fn cite(&mut self, t: &Telling, step: &Step, argument: String) -> usize {
        let rank = self.0.iter().position(|lemma| lemma.1 == argument).unwrap_or_else(|| {
            self.0.push((Vec::new(), argument));
            self.0.len() - 1
        });
        for fact in facts(t, step) {
            if !self.0[rank].0.contains(&fact) {
                self.0[rank].0.push(fact);
            }
        }
        rank + 1
    }

    /// The main argument, then a line for each lemma.
    pub fn after(self, t: &Telling, main: String) -> String {
        (1..).zip(self.0).fold(main, |text, (number, (facts, argument))| {
            let facts = t.list(facts);
            text + &say!(
                t.lang,
                "\n{INDENT}Lemma {number}. {facts}, since {argument}",
                "\n{INDENT}Lemme {number}. {facts}, car {argument}"
            )
        })
    }
}

/// A step's conclusions.
pub fn facts(t: &Telling, step: &Step) -> Vec<String> {
    if t.grid.graph().is_binary() {
        let lost = step.eliminations().iter().map(|&lost| !lost);
        return vec![t.facts(step.placements().iter().copied().chain(lost))];
    }
    let placed = step.placements().iter().map(|&c| t.literal(c, true));
    let lost =
        step.eliminations().chunk_by(|a, b| a.cell() == b.cell()).flat_map(|lost| match lost {
            [first, rest @ ..] if rest.len() > 1 => {
                let rest = t.either(rest.iter().map(|it| it.value()).collect());
                vec![format!("{}, {rest}", t.literal(*first, false))]
            }
            _ => lost.iter().map(|&c| t.literal(c, false)).collect(),
        });
    placed.chain(lost).collect()
}

/// The links of a case in words. Those in a row that cite one lemma become one.
pub fn linked(t: &Telling, links: Vec<(String, Option<usize>)>) -> Vec<String> {
    let runs = links.chunk_by(|a, b| a.1.is_some() && a.1 == b.1);
    let run = |run: &[(String, Option<usize>)]| {
        let facts = t.list(run.iter().map(|link| &link.0));
        match run[0].1 {
            Some(number) => say!(t.lang, "{facts} [lemma {number}]", "{facts} [lemme {number}]"),
            None => facts,
        }
    };
    runs.map(run).collect()
}
