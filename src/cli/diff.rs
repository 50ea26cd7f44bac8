//! `hence diff`

use serde_json::json;

use super::args::{Common, Format};
use super::output::{Output, Status};
use super::{Error, input};
use crate::trace::{Diff, Likeness, WireStep};
use crate::{Trace, say};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Two files from `explain --format json`. If they hold several traces, these are paired off
    #[arg(required = true, num_args = 2, action = clap::ArgAction::Set, value_name = "TRACE")]
    traces: Vec<String>,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (names, mut out) = (&args.traces, Output::default());
    let (mut left, mut right) = (input::traces(&names[..1]), input::traces(&names[1..]));
    for paired in 0.. {
        let records = match (left.next().transpose()?, right.next().transpose()?) {
            (Some(first), Some(second)) => [first, second],
            (None, None) => break,
            (first, _) => {
                let shorter = names[usize::from(first.is_some())].escape_debug();
                out.error(
                    Status::Failure,
                    format!("{shorter} has no more traces after {paired}, and the other has"),
                );
                break;
            }
        };
        let traces = [records[0].parse()?, records[1].parse()?];
        let diff = traces[0].diff(&traces[1]);
        out.fail_unless(diff.likeness == Likeness::Identical);
        let parted = !matches!(diff.likeness, Likeness::Identical | Likeness::Unrelated);
        let step = parted.then_some(diff.common + 1);
        match common.format {
            Format::Text => {
                out.text(&text(&diff, &traces, records.map(|record| record.place()), common))
            }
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
                    let (trace, only) =
                        (&traces[index], diff.only[index].iter().map(|rank| rank + 1));
                    let did = trace.steps().get(diff.common).filter(|_| parted);
                    json!({
                        "step": did.map(|step| WireStep::new(trace.puzzle().graph(), step)),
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
        out.flush()?;
    }
    out.finish()
}

fn text(diff: &Diff, traces: &[Trace; 2], places: [String; 2], common: &Common) -> String {
    let (lang, number, [first, second]) = (common.lang(), diff.common + 1, &places);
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
    for (trace, place) in traces.iter().zip(&places) {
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
    for (trace, place) in traces.iter().zip(&places) {
        let (outcome, steps, grid) = (trace.outcome().name(), trace.steps().len(), trace.grid());
        text += &say!(
            lang,
            "  {place}: {outcome}, {steps} steps, {grid}\n",
            "  {place} : {outcome}, {steps} étapes, {grid}\n"
        );
    }
    text
}
