//! The layouts of one value: the ways to place it once in every unit that needs it.
//!
//! The template rules conclude from them. Fish use them only to know where to look, since a fish
//! can remove no place that some layout uses.

use std::any::Any;
use std::cell::{LazyCell, RefCell};

use hence::prelude::*;

/// A layout in the making.
#[derive(Clone, Copy)]
pub(super) struct Partial<const W: usize> {
    pub taken: Cells<W>,
    /// The places that see none of those taken.
    pub free: Cells<W>,
}

impl<const W: usize> Partial<W> {
    pub fn over(places: Cells<W>) -> Self {
        Partial { taken: Cells::NONE, free: places }
    }

    pub fn without(self, cell: CellId) -> Self {
        Partial { free: self.free - Cells::only(cell), ..self }
    }
}

pub(super) struct Layouts<'g, const W: usize> {
    grid: Board<'g, W>,
    value: Value,
    /// The units that need the value, with their cells.
    units: Vec<(UnitId, Cells<W>)>,
}

impl<'g, const W: usize> Layouts<'g, W> {
    pub fn of(grid: &Board<'g, W>, value: Value) -> Self {
        Layouts::among(grid, value, grid.graph().units())
    }

    /// The layouts that heed only these units.
    pub fn among(
        grid: &Board<'g, W>,
        value: Value,
        heeded: impl ExactSizeIterator<Item = UnitId>,
    ) -> Self {
        let mut units = Vec::with_capacity(heeded.len());
        let needy = heeded.filter(|&unit| grid.needs(unit).contains(value));
        units.extend(needy.map(|unit| (unit, grid.cells(unit))));
        Layouts { grid: *grid, value, units }
    }

    pub fn take(&self, partial: Partial<W>, cell: CellId) -> Partial<W> {
        let free = partial.without(cell).free - self.grid.peers(cell);
        Partial { taken: partial.taken | Cells::only(cell), free }
    }

    /// A unit that still lacks the value, with its free places: the first with at most one, or
    /// else the first with the fewest.
    pub fn tightest(&self, partial: Partial<W>) -> Option<(UnitId, Cells<W>)> {
        // It mostly counts bits, for which the processor may have an instruction.
        hence::rule::vectorised(
            #[inline(always)]
            || self.find_tightest(partial),
        )
    }

    #[inline(always)]
    fn find_tightest(&self, partial: Partial<W>) -> Option<(UnitId, Cells<W>)> {
        let (mut tightest, mut fewest) = (None, usize::MAX);
        for &(unit, cells) in self.units.iter().filter(|u| (u.1 & partial.taken).is_empty()) {
            let free = cells & partial.free;
            let count = free.len();
            if count <= 1 {
                return Some((unit, free));
            } else if count < fewest {
                (tightest, fewest) = (Some((unit, free)), count);
            }
        }
        tightest
    }

    /// The places that are alone among `places` in some unit.
    pub fn lone(&self, places: Cells<W>) -> Cells<W> {
        let by_unit = self.units.iter().map(|unit| unit.1 & places);
        by_unit.filter(|here| here.len() == 1).fold(Cells::NONE, |lone, here| lone | here)
    }

    /// The places that see all those of some unit, and so fall to a single or an intersection.
    fn plain_strays(&self, places: Cells<W>) -> Cells<W> {
        let seeing_all = self.units.iter().map(|unit| self.grid.seeing((unit.1 & places).iter()));
        seeing_all.fold(Cells::NONE, |strays, seeing| strays | seeing) & places
    }

    /// Among the places that see those of its units: the ones that a single or an intersection
    /// removes, and the others that no layout uses.
    pub fn suspects(&self) -> (Cells<W>, Cells<W>) {
        let places = self.grid.places(self.value);
        let own = self.units.iter().fold(Cells::NONE, |own, unit| own | unit.1) & places;
        let near = own.iter().fold(own, |near, cell| near | self.grid.peers(cell)) & places;
        let plain = self.plain_strays(near);
        (plain, self.strays(near - plain, EFFORT))
    }

    /// Whether taking this place forces another, which leaves some unit with none. Every fish of two
    /// bases comes to that.
    pub fn falls_in_two(&self, places: Cells<W>, cell: CellId) -> bool {
        let left = places - self.grid.peers(cell);
        !(self.lone(left) & self.plain_strays(left)).is_empty()
    }

