//! Says afterwards which literals made another true, or led to a conflict.

use smallvec::SmallVec;

use super::lower::{Kind, Lowered};
use super::{Cause, Literal, Propagator};
use crate::graph::{CellId, UnitId, Value};

impl Propagator<'_> {
    /// Adds the true literals from which a unit drew the `implied` one, or else its conflict.
    pub fn explain(&self, cause: Cause, implied: Option<Literal>, out: &mut Vec<Literal>) {
        let store = &self.store;
        let unit = match cause {
            Cause::Unit(unit) => unit as usize,
            Cause::Path(rank, edge) => {
                let paths = &self.loops[usize::from(rank)];
                return paths.explain(edge as usize, implied.is_none(), store, out);
            }
            Cause::Given | Cause::Clause(_) => return,
        };
        let time = implied.map_or(u32::MAX, |implied| store.ranks[implied.cell()]);
        let earlier = |cell: CellId| {
            let known = store.known[cell.index()].filter(|_| store.ranks[cell.index()] < time);
            known.map(|is_marked| Literal::new(cell.index(), is_marked))
        };
        let Lowered { cells, kind } = self.model.units[unit];
        match kind {
            Kind::Table(first) => {
                let masks = &self.model.masks[first as usize..][..=cells.len()];
                let rows =
                    |literal: Literal, mask: u64| if literal.is_marked() { mask } else { !mask };
                let (mut left, mut known) = (masks[cells.len()], SmallVec::<[_; 8]>::new());
                for (&cell, &mask) in cells.iter().zip(masks) {
                    match (earlier(cell), implied) {
                        (Some(literal), _) => known.push((literal, rows(literal, mask))),
                        (_, Some(own)) if own.cell() == cell.index() => left &= rows(!own, mask),
                        _ => {}
                    }
                }
                // The latest go first, if the earlier ones can do without them.
                known.sort_unstable_by_key(|it| store.ranks[it.0.cell()]);
                while let Some((literal, rows)) = known.pop() {
                    if known.iter().fold(left, |left, it| left & it.1) != 0 {
                        left &= rows;
                        out.push(literal);
                    }
                }
            }
            Kind::Count(counts_marks) => {
                let known = cells.iter().filter_map(|&cell| earlier(cell));
                let is_marked = implied.map(|own| !own.is_marked()).unwrap_or_else(|| {
                    let counted = known.clone().filter(|it| it.is_marked() == counts_marks).count();
                    let count = self.model.graph.unit(UnitId::new(unit)).count();
                    counts_marks == count.is_some_and(|count| counted as i32 > count.most)
                });
                out.extend(known.filter(|literal| literal.is_marked() == is_marked));
            }
            Kind::Whole => out.extend(cells.iter().filter_map(|&cell| earlier(cell))),
            Kind::Connected => {
                if let Some(paths) = self.loops.iter().find(|paths| paths.unit.index() == unit) {
                    let before = out.len();
                    paths.explain_branch(store, out);
                    if out.len() > before {
                        return;
                    }
                }
                let Some(piece) = self.model.graph.unit(UnitId::new(unit)).connected() else {
                    return;
                };
                let is_marked = piece.value() == Value::MARK;
                let denied =
                    |cell: CellId| implied.filter(|own| own.cell() == cell.index()).map(|own| !own);
                let known = cells.iter().map(|&cell| earlier(cell).or(denied(cell)));
                let known =
                    Vec::from_iter(known.map(|it| it.map(|it| it.is_marked() == is_marked)));
                if let Some((ends, wall)) = piece.wall(&known) {
                    out.extend(
                        wall.into_iter().chain(ends).filter_map(|rank| earlier(cells[rank])),
                    );
                }
            }
        }
    }
}
