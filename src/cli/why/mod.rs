//! `hence rules why`

mod cause;

use serde_json::json;

use self::cause::{Cause, causes};
use super::Error;
use super::args::{Common, Format};
use super::input::PuzzleInputs;
use super::output::Status;
use crate::parse::printable;
use crate::rule::{Rule, Setting};
use crate::trace::WireStep;
use crate::{Lang, Order, Trace, say};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The rule's name, with any parameters
    rule: String,
    #[command(flatten)]
    puzzles: PuzzleInputs,
}

pub(super) fn run(args: &Arguments, common: &Common) -> Result<Status, Error> {
    let (asked, order, lang) = (Order::single(&args.rule)?, common.order()?, common.lang());
    let is_meant = |setting: &&Setting| {
        setting.rule.name() == asked.rule.name()
            && (setting.values == asked.values || !args.rule.contains(':'))
    };
    let listed: Vec<Setting> = order.settings().filter(is_meant).cloned().collect();
    let name = asked.spec();
    args.puzzles.each(common, json!({"rule": name, "cause": "invalid"}), |solver, puzzle, out| {
        let trace = solver.explain(puzzle);
        let (causes, found) = causes(&asked, &listed, &trace, solver);
        out.fail_unless(!causes.iter().any(|cause| matches!(cause, Cause::Timeout)));
        let (names, why): (Vec<_>, Vec<_>) =
            causes.iter().map(|cause| words(cause, asked.rule, &order, &trace, lang)).unzip();
        let number = found.as_ref().map(|(rank, _)| rank + 1);
        let position = found.as_ref().and_then(|(rank, _)| puzzle.at(&trace.position(*rank)).ok());
        match common.format {
            Format::Line => {
                out.line(&[&names.join(","), &number.map_or("-".into(), |it| it.to_string())])
            }
            Format::Json => out.json(&json!({
                "kind": puzzle.kind(),
                "rule": name,
                "cause": names[0],
                "causes": names,
                "why": why.join(" "),
                "step": number,
                "found": found.as_ref().map(|(_, step)| WireStep::new(puzzle.graph(), step)),
                "position": position.map(|position| position.to_record()),
            })),
            Format::Text => {
                out.line(&[&say!(lang, "{name}:", "{name} :"), &why.join("\n  ")]);
                if let Some((rank, step)) = &found {
                    out.text(&common.narrator().step(rank + 1, &trace.position(*rank), step));
                }
                if let Some(position) = position {
                    let label = lang.pick("  That position:", "  Cette position :");
                    out.line(&[label, &printable(&position.to_input())]);
                }
            }
        }
    })
}

/// A cause's name in JSON, and its sentence.
fn words(
    cause: &Cause,
    rule: &Rule,
    order: &Order,
    trace: &Trace,
    lang: Lang,
) -> (&'static str, String) {
    let fixed = |name, english: &str, french: &str| (name, lang.pick(english, french).to_owned());
    match *cause {
        Cause::Fired(rank, count) => {
            let step = rank + 1;
            let text = say!(
                lang,
                "It did fire, first at step {step}. Steps in all: {count}.",
                "Elle s'applique, d'abord à l'étape {step}. Étapes en tout : {count}."
            );
            ("fired", text)
        }
        Cause::NotInOrder => {
            let order = order.name();
            let text = say!(
                lang,
                "It is not in the order `{order}`, or `--without` took it out.",
                "Elle n'est pas dans l'ordre `{order}`, ou `--without` l'en a ôtée."
            );
            ("not-in-order", text)
        }
        Cause::NoUnit(kind) => {
            let text = say!(
                lang,
                "It runs on {kind} units, and this puzzle has no unit of that kind.",
                "Il lui faut des unités « {kind} », et cette grille n'en a pas."
            );
            ("no-unit", text)
        }
        Cause::Unsuited => fixed(
            "unsuited",
            "Its own `suits` test refuses this puzzle.",
            "Son propre test `suits` refuse cette grille.",
        ),
        Cause::Skipped(limit) => {
            let why = limit.passed(lang);
            ("skipped", say!(lang, "It was skipped: {why}.", "Elle a été écartée : {why}."))
        }
        Cause::NeedsOneSolution(verdict) => {
            let text = say!(
                lang,
                "It needs a puzzle with one solution, and the verdict on this one is `{verdict}`.",
                "Il lui faut une solution unique, et le verdict sur cette grille est `{verdict}`."
            );
            ("needs-one-solution", text)
        }
        Cause::Preempted(first, last) => {
            let [winner, spoiler] = [first, last].map(|rank| &trace.steps()[rank]);
            let which = match Rule::of(winner).is_some_and(|it| it.grade() < rule.grade()) {
                true => lang.pick("An easier rule", "Une règle plus facile"),
                false => lang.pick("Another rule", "Une autre règle"),
            };
            let (winner, spoiler, first, last) =
                (winner.rule(), spoiler.rule(), first + 1, last + 1);
            let text = say!(
                lang,
                "{which} got there first: {winner}, at step {first}. Its own chance was gone after step {last} ({spoiler}).",
                "{which} l'a devancée : {winner}, à l'étape {first}. L'occasion a disparu après l'étape {last} ({spoiler})."
            );
            ("preempted", text)
        }
        Cause::WouldFire(rank) => {
            let step = rank + 1;
            let text = say!(
                lang,
                "It would have found something at step {step}.",
                "Elle aurait trouvé quelque chose à l'étape {step}."
            );
            ("would-fire", text)
        }
        Cause::NotWoken => fixed(
            "not-woken",
            "It has a step where the solve got stuck, but was not run there: it may watch too little, which `rules check` tests.",
            "Elle a une étape là où la résolution bloque, sans y avoir été lancée : elle surveille peut-être trop peu, ce que teste `rules check`.",
        ),
        Cause::Contradiction => fixed(
            "contradiction",
            "It sees something only in the last position, where the solve ended in a contradiction.",
            "Elle ne voit quelque chose que dans la dernière position, qui est une contradiction.",
        ),
        Cause::CutShort => fixed(
            "cut-short",
            "It used up its budget of work, and so may have missed a step.",
            "Elle a épuisé son budget de travail, et a pu manquer une étape.",
        ),
        Cause::Timeout => fixed("timeout", "Time ran out.", "Le temps est écoulé."),
        Cause::FoundNothing(count) => {
            let text = say!(
                lang,
                "It scanned the solve and found nothing. Positions tried: {count}.",
                "Elle a parcouru la résolution sans rien trouver. Positions essayées : {count}."
            );
            ("found-nothing", text)
        }
    }
}
