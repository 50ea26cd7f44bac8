//! Cells of several units that have room for just as many values as they are cells.

use std::cmp::Reverse;

use hence::prelude::*;

/// What is false once as many covers as bases hold all of the bases: the rest of the covers.
pub fn left_over(grid: &Grid, bases: &[Set], covers: &[Set]) -> Vec<Candidate> {
    let mut left = Vec::from_iter(covers.iter().flat_map(|&cover| grid.members(cover)));
    for held in bases.iter().flat_map(|&base| grid.members(base)) {
        let Some(rank) = left.iter().position(|&c| c == held) else { return Vec::new() };
        left.swap_remove(rank);
    }
    left
}

/// Up to 32 open cells, and the covers that hold their candidates.
pub struct Locked {
    pub cells: Vec<CellId>,
    pub covers: Vec<(UnitId, Value)>,
}

impl Locked {
    /// Covers each value of the cells with the fewest of these units, if that takes one for each cell.
    /// The covers come in the order of the units.
    pub fn within(grid: &Grid, cells: Vec<CellId>, units: &[UnitId]) -> Option<Locked> {
        let those = |test: &dyn Fn(CellId) -> bool| -> Spots {
            (0..cells.len()).filter(|&rank| test(cells[rank])).collect()
        };
        let own = |&unit: &UnitId| (unit, those(&|cell| grid.unit(unit).cells().contains(&cell)));
        let (units, mut covers) = (Vec::from_iter(units.iter().map(own)), Vec::new());
        for value in grid.graph().values().iter() {
            let places = those(&|cell| grid.candidates(cell).contains(value));
            let reach = |unit| grid.spots(unit, value).len();
            let mut room = 0..=cells.len() - covers.len();
            let fewest = room.find_map(|most| cover(places, &units, most, &reach))?;
            covers.extend(fewest.into_iter().map(|unit| (unit, value)));
        }
        covers.sort_by_key(|&(unit, _)| units.iter().position(|own| own.0 == unit));
        (covers.len() == cells.len()).then_some(Locked { cells, covers })
    }

    pub fn report(self, grid: &Grid, out: &mut Findings) -> Flow {
        let bases = Vec::from_iter(self.cells.iter().copied().map(Set::Cell));
        let covers = Vec::from_iter(self.covers.iter().map(|&(unit, v)| Set::Places(unit, v)));
        out.show([], left_over(grid, &bases, &covers), || {
            (Reason::count(bases, covers), Pattern::parts([("cells", self.cells)]))
        })
    }
}

/// At most so many units that hold all the places. Of several ways, it is the one that reaches furthest.
fn cover(
    places: Spots,
    units: &[(UnitId, Spots)],
    most: usize,
    reach: &dyn Fn(UnitId) -> usize,
) -> Option<Vec<UnitId>> {
    let Some(first) = places.first() else { return Some(Vec::new()) };
    let most = most.checked_sub(1)?;
    let ways = units.iter().filter(|unit| unit.1.contains(first)).filter_map(|&(unit, held)| {
        let mut way = cover(places - held, units, most, reach)?;
        way.push(unit);
        Some(way)
    });
    ways.min_by_key(|way| Reverse(way.iter().map(|&unit| reach(unit)).sum::<usize>()))
}

/// The end of a sentence on locked cells: how much room they have, and what follows.
pub fn outcome(t: &Telling) -> String {
    let (count, links, cells) = (t.reason().bases().len(), links(t), t.part("cells"));
    let [en, fr] = match t.step.eliminations().iter().any(|lost| cells.contains(&lost.cell())) {
        true => [", none twice over", ", sans en compter un deux fois"],
        false => ["", ""],
    };
    say!(
        t.lang,
        "room for just {count} values ({links}), so they use them all{en}, and the rest of each \
         unit loses its values",
        "de place que pour {count} chiffres ({links}) : elles les prennent donc tous{fr}, et le \
         reste de chaque unité perd les siens"
    )
}

/// The units of a count's covers, in order, each with its values: `1 and 2 in row 1; 3 in box 4`.
fn links(t: &Telling) -> String {
    let mut links: Vec<(UnitId, Values)> = Vec::new();
    for &cover in t.reason().covers() {
        let Set::Places(unit, value) = cover else { continue };
        match links.last_mut().filter(|link| link.0 == unit) {
            Some(link) => link.1 |= Values::only(value),
            None => links.push((unit, Values::only(value))),
        }
    }
    let links = links.into_iter().map(|(unit, values)| {
        let (unit, values) = (t.unit(unit), t.values(values));
        say!(t.lang, "{values} in {unit}", "{values} dans {unit}")
    });
    Vec::from_iter(links).join(t.lang.pick("; ", " ; "))
}
