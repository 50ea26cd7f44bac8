//! Finds why a rule took no step in a solve, by trying it alone at each position of the trace.

use crate::clock::Clock;
use crate::graph::UnitKind;
use crate::rule::{Mode, Setting};
use crate::schedule::{Engine, Halt};
use crate::step::{Limit, Step};
use crate::{Order, Outcome, Solver, Trace, Verdict};

/// What became of a rule. Steps go by their rank, from 0.
#[derive(Debug)]
pub(super) enum Cause {
    /// It did take steps: the first, and how many.
    Fired(usize, usize),
    NotInOrder,
    NoUnit(UnitKind),
    /// Its own `suits` test refuses the puzzle.
    Unsuited,
    Skipped(Limit),
    /// The premises have this verdict.
    NeedsOneSolution(&'static str),
    /// It had a step where another rule took the first of these, and none after the second.
    Preempted(usize, usize),
    /// It has a step here, but is not in the order.
    WouldFire(usize),
    /// It has a step where the solve got stuck.
    NotWoken,
    /// It has a step or a conflict in the position that is a contradiction.
    Contradiction,
    CutShort,
    Timeout,
    /// In so many positions.
    FoundNothing(usize),
}

/// What a rule alone sees along a trace.
#[derive(Default)]
struct Replay {
    positions: usize,
    /// The first position where it sees something, and its step there unless that is a conflict.
    first: Option<(usize, Option<Step>)>,
    /// The first position after that where it sees nothing.
    gone: Option<usize>,
    skipped: Option<Limit>,
    cut_short: bool,
    timed_out: bool,
}

fn replay(settings: Vec<Setting>, trace: &Trace, clock: Clock) -> Replay {
    let (puzzle, mut seen) = (trace.puzzle(), Replay::default());
    let mut engine = Engine::new(&Order::by_priority("", settings), puzzle.graph());
    engine.load(puzzle.start(), clock);
    engine.grid.set_premises(puzzle.premises());
    for rank in 0..=trace.steps().len() {
        if engine.grid.is_full() || engine.grid.conflict().is_some() {
            break;
        }
        let halt = engine.survey(Mode::First, &mut |_, _| true);
        (seen.positions, seen.timed_out) = (rank + 1, halt == Some(Halt::Timeout));
        match (engine.results.steps.pop(), halt) {
            (_, Some(Halt::Timeout)) => break,
            (None, None) if seen.first.is_some() => {
                seen.gone = Some(rank);
                break;
            }
            (None, None) => {}
            (step, _) => drop(seen.first.get_or_insert((rank, step))),
        }
        trace.steps().get(rank).into_iter().for_each(|step| engine.grid.apply(step));
    }
    let skipped = engine.results.skipped.first().map(|&(_, limit)| limit);
    Replay { skipped, cut_short: !engine.results.cut_short.is_empty(), ..seen }
}

/// Every cause that holds, the main one first, and the first step that the rule took or could have
/// taken, with its rank. `listed` are its entries in the order, and `asked` stands in for none.
pub(super) fn causes(
    asked: &Setting,
    listed: &[Setting],
    trace: &Trace,
    solver: &mut Solver,
) -> (Vec<Cause>, Option<(usize, Step)>) {
    let (rule, graph, steps) = (asked.rule, trace.puzzle().graph(), trace.steps());
    let mut own = steps.iter().enumerate().filter(|(_, step)| step.rule() == rule.name());
    if let Some((rank, step)) = own.next().filter(|_| !listed.is_empty()) {
        return (vec![Cause::Fired(rank, 1 + own.count())], Some((rank, step.clone())));
    }
    let barred = match (rule.on().filter(|&kind| !graph.has(kind)), rule.skips(graph)) {
        (Some(kind), _) => Some(Cause::NoUnit(kind)),
        (_, Some(limit)) => Some(Cause::Skipped(limit)),
        _ if !rule.suits(graph) => Some(Cause::Unsuited),
        _ if rule.assumes_unique() => match solver.solve(&trace.puzzle().without_progress()) {
            Verdict::Unique(_) => None,
            Verdict::Unknown => Some(Cause::Timeout),
            verdict => Some(Cause::NeedsOneSolution(verdict.name())),
        },
        _ => None,
    };
    let mut causes = Vec::from_iter(listed.is_empty().then_some(Cause::NotInOrder));
    if let Some(barred) = barred {
        causes.push(barred);
        return (causes, None);
    }
    let settings = if listed.is_empty() { vec![asked.clone()] } else { listed.to_vec() };
    let seen = replay(settings, trace, solver.clock());
    let timed_out = seen.timed_out || trace.outcome() == Outcome::Timeout;
    causes.extend(seen.first.as_ref().and_then(|&(rank, _)| match seen.gone {
        _ if listed.is_empty() => Some(Cause::WouldFire(rank)),
        Some(gone) => Some(Cause::Preempted(rank, gone - 1)),
        None if timed_out => None,
        None if trace.outcome() == Outcome::Stuck => Some(Cause::NotWoken),
        None if rank < steps.len() => Some(Cause::Preempted(rank, steps.len() - 1)),
        None => Some(Cause::Contradiction),
    }));
    let skipped = trace.skipped().iter().find(|skipped| skipped.rule == rule.name());
    causes.extend(skipped.map(|skipped| skipped.limit).or(seen.skipped).map(Cause::Skipped));
    causes.extend(seen.cut_short.then_some(Cause::CutShort));
    causes.extend(timed_out.then_some(Cause::Timeout));
    causes.extend(seen.first.is_none().then_some(Cause::FoundNothing(seen.positions)));
    (causes, seen.first.and_then(|(rank, step)| Some((rank, step?))))
}
