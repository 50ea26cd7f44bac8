//! Dynamic forcing chains that use other techniques on their way.

use std::cmp::Reverse;

use hence::prelude::*;
use hence::smallvec::smallvec;

use super::super::links::{self, Part};
use super::branch::Propagator;
use super::outline::Goal;
use super::proof::{ForcingProof, Literal, ProofForm};
use super::search::{ForcingSearch, Level, Sort};
use super::solutions::Solutions;
use super::{Follows, canonical, each_part, wording};

/// The most candidates that a part may have: as many as an empty 9×9.
const LIMIT: usize = 729;

/// The work that a scan may do for any step, and for the easiest steps.
const QUICK_WORK: usize = 3_000_000;
const THOROUGH_WORK: usize = 40_000_000;

/// Among sums they get this much less: they cost more there, and seldom find what probing does not.
const AMONG_SUMS: usize = 30;

/// When any step will do, the shortest of this many is taken, or of those found with this work.
const CHOICE: usize = 6;
const CHOICE_WORK: usize = 5_000;

const DEPTHS: [Level; 4] =
    [Level::SimpleChains, Level::MultipleChains, Level::DynamicChains, Level::NestedChains];

hence::rule! {
    /// A dynamic forcing chain that, when singles run out, goes on with pointing, claiming, hidden
    /// and naked pairs, and X-Wings.
    ///
    /// It waits until singles alone refute no candidate. Outside a rating it gives one step, the
    /// shortest of the first few that it finds.
    name: "dynamic-forcing-chain-plus",
    difficulty: 9.0,
    watches: Grid,
    find: |grid, out| find(grid, &[Level::Patterns], out),
    suits: links::suits,
    shape: Shape::suppose().depth(1..=1).inner_bases(0..=2),
    french_title: "Chaîne forcée dynamique plus",
    example: r#"{"candidates":["467","1379","158","2368","289","347","3567","3567","1289","6789","3678","2356","246789","567","13457","349","127","1248","349","268","12578","489","3458","167","347","12568","25679","578","3689","3789","4678","","","569","467","357","568","167","","378","3689","69","16","258","2357","23","169","123","","678","347","268","147","3679","347","","79","","","","","379","","289","","2378","269","2367","3456","12578","12489","15678","","2368","68","247","2359","59","345678","2389","467"],"cells":"...............................12.....4.........5......5.1482.6.4.......1........","givens":"...............................12.....4.........5......5.1482.6.4.......1........"}"#,
    wording: wording::chain,
}

hence::rule! {
    /// A dynamic forcing chain that proves some of its links with chains of their own. At depth 1
    /// those are simple forcing chains (graded from 9.5), at 2 cell and unit forcing chains (10.0),
    /// at 3 dynamic ones (10.5), and at 4 they are nested in their turn (11.0).
    ///
    /// It waits until singles alone refute no candidate, and outside a rating it gives one step.
    /// Its work is bounded, and it stands aside where more than 729 candidates are linked.
    name: "nested-forcing-chain",
    difficulty: 9.5,
    watches: Grid,
    find: |grid, out: &mut Findings| find(grid, &DEPTHS[..out.parameter("depth")], out),
    suits: links::suits,
    parameters: &[Parameter::new("depth", 4, 1..=4, "the hardest sort of inner chain")],
    shape: Shape::suppose().depth(1..=3).inner_bases(0..=2),
    french_title: "Chaîne forcée imbriquée",
    example: r#"{"candidates":["467","1379","13578","23678","289","1347","3567","3567","1289","6789","123678","23568","246789","34567","13457","1349","127","12458","349","1268","123578","2489","3458","167","2347","123568","25679","578","3689","136789","34678","13468","","569","1467","1357","568","167","","378","3689","69","168","258","23567","23","169","1238","","14678","347","2678","147","3679","2347","","2679","","","","","3479","","2789","","2378","2469","2367","34569","124578","124789","15678","","2368","3689","247","23459","59","345678","23689","2467"],"cells":"................................2.....4.........5......5.1482.6.4.......1........","givens":"................................2.....4.........5......5.1482.6.4.......1........"}"#,
    wording: wording::chain,
}

