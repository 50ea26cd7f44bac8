//! Sums across several houses and clues: innies and outies for arrows and little killers too.

use hence::graph::Balance;
use hence::prelude::*;

use super::{has_clues, seeing_two};

/// The most open cells that the first rule leaves, and that the second does.
const NARROW: usize = 4;
const WIDE: usize = 12;

/// A wide sum is tried only if it lies within so many times the values of a bound.
const SLACK: i64 = 2;

hence::rule! {
    /// Add the totals of some houses, and take away cages, arrows, little killers or any other sums,
    /// until at most four open cells are left. Those must make the difference, and differ where they
    /// see each other.
    name: "combined-sums",
    difficulty: 3.4,
    watches: Grid,
    find: narrow,
    suits: suits,
    shape: Shape::sum().open(0..=NARROW as u32),
    french_title: "Sommes combinées",
    example: r#"{"size": 6, "clues": ["arrow r2c4 r1c3 r1c2", "killer 7 r1c1 r2c1", "killer 9 r2c2 r2c3"]}"#,
    wording: wording,
}

hence::rule! {
    /// The same, where up to twelve open cells are left, and must be nearly as low or as high as they can
    /// be. A few cells that are left may also need a digit, which then leaves those that see them.
    name: "wide-sums",
    difficulty: 4.9,
    watches: Grid,
    find: wide,
    suits: suits,
    shape: Shape::sum().open(0..=WIDE as u32),
    french_title: "Sommes étendues",
    example: r#"{"size": 9, "clues": ["killer 15 r1c1-r1c2", "killer 15 r1c3-r1c4"]}"#,
    wording: wording,
}

fn suits(graph: &Graph) -> bool {
    has_clues(graph) && (graph.has(UnitKind::Sum) || graph.has(UnitKind::Linear))
}

/// The open cells of a balance, and what they must make.
fn rest(grid: &Grid, balance: &Balance) -> (Vec<(CellId, i32)>, i32) {
    let placed = balance
        .terms
        .iter()
        .filter_map(|&(c, weight)| Some(weight * grid.value(c)?.number() as i32));
    let open = balance.terms.iter().copied().filter(|term| grid.is_open(term.0));
    (open.collect(), balance.total - placed.sum::<i32>())
}

/// The balances of the position, those with the fewest open cells and units first.
fn balances(grid: &Grid, out: &mut Findings) -> Vec<Balance> {
    let kept = out.recall::<Vec<Balance>>(0).unwrap_or_else(|| {
        let mut all = Balance::find(grid.graph(), &|cell| grid.is_open(cell), WIDE);
        all.sort_by_cached_key(|it| (rest(grid, it).0.len(), it.plus.len() + it.minus.len()));
        Box::new(all)
    });
    out.keep(0, kept.clone());
    *kept
}

fn reason(balance: &Balance) -> Reason {
    Reason::sum(balance.plus.iter().copied(), balance.minus.iter().copied())
}

fn settle(grid: &Grid, balance: &Balance, out: &mut Findings) -> Flow {
    let (terms, total) = rest(grid, balance);
    out.tick()?;
    let Some(ways) = grid.ways_to_make(&terms, total, None) else {
        return out.conflict(reason(balance));
    };
    let cells = terms.iter().map(|term| term.0).zip(ways);
    out.narrow(cells.filter(|&(cell, kept)| kept != grid.candidates(cell)), || reason(balance))
}

fn narrow(grid: &Grid, out: &mut Findings) -> Flow {
    for balance in balances(grid, out) {
        let open = rest(grid, &balance).0.len();
        let difficulty = 3.4 + 0.3 * (open - 1) as f64;
        if open <= NARROW && out.wants(difficulty) {
            settle(grid, &balance, out.graded(difficulty))?;
        }
    }
    CONTINUE
}