    /// Those of `places` that no layout within them uses. A place counts as one if its layout takes
    /// more than `effort` tries to find.
    pub fn strays(&self, places: Cells<W>, effort: usize) -> Cells<W> {
        let (mut unseen, mut strays) = (places, Cells::NONE);
        while let Some(cell) = unseen.first() {
            let start = self.take(Partial::over(places), cell);
            let layout = self.complete(start, unseen, &mut { effort });
            if layout.is_none() {
                strays |= Cells::only(cell);
            }
            unseen = unseen - layout.unwrap_or(Cells::only(cell));
        }
        strays
    }

    /// Tries `unseen` places first, so that a few layouts vouch for them all.
    fn complete(
        &self,
        partial: Partial<W>,
        unseen: Cells<W>,
        effort: &mut usize,
    ) -> Option<Cells<W>> {
        let Some((_, free)) = self.tightest(partial) else { return Some(partial.taken) };
        for choices in [free & unseen, free - unseen] {
            for cell in choices.iter() {
                *effort = effort.checked_sub(1)?;
                if let Some(layout) = self.complete(self.take(partial, cell), unseen, effort) {
                    return Some(layout);
                }
            }
        }
        None
    }

    /// The tree of cases which shows that no layout completes `partial`, if none does.
    pub fn refute(&self, partial: Partial<W>) -> Option<Reason> {
        let (unit, free) = self.tightest(partial)?;
        let set = Set::Places(unit, self.value);
        if free.is_empty() {
            return Some(Reason::count([set], []));
        }
        let cases = free.with(self.value).map(|supposed| {
            let conflict = self.refute(self.take(partial, supposed.cell()))?;
            Some(Case::new(supposed, true, [], Some(conflict)))
        });
        Some(Reason::suppose(Some(set), cases.collect::<Option<Vec<Case>>>()?))
    }
}

/// How many tries go into clearing one place of suspicion.
const EFFORT: usize = 200;

/// What is known of one value, with all that it depends on.
#[derive(Default)]
struct Memo<const W: usize> {
    /// For each unit, the value's places in it and whether it needs the value.
    units: Vec<(Cells<W>, bool)>,
    plain_strays: Cells<W>,
    suspects: Option<Cells<W>>,
}

thread_local! {
    /// Every fish asks the same question of a position. Each slot holds a `Memo` of some width.
    static MEMOS: RefCell<[Option<Box<dyn Any>>; Value::LIMIT]> =
        const { RefCell::new([const { None }; Value::LIMIT]) };
}

/// The places of a value that reasoning on it alone might remove, and that no single or
/// intersection does. Most often there are none. With `waits`, there are none while one of those
/// can remove any place.
pub(super) fn suspects<const W: usize>(grid: &Board<W>, value: Value, waits: bool) -> Cells<W> {
    let places = grid.places(value);
    if places.is_empty() {
        return places;
    }
    let kept = MEMOS.with_borrow_mut(|memos| memos[value.index()].take());
    let mut memo: Box<Memo<W>> = kept.and_then(|memo| memo.downcast().ok()).unwrap_or_default();
    let mut stale = memo.units.len() != grid.graph().units().len();
    memo.units.resize(grid.graph().units().len(), (Cells::NONE, false));
    for (unit, known) in grid.graph().units().zip(&mut memo.units) {
        let (here, needs) = (grid.cells(unit) & places, grid.needs(unit).contains(value));
        stale |= !((here - known.0) | (known.0 - here)).is_empty() | (needs != known.1);
        *known = (here, needs);
    }
    let layouts = LazyCell::new(|| Layouts::of(grid, value));
    if stale {
        (memo.plain_strays, memo.suspects) = (layouts.plain_strays(places), None);
    }
    let left = places - memo.plain_strays;
    let suspects = match waits && !memo.plain_strays.is_empty() {
        true => Cells::NONE,
        false => *memo.suspects.get_or_insert_with(|| layouts.strays(left, EFFORT)),
    };
    MEMOS.with_borrow_mut(|memos| memos[value.index()] = Some(memo));
    suspects
}
