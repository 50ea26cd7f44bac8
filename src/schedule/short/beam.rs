//! A beam search over hard steps. Its positions are those in which the easy rules have run dry.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::{Found, HARD, Path, Planner, fingerprint};
use crate::rule::{Mode, Quota};
use crate::state::Grid;
use crate::step::{Grade, Step};

/// A hard step costs its reader this much, besides its size.
const STEP: i64 = 12;

/// In one position, a rule gives at most so many steps, within so many ticks, and none that is this
/// many hundredths harder than its easiest.
const SAMPLE: usize = 60;
const TICKS: u64 = 5000;
const MARGIN: u16 = 80;

/// A hard step, and the position that it leads to.
#[derive(Clone)]
struct Move {
    found: Rc<Found>,
    position: u64,
    /// How much is then left to decide: 0 at the goal.
    left: i64,
}

/// A position, and the way to it.
struct Node {
    grid: Grid,
    position: u64,
    path: Path,
}

/// A move from one of a layer's nodes.
struct Branch {
    parent: usize,
    taken: Move,
    /// What the path to it costs.
    cost: i64,
}

impl Branch {
    /// The lower, the more it promises.
    fn outlook(&self) -> i64 {
        self.taken.left + self.cost
    }

    fn path(&self, layer: &[Node]) -> Path {
        [&layer[self.parent].path[..], &[Rc::clone(&self.taken.found)]].concat()
    }
}

/// The moves from each position that has been surveyed.
type Surveys = HashMap<u64, Rc<[Move]>>;

/// What a hard step costs its reader.
fn cost(found: &Rc<Found>) -> i64 {
    STEP + found.step.reason().size() as i64
}

fn total(path: &Path) -> i64 {
    path.iter().map(cost).sum()
}

/// How much a position leaves to decide. Cells with few candidates, and values with few places, make
/// the links of later steps, so to narrow those counts for more.
fn undecided(grid: &Grid) -> i64 {
    const BY_CANDIDATES: [usize; 7] = [0, 10, 25, 40, 50, 58, 64];
    const BY_PLACES: [usize; 5] = [0, 0, 0, 8, 12];
    let graph = grid.graph();
    let cells = graph.cells().filter(|&cell| grid.is_open(cell)).map(|cell| {
        let count = grid.candidates(cell).len();
        BY_CANDIDATES[count.min(6)] + 5 * count.saturating_sub(6)
    });
    let needs = graph.units().flat_map(|unit| grid.needed_spots(unit));
    cells.chain(needs.map(|(_, spots)| BY_PLACES[spots.len().min(4)])).sum::<usize>() as i64
}

impl Planner<'_> {
    /// A path whose hard steps cost no more than those of the plain one. The beam widens while work
    /// is left, and a wider one surveys no position again.
    pub(super) fn shortened(&mut self, plain: Vec<Step>) -> Vec<Step> {
        let path = self.chosen(&plain, HARD);
        let (mut best, mut surveys) = (self.trimmed(path, HARD), Surveys::new());
        let mut width = self.request.width.min(1);
        while width > 0 && !self.is_spent() && self.search(width, &mut best, &mut surveys) {
            width = if width < self.request.width { self.request.width.min(2 * width) } else { 0 };
        }
        self.in_full(&best, HARD).unwrap_or(plain)
    }

    /// Improves on the best path if it can, and says whether a wider beam would see more.
    fn search(&mut self, width: usize, best: &mut Path, surveys: &mut Surveys) -> bool {
        self.rewind();
        self.close(HARD);
        let (mut layer, mut was_cut) = (vec![self.node(Path::new())], false);
        while !layer.is_empty() {
            let mut next = Vec::new();
            for (parent, node) in layer.iter().enumerate() {
                let moves = surveys.get(&node.position).cloned().or_else(|| self.moves(node));
                let Some(moves) = moves else {
                    self.finish(&layer[0], best);
                    return false;
                };
                let spent = total(&node.path);
                next.extend(moves.iter().map(|taken| Branch {
                    parent,
                    taken: taken.clone(),
                    cost: spent + cost(&taken.found),
                }));
                surveys.insert(node.position, moves);
            }
            next.sort_by_key(Branch::outlook);
            for ending in next.iter().filter(|it| it.taken.left == 0).take(width) {
                self.offer(ending.path(&layer), best);
            }
            // One more step, of two parts at least, must still leave it below the best.
            let (mut seen, bound) = (HashSet::new(), total(best) - STEP - 2);
            next.retain(|it| {
                it.taken.left > 0 && it.cost < bound && seen.insert(it.taken.position)
            });
            was_cut |= next.len() > width;
            let next = next.iter().take(width).map(|branch| {
                self.go_to(&layer[branch.parent]);
                self.take(&branch.taken.found);
                self.close(HARD);
                self.node(branch.path(&layer))
            });
            layer = next.collect();
        }
        was_cut
    }

    fn node(&self, path: Path) -> Node {
        Node { grid: self.engine.grid.clone(), position: fingerprint(&self.engine.grid), path }
    }

    fn go_to(&mut self, node: &Node) {
        self.engine.grid.clone_from(&node.grid);
        self.engine.settle();
        self.engine.results.steps.clear();
    }

    fn offer(&mut self, path: Path, best: &mut Path) {
        let path = self.trimmed(path, HARD);
        if total(&path) < total(best) {
            *best = path;
        }
    }

    /// Ends a path by priority, when no work is left to choose its steps.
    fn finish(&mut self, node: &Node, best: &mut Path) {
        if node.path.is_empty() {
            return;
        }
        self.rewind();
        self.close(HARD);
        for found in &node.path {
            self.take(found);
            self.close(HARD);
        }
        self.engine.wake_all();
        if self.close(Grade(u16::MAX)) {
            let steps = std::mem::take(&mut self.engine.results.steps);
            if steps.iter().all(|step| self.engine.grade_of(step) <= self.hardest) {
                let path = self.chosen(&steps, HARD);
                self.offer(path, best);
            }
        }
    }

    /// The hard steps of a position, but for the larger of any two that lead to the same one.
    fn moves(&mut self, node: &Node) -> Option<Rc<[Move]>> {
        if self.is_spent() {
            return None;
        }
        self.go_to(node);
        self.engine.results.forget();
        for slot in 0..self.grades.len() {
            if self.grades[slot].is_some_and(|grade| grade >= HARD) {
                let enough = self.engine.results.steps.len() + SAMPLE;
                self.engine.results.quota =
                    Quota { enough, ceiling: self.hardest.0, margin: MARGIN };
                let ticks = self.engine.look(slot, Mode::Several, TICKS, self.uniqueness);
                self.spend(3 + ticks as usize / 50);
            }
        }
        let mut steps = std::mem::take(&mut self.engine.results.steps);
        steps.sort_by_cached_key(|step| step.reason().size());
        let (mut concluded, mut reached, mut moves) = (HashSet::new(), HashSet::new(), Vec::new());
        let mark = self.engine.grid.mark();
        for step in steps {
            if !concluded.insert((step.placements.clone(), step.eliminations.clone())) {
                continue;
            }
            self.engine.grid.apply(&step);
            let left = if self.close(HARD) { 0 } else { 1 + undecided(&self.engine.grid) };
            let position = fingerprint(&self.engine.grid);
            if reached.insert(position) {
                let found = Rc::new(Found { step, position: node.position });
                moves.push(Move { found, position, left });
            }
            self.engine.undo(mark);
        }
        Some(moves.into())
    }
}