fn find(grid: &Grid, levels: &[Level], out: &mut Findings) -> Flow {
    let work = if out.wants_easiest() { THOROUGH_WORK } else { QUICK_WORK };
    let work = if grid.graph().has(UnitKind::Sum) { work / AMONG_SUMS } else { work };
    each_part(LIMIT, out, |part, out| find_in(part, levels, work, out))
}

fn find_in(part: Part, levels: &[Level], work: usize, out: &mut Findings) -> Flow {
    let links = part.links;
    let Some(suspects) = by_promise(links) else { return CONTINUE };
    let mut solutions = Solutions::new(links);
    if suspects.iter().all(|&node| solutions.clear(node)) {
        return CONTINUE;
    }
    // A chain that needs less than this rule's lowest level is another rule's step.
    let belongs = |proof: &ForcingProof| Level::used_by(proof) >= levels[0];
    let quick = !out.wants_easiest();
    let mut search = ForcingSearch { out, work };
    if quick {
        // A branch takes the simplest lemmas first, so one pass serves for all the levels up to
        // dynamic chains. Only the last depth costs enough to wait for a pass of its own.
        for &level in &levels[levels.len().min(3) - 1..] {
            let found = refute(&mut search, links, level, &suspects, &mut solutions);
            if !found.is_empty() {
                let shortest = found.into_iter().filter(belongs).min_by_key(|proof| proof.size);
                return shortest.map_or(CONTINUE, |proof| {
                    proof.report(links, Level::used_by(&proof).difficulty(), out)
                });
            }
        }
    }
    let canonical = (!quick).then(|| canonical::of(part, search.out));
    let links = canonical.as_deref().unwrap_or(links);
    for &level in levels {
        let mut proofs = search.chains(links, Sort::Dynamic(level), Goal::Easiest);
        proofs.retain(belongs);
        proofs.truncate(if quick { 1 } else { usize::MAX });
        if !proofs.is_empty() {
            search.out.tick()?;
            return proofs
                .iter()
                .try_for_each(|proof| proof.report(links, level.difficulty(), out));
        }
    }
    if search.work == 0 {
        out.cut_short();
    }
    out.tick()
}

/// The candidates, those with the most consequences first, unless singles alone refute one.
fn by_promise(links: &Links) -> Option<Vec<Node>> {
    let mut propagator = Propagator::new(links, Follows::All, true);
    let reach = links.nodes().iter().map(|&node| {
        let branch = propagator.suppose(Literal::new(node, true));
        branch.clash.is_none().then_some((Reverse(branch.removed.len()), node))
    });
    let mut reach: Vec<_> = reach.collect::<Option<_>>()?;
    reach.sort_unstable();
    Some(reach.into_iter().map(|(_, node)| node).collect())
}

/// The first few contradictions.
fn refute(
    search: &mut ForcingSearch,
    links: &Links,
    level: Level,
    suspects: &[Node],
    solutions: &mut Solutions,
) -> Vec<ForcingProof> {
    let (mut propagator, mut found) = (Propagator::new(links, Follows::All, true), Vec::new());
    let enough = search.work.saturating_sub(CHOICE_WORK);
    for &node in suspects {
        if search.work == 0 || found.len() == CHOICE || !found.is_empty() && search.work < enough {
            break;
        }
        if solutions.clear(node) {
            continue;
        }
        let mut branch = propagator.suppose(Literal::new(node, true));
        search.deepen(&mut propagator, &mut branch, level);
        if let Some(size) = propagator.clash_size(&mut branch) {
            let form = ProofForm::Suppose {
                over: None,
                derivations: vec![propagator.derivation(&branch, None)],
            };
            let conclusions = smallvec![Literal::new(node, false)];
            let proof =
                ForcingProof { rule: Sort::Dynamic(level).rule(false), conclusions, size, form };
            found.push(proof);
        }
    }
    found
}
