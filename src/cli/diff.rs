//! `hence diff`

use std::collections::{BTreeMap, VecDeque};

use serde_json::json;

use super::Error;
use super::args::{Common, Format};
use super::changes::Changes;
use super::input::{self, Inputs, Stored};
use super::output::{Output, Status};
use crate::step::Step;
use crate::trace::{Diff, Likeness, WireStep};
use crate::{Trace, say};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Two files from `explain --format json`. If they hold several traces, these are paired by puzzle
    #[arg(required = true, num_args = 2, action = clap::ArgAction::Set, value_name = "TRACE")]
    traces: Vec<String>,
}

/// A trace, and where it is stored.
type Placed = (Trace, String);

/// The next trace of an argument, with its puzzle's identity. A bad one is reported and passed over.
fn next(
    traces: &mut Inputs<Stored>,
    lang: crate::Lang,
    out: &mut Output,
) -> Option<(String, Placed)> {
    traces.find_map(|record| {
        let read = record.and_then(input::TraceText::parse);
        let placed = read.map_err(|error| out.unreadable(&error, lang)).ok()?;
        Some((placed.0.puzzle().identity(), placed))
    })
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (mut out, mut changes) = (Output::default(), Changes::default());
    let mut sides = [0, 1].map(|side| input::traces(&args.traces[side..=side]));
    // The sides are read in step, so traces wait here only if the files differ in sequence.
    let mut waiting: [BTreeMap<String, VecDeque<(usize, Placed)>>; 2] = Default::default();
    let (mut same, mut changed) = (0, 0);
    for rank in 0.. {
        let read = sides.each_mut().map(|side| next(side, common.lang(), &mut out));
        if read.iter().all(Option::is_none) {
            break;
        }
        for (side, read) in read.into_iter().enumerate() {
            let Some((puzzle, placed)) = read else { continue };
            let twin = waiting[1 - side].get_mut(&puzzle).and_then(VecDeque::pop_front);
            let Some((_, twin)) = twin else {
                waiting[side].entry(puzzle).or_default().push_back((rank, placed));
                continue;
            };
            if waiting[1 - side][&puzzle].is_empty() {
                waiting[1 - side].remove(&puzzle);
            }
            let (first, second) = if side == 0 { (placed, twin) } else { (twin, placed) };
            changes.add(
                first.0.steps().iter().map(Step::rule),
                second.0.steps().iter().map(Step::rule),
            );
            match compare(&[first.0, second.0], &[first.1, second.1], common, &mut out) {
                Likeness::Identical => same += 1,
                _ => changed += 1,
            }
        }
        out.flush()?;
    }
    let alone = waiting.map(|side| {
        let mut alone: Vec<_> = side.into_values().flatten().collect();
        alone.sort_by_key(|(rank, _)| *rank);
        alone.into_iter().map(|(_, placed)| placed).collect::<Vec<_>>()
    });
    let [a, b] = alone.each_ref().map(Vec::len);
    if let ([first], [second], 0) = (&alone[0][..], &alone[1][..], same + changed) {
        let places = [first.1.clone(), second.1.clone()];
        compare(&[first.0.clone(), second.0.clone()], &places, common, &mut out);
        return out.finish();
    }
    // If one side has no trace at all, its error has said so.
    for (alone, other) in alone.iter().zip(args.traces.iter().rev()) {
        for (_, place) in alone.iter().filter(|_| same + changed + a.min(b) > 0) {
            let other = other.escape_debug();
            out.error(
                Status::Failure,
                format!("{place}: {other} has no trace to pair with this one"),
            );
        }
    }
    if same + changed + a.max(b) > 1 {
        let text = say!(
            common.lang(),
            "Traces: {same} the same, {changed} changed, {a} only in the first, {b} only in the second.\n",
            "Traces identiques : {same}, modifiées : {changed}, dans le premier seul : {a}, dans le second seul : {b}.\n"
        );
        out.summary(common.format, &(text + &changes.table(common.lang())));
    }
    out.finish()
}