fn wide(grid: &Grid, out: &mut Findings) -> Flow {
    let graph = grid.graph();
    for balance in balances(grid, out) {
        let (terms, total) = rest(grid, &balance);
        let ends = terms.iter().map(|&(cell, weight)| {
            let ends = [grid.candidates(cell).first(), grid.candidates(cell).last()];
            ends.map(|end| i64::from(weight) * i64::from(end.map_or(0, Value::number)))
        });
        let (low, high) = ends.fold((0, 0), |sum, [a, b]| (sum.0 + a.min(b), sum.1 + a.max(b)));
        let slack = (i64::from(total) - low).min(high - i64::from(total));
        if terms.len() > NARROW && slack <= SLACK * graph.values().len() as i64 {
            settle(grid, &balance, out)?;
        }
        if terms.len() <= NARROW + 1 {
            let mut outside = seeing_two(graph, terms.iter().map(|term| term.0));
            outside.retain(|&cell| terms.iter().all(|term| term.0 != cell));
            let places = |c: &Candidate| {
                let sees = |term: &(CellId, i32)| {
                    graph.sees(term.0, c.cell()) && grid.candidates(term.0).contains(c.value())
                };
                (0..terms.len()).filter(|&rank| sees(&terms[rank])).collect::<Spots>()
            };
            let tried = outside
                .iter()
                .flat_map(|&cell| grid.candidates(cell).at(cell))
                .filter(|&c| grid.has(c));
            let mut tried: Vec<_> =
                tried.map(|c| ((c.value(), places(&c)), c)).filter(|it| it.0.1.len() > 1).collect();
            tried.sort_unstable();
            for alike in tried.chunk_by(|a, b| a.0 == b.0) {
                if grid.ways_to_make(&terms, total, Some(alike[0].1)).is_none() {
                    out.eliminate(alike.iter().map(|it| it.1), || reason(&balance))?;
                }
            }
        }
    }
    CONTINUE
}

/// `r1c1 + 2×r1c2 − r3c3`
pub(super) fn spelled(t: &Telling, terms: &[(CellId, i32)]) -> String {
    let added = terms.iter().filter(|term| term.1 > 0);
    let signed = added.chain(terms.iter().filter(|term| term.1 < 0)).map(|&(cell, weight)| {
        let times = if weight.abs() == 1 { String::new() } else { format!("{}×", weight.abs()) };
        format!(" {} {times}{}", if weight > 0 { '+' } else { '−' }, t.cell(cell))
    });
    signed.collect::<String>().trim_start_matches([' ', '+']).to_owned()
}

fn wording(t: &Telling) -> String {
    let Reason::Sum(sum) = t.reason() else { return t.plain() };
    let Some(balance) = Balance::of(t.grid.graph(), &sum.plus, &sum.minus) else {
        return t.plain();
    };
    let ((terms, total), names) =
        (rest(t.grid, &balance), |units: &[UnitId]| t.list(units.iter().map(|&u| t.unit(u))));
    let (plus, minus, left) = (names(&sum.plus), names(&sum.minus), spelled(t, &terms));
    let made = |units: &[UnitId]| match units
        .iter()
        .filter_map(|&it| t.grid.unit(it).equation())
        .map(|it| it.1)
        .sum::<i32>()
    {
        0 => String::new(),
        total => format!(" ({total})"),
    };
    let (plus, minus) = (plus + &made(&sum.plus), minus + &made(&sum.minus));
    let sums = match (sum.plus.is_empty(), sum.minus.is_empty()) {
        (false, false) => say!(
            t.lang,
            "adding {plus}, and taking away {minus},",
            "en comptant {plus}, et en retirant {minus},"
        ),
        _ => say!(t.lang, "adding {plus}{minus}", "en comptant {plus}{minus},"),
    };
    let placed = match terms.len() < balance.terms.len() {
        true => t.lang.pick(" with the digits that are placed,", " avec les chiffres déjà placés,"),
        false => "",
    };
    let outside =
        t.step.eliminations().iter().find(|lost| terms.iter().all(|term| term.0 != lost.cell()));
    let needs = outside.map_or(String::new(), |lost| {
        let places = terms.iter().map(|term| term.0).filter(|&cell| {
            t.grid.graph().sees(cell, lost.cell()) && t.grid.candidates(cell).contains(lost.value())
        });
        let (places, value) = (t.cells(places), t.value(lost.value()));
        say!(
            t.lang,
            ", so one of {places} is {value}",
            ", donc l'une des cases {places} vaut {value}"
        )
    });
    let total = total.to_string().replace('-', "−");
    say!(
        t.lang,
        "{sums}{placed} leaves {left} = {total}{needs}",
        "{sums}{placed} il reste {left} = {total}{needs}"
    )
}
