//! Dynamic forcing chains that use other techniques on their way.

use std::cmp::Reverse;

use hence::prelude::*;
use hence::smallvec::smallvec;

use super::branch::Follower;
use super::proof::{Form, Proof};
use super::search::{Aid, Goal, Search, Sort};
use super::web::{Links, Literal, Node, Web};
use super::witness::Witnesses;
use super::wording;

/// The most candidates that a position may have: as many as an empty 9×9.
const NODE_LIMIT: usize = 729;

/// The work that a scan may do for any step, and for the easiest steps.
const QUICK_WORK: usize = 10_000_000;
const THOROUGH_WORK: usize = 40_000_000;

/// When any step will do, the shortest of this many is taken, or of those found with this work.
const CHOICE: usize = 8;
const CHOICE_WORK: usize = 100_000;

const DEPTHS: [Aid; 4] =
    [Aid::SimpleChains, Aid::MultipleChains, Aid::DynamicChains, Aid::NestedChains];

hence::rule! {
    /// A dynamic forcing chain that, when singles run out, goes on with pointing, claiming, hidden
    /// and naked pairs, and X-Wings.
    ///
    /// It waits until singles alone refute no candidate, and lists only its easiest steps.
    name: "dynamic-forcing-chain-plus",
    difficulty: 9.0,
    watches: Grid,
    find: |grid, out| find(grid, &[Aid::Patterns], out),
    on: UnitKind::AllDifferent,
    shape: Shape::suppose(),
    french_title: "Chaîne forcée dynamique plus",
    example: r#"{"candidates":["467","3479","358","23468","1245689","1347","23567","13567","125689","2689","234678","23568","246789","345678","13457","12349","127","12456789","49","2468","","2489","3458","567","2347","23568","25679","578","3689","679","3468","13468","","1569","1467","1356","568","167","","378","3689","69","1268","258","23567","238","169","238","","14678","147","12678","147","3679","23467","","2679","","","","","23469","","23489","","238","2469","23467","34569","12345678","1246789","124568","","23468","689","247","23459","459","234567","23689","2467"],"cells":"....................1...........2.....4.........5......5.1482.6.4.......1........","givens":"....................1...........2.....4.........5......5.1482.6.4.......1........"}"#,
    wording: wording::chain,
}

hence::rule! {
    /// A dynamic forcing chain that proves some of its links with chains of their own. At depth 1
    /// those are simple forcing chains (graded from 9.5), at 2 cell and unit forcing chains (10.0),
    /// at 3 dynamic ones (10.5), and at 4 they are nested in their turn (11.0).
    ///
    /// It waits until singles alone refute no candidate, and lists only its easiest steps. Its work
    /// is bounded, and it leaves alone a position of more than 729 candidates.
    name: "nested-forcing-chain",
    difficulty: 9.5,
    watches: Grid,
    find: |grid, out: &mut Findings| find(grid, &DEPTHS[..out.parameter("depth")], out),
    on: UnitKind::AllDifferent,
    parameters: &[Parameter::new("depth", 4, 1..=4, "the hardest sort of inner chain")],
    shape: Shape::suppose(),
    french_title: "Chaîne forcée imbriquée",
    example: r#"{"candidates":["467","13479","13578","234678","1245689","1347","23567","123567","1256789","256789","1234678","1235678","246789","345678","13457","12349","127","12456789","349","12468","123578","2489","3458","1567","2347","123568","25679","578","3689","1356789","34678","13468","","15679","1467","13567","568","1678","","378","3689","69","1268","1258","23567","238","169","1238","","134678","1347","12678","147","3679","23467","","2679","","","","","234679","","234789","","2378","2469","234679","34569","12345678","1246789","1245678","","23468","3689","247","23459","459","2345678","23689","2467"],"cells":"................................2.....4.........5......5.1482.6.4.......1........","givens":"................................2.....4.........5......5.1482.6.4.......1........"}"#,
    wording: wording::chain,
}

fn find(grid: &Grid, aids: &[Aid], out: &mut Findings) -> Flow {
    let Some(web) = Web::of(grid).filter(|web| web.nodes() <= NODE_LIMIT) else { return CONTINUE };
    let Some(suspects) = by_promise(&web) else { return CONTINUE };
    let mut witnesses = Witnesses::new(&web);
    if suspects.iter().all(|&node| witnesses.clear(node)) {
        return CONTINUE;
    }
    // A chain that needs less than this rule's least aid is another rule's step.
    let belongs = |proof: &Proof| Aid::used_by(proof) >= aids[0];
    let quick = out.wants_only_first();
    let mut search = Search { out, work: if quick { QUICK_WORK } else { THOROUGH_WORK } };
    if quick && aids[0] > Aid::Patterns {
        // A branch takes the simplest lemmas first, so one pass serves for all the depths up to
        // dynamic chains. Only the last depth costs enough to wait for a pass of its own.
        for &aid in &aids[aids.len().min(3) - 1..] {
            let found = refute(&mut search, &web, aid, &suspects, &mut witnesses, belongs);
            if let Some(proof) = found {
                return proof.report(&web, Aid::used_by(&proof).difficulty(), out);
            }
        }
    }
    let Some(web) = (if quick { Some(web) } else { Web::canonical(grid) }) else { return CONTINUE };
    for &aid in aids {
        let mut proofs = search.chains(&web, Sort::Dynamic(aid), Goal::Easiest);
        proofs.retain(belongs);
        if !proofs.is_empty() {
            search.out.tick()?;
            return proofs.iter().try_for_each(|proof| proof.report(&web, aid.difficulty(), out));
        }
    }
    out.tick()
}

/// The candidates, those with the most consequences first, unless singles alone refute one.
fn by_promise(web: &Web) -> Option<Vec<Node>> {
    let mut follower = Follower::new(web, Links::All, true);
    let reach = web.live.iter().map(|&node| {
        let branch = follower.suppose(Literal::new(node, true));
        branch.clash.is_none().then_some((Reverse(branch.removed.len()), node))
    });
    let mut reach: Vec<_> = reach.collect::<Option<_>>()?;
    reach.sort_unstable();
    Some(reach.into_iter().map(|(_, node)| node).collect())
}

/// The shortest of the first few contradictions.
fn refute(
    search: &mut Search,
    web: &Web,
    aid: Aid,
    suspects: &[Node],
    witnesses: &mut Witnesses,
    belongs: impl Fn(&Proof) -> bool,
) -> Option<Proof> {
    let (mut follower, mut found) = (Follower::new(web, Links::All, true), Vec::new());
    let enough = search.work.saturating_sub(CHOICE_WORK);
    for &node in suspects {
        if search.work == 0 || found.len() == CHOICE || !found.is_empty() && search.work < enough {
            break;
        }
        if witnesses.clear(node) {
            continue;
        }
        let mut branch = follower.suppose(Literal::new(node, true));
        search.deepen(&mut follower, &mut branch, aid);
        if let Some(size) = follower.clash_size(&mut branch) {
            let form = Form::Suppose { over: None, threads: vec![follower.thread(&branch, None)] };
            let conclusions = smallvec![Literal::new(node, false)];
            let proof = Proof { rule: "nested-forcing-chain", conclusions, size, form };
            found.extend(belongs(&proof).then_some(proof));
        }
    }
    found.into_iter().min_by_key(|proof| proof.size)
}