/// Reports on one pair.
fn compare(
    traces: &[Trace; 2],
    places: &[String; 2],
    common: &Common,
    out: &mut Output,
) -> Likeness {
    let diff = traces[0].diff(&traces[1]);
    out.fail_unless(diff.likeness == Likeness::Identical);
    let parted = !matches!(diff.likeness, Likeness::Identical | Likeness::Unrelated);
    let step = parted.then_some(diff.common + 1);
    match common.format {
        Format::Text => out.text(&text(&diff, traces, places, common)),
        Format::Line => {
            let step = step.map_or("-".to_owned(), |step| step.to_string());
            out.line(&[
                diff.likeness.name(),
                &step,
                if diff.same_end { "same-end" } else { "other-end" },
            ]);
        }
        Format::Json => {
            let side = |index: usize| {
                let (trace, only) = (&traces[index], diff.only[index].iter().map(|rank| rank + 1));
                let did = trace.steps().get(diff.common).filter(|_| parted);
                json!({
                    "step": did.map(|step| WireStep::new(trace.puzzle().graph(), step)),
                    "place": places[index],
                "steps": trace.steps().len(),
                    "only": only.collect::<Vec<_>>(),
                    "outcome": trace.outcome(),
                    "grid": trace.grid(),
                })
            };
            let (likeness, traces) = (diff.likeness.name(), [side(0), side(1)]);
            out.json(&json!({"likeness": likeness, "step": step, "same_end": diff.same_end, "traces": traces}));
        }
    }
    diff.likeness
}

fn text(diff: &Diff, traces: &[Trace; 2], places: &[String; 2], common: &Common) -> String {
    let (lang, number, [first, second]) = (common.lang(), diff.common + 1, places);
    let mut text = match diff.likeness {
        Likeness::Identical => {
            return say!(
                lang,
                "{first} and {second} are the same.\n",
                "{first} et {second} sont identiques.\n"
            );
        }
        Likeness::Unrelated => {
            return say!(
                lang,
                "{first} and {second} are of different puzzles.\n",
                "{first} et {second} ne portent pas sur la même grille.\n"
            );
        }
        _ => say!(
            lang,
            "The traces part at step {number}.\n",
            "Les traces se séparent à l'étape {number}.\n"
        ),
    };
    for (trace, place) in traces.iter().zip(places) {
        text += &format!("{place}\n");
        text += &match trace.steps().get(diff.common) {
            // A rule's wording may count on a sound reason, which a stored trace need not have.
            Some(step) if trace.verify().is_valid() => {
                common.narrator().step(number, &trace.position(diff.common), step)
            }
            Some(step) => format!("{number:>3}. {}\n", step.compact(trace.puzzle().graph())),
            None => say!(lang, "     It ends here.\n", "     Elle s'arrête ici.\n"),
        };
    }
    let [a, b] = [&diff.only[0], &diff.only[1]].map(Vec::len);
    text += &match diff.likeness {
        Likeness::Reasoned => say!(
            lang,
            "They make the same deductions in the same order, some for other reasons.\n",
            "Elles font les mêmes déductions dans le même ordre, certaines pour d'autres raisons.\n"
        ),
        Likeness::Reordered => say!(
            lang,
            "This is a mere reordering: they make the same deductions.\n",
            "Ce n'est qu'un changement d'ordre : elles font les mêmes déductions.\n"
        ),
        _ => say!(
            lang,
            "They make different deductions: {a} only in the first, {b} only in the second.\n",
            "Elles font des déductions différentes : {a} dans la première seule, {b} dans la seconde seule.\n"
        ),
    };
    text += if diff.same_end {
        lang.pick("They end alike.\n", "Elles finissent de même.\n")
    } else {
        lang.pick("They end differently.\n", "Elles finissent différemment.\n")
    };
    for (trace, place) in traces.iter().zip(places) {
        let (outcome, steps, grid) = (trace.outcome().name(), trace.steps().len(), trace.grid());
        text += &say!(
            lang,
            "  {place}: {outcome}, {steps} steps, {grid}\n",
            "  {place} : {outcome}, {steps} étapes, {grid}\n"
        );
    }
    text
}
