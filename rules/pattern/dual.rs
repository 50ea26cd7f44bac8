//! Dual patterns: two patterns that share their box, shown as one step.

use hence::prelude::*;

/// Reports what two steps remove together, unless the second adds nothing.
///
/// One count cannot serve both, as the loose ends of each would be fins for the other. So the first
/// step refutes one of its targets, and both are taken from there.
pub(super) fn report(halves: [&Step; 2], out: &mut Findings) -> Flow {
    let [first, second] = halves.map(Step::eliminations);
    let Some(&target) = first.iter().find(|target| !second.contains(target)) else {
        return CONTINUE;
    };
    if second.iter().all(|target| first.contains(target)) {
        return CONTINUE;
    }
    out.eliminate(first.iter().chain(second).copied(), || {
        let emptied = Reason::count([Set::Cell(target.cell())], []);
        let held = Case::new(target, true, [halves[0].clone()], Some(emptied));
        // A count proves nothing of a candidate that is gone, so each half keeps only what is new.
        let rest = halves.into_iter().zip([std::slice::from_ref(&target), first]).filter_map(
            |(half, gone)| {
                let new = half.eliminations().iter().copied().filter(|c| !gone.contains(c));
                let step = Step::new(half.rule().to_owned(), [], new, half.reason().clone());
                let step = half.pattern().cloned().into_iter().fold(step, Step::with_pattern);
                (!step.eliminations().is_empty()).then_some(step)
            },
        );
        Reason::suppose(None, [held, Case::new(target, false, rest, None)])
    })
}

/// Tells each half in the `wording` of the plain pattern.
pub(super) fn wording(t: &Telling, wording: fn(&Telling) -> String) -> String {
    let [held, denied] = t.reason().cases() else { return t.plain() };
    let ([first], [.., second]) = (&held.steps[..], &denied.steps[..]) else { return t.plain() };
    let [first, second] = [first, second].map(|step| {
        let mut half = *t;
        half.step = step;
        wording(&half)
    });
    say!(t.lang, "{first}; likewise, {second}", "{first} ; de même, {second}")
}
