//! Forcing chains that branch: over the cases of a cell or a unit, or from several earlier links.

use hence::prelude::*;

use super::super::{links, strays};
use super::implications::Implications;
use super::outline::Goal;
use super::search::{ForcingSearch, Level, Sort, linear_cases};
use super::{Follows, LIMIT, canonical, each_part, wording};

hence::rule! {
    /// Suppose that a value goes in a cell, or that it does not, and follow that value alone: each
    /// unit that is left with one place for it takes it there. If some unit is left with none, the
    /// supposition is wrong.
    ///
    /// It waits until no single is left, and lists only its easiest steps.
    name: "nishio",
    difficulty: 7.5,
    watches: Grid,
    find: nishio,
    suits: links::suits,
    shape: Shape::suppose().by(Argument::Singles).cases(1..=1).splits(0..=0).symbols(1..=1),
    example: "..1...6.26.4.3...1..5..64..2.8..3.4.349..7....56.9.....63275..45.7348...482961375",
    wording: wording::chain,
}

hence::rule! {
    /// One of a cell's candidates is true. If a linear chain leads from each of them to the same
    /// conclusion, that conclusion holds.
    ///
    /// It waits until no single is left, and lists only its easiest steps.
    name: "cell-forcing-chain",
    difficulty: 8.0,
    watches: Grid,
    find: |_: &Grid, out| find(Sort::Cell, 8.0, out),
    suits: links::suits,
    shape: Shape::suppose().by(Argument::Singles).cases(2..=32).splits(1..=1).places(0..=0)
        .width(0..=2),
    french_title: "Chaînes forcées de case",
    example: "..1...6.26.4.3...1..5..64..2.8..3.4.349..7....56.9.....63275..45.7348...482961375",
    wording: wording::chain,
}

hence::rule! {
    /// A value goes in one of its places in a unit. If a linear chain leads from each of them to
    /// the same conclusion, that conclusion holds.
    ///
    /// It waits until no single is left, and lists only its easiest steps.
    name: "unit-forcing-chain",
    difficulty: 8.0,
    watches: Grid,
    find: |_: &Grid, out: &mut Findings| find(Sort::Unit(out.parameter("narrowest")), 8.0, out),
    suits: links::suits,
    parameters: &[Parameter::new("narrowest", 2, 2..=3, "the fewest candidates that a place may have")],
    shape: Shape::suppose().by(Argument::Singles).cases(2..=32).places(1..=1).width(0..=2),
    french_title: "Chaînes forcées d'unité",
    example: "..1...6.26.4.3...1..5..64..2.8..3.4.349..7....56.9.....63275..45.7348...482961375",
    wording: wording::chain,
}

hence::rule! {
    /// A forcing chain that remembers what it has removed, so that a link may depend on several
    /// earlier ones: a forcing net. It ends in a contradiction, or reaches one conclusion from each
    /// candidate of a cell, from each place in a unit, or from one candidate both true and false.
    ///
    /// It waits until no single is left, and lists only its easiest steps.
    name: "dynamic-forcing-chain",
    difficulty: 8.5,
    watches: Grid,
    find: |_: &Grid, out| find(Sort::Dynamic(Level::None), 8.5, out),
    suits: links::suits,
    shape: Shape::suppose().by(Argument::Singles),
    french_title: "Chaîne forcée dynamique",
    example: "325.9..7681.3.72...9..2...326.9753...43.81....5.4......8.7...3..3...97...79...5.1",
    wording: wording::chain,
}

fn nishio(grid: &Grid, out: &mut Findings) -> Flow {
    match strays::values(grid, out) {
        Values::NONE => CONTINUE,
        values => find(Sort::Nishio(values), 7.5, out),
    }
}

fn find(sort: Sort, base: f64, out: &mut Findings) -> Flow {
    let goal = if out.wants_only_first() { Goal::First } else { Goal::Easiest };
    // Linear chains are shortest paths, whose lengths no numbering can change.
    let is_linear = matches!(sort, Sort::Cell | Sort::Unit(_));
    each_part(LIMIT, out, |part, out| {
        let canonical = (out.wants_easiest() && !is_linear).then(|| canonical::of(part, out));
        let links = canonical.as_deref().unwrap_or(part.links);
        let proofs = match is_linear {
            true => {
                Implications::with(part, Follows::All, out, |all, _| linear_cases(all, sort, goal))
            }
            false => ForcingSearch { out, work: 0 }.chains(links, sort, goal),
        };
        proofs.iter().try_for_each(|proof| proof.report(links, base, out))
    })
}
