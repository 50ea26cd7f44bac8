//! Where to guess: in the open cell that recent conflicts have met most, with the value that it last had.

use fastrand::Rng;

use crate::state::binary::Literal;

/// Each conflict weighs this much more than the one before.
const GROWTH: f32 = 1.06;

const ABSENT: u32 = u32::MAX;

/// A heap of cells by their activity. It must raise a cell in place, which `BinaryHeap` cannot.
#[derive(Debug)]
pub(super) struct Order {
    activity: Vec<f32>,
    weight: f32,
    /// It holds the open cells that have any activity, and perhaps others.
    heap: Vec<u32>,
    places: Vec<u32>,
    /// Every open cell before this one is in the heap.
    untried: usize,
    is_marked: Vec<bool>,
}

impl Order {
    /// A seed sets the first guesses at random.
    pub fn new(cells: usize, seed: Option<u64>) -> Order {
        let (activity, places, is_marked) =
            (vec![0.0; cells], vec![ABSENT; cells], vec![true; cells]);
        let mut order =
            Order { activity, weight: 1.0, heap: Vec::new(), places, untried: 0, is_marked };
        if let Some(mut rng) = seed.map(Rng::with_seed) {
            for cell in 0..cells {
                order.activity[cell] = f32::from(rng.u16(1..)) / 65536.0;
                order.release(Literal::new(cell, rng.bool()));
            }
        }
        order
    }

    /// The next guess, unless no cell is open.
    pub fn next(&mut self, known: &[Option<bool>]) -> Option<Literal> {
        let cell = std::iter::from_fn(|| self.pop()).find(|&cell| known[cell].is_none()).or_else(
            || {
                self.untried += known[self.untried..].iter().position(Option::is_none)?;
                Some(self.untried)
            },
        )?;
        Some(Literal::new(cell, self.is_marked[cell]))
    }

    /// Takes note that the cell of a literal is open again.
    #[inline]
    pub fn release(&mut self, literal: Literal) {
        let cell = literal.cell();
        self.is_marked[cell] = literal.is_marked();
        if self.activity[cell] == 0.0 {
            self.untried = self.untried.min(cell);
        } else if self.places[cell] == ABSENT {
            self.heap.push(cell as u32);
            self.raise(self.heap.len() - 1);
        }
    }

    /// Takes note that a decided cell had a part in a conflict.
    #[inline]
    pub fn bump(&mut self, cell: usize) {
        self.activity[cell] += self.weight;
        if self.places[cell] != ABSENT {
            self.raise(self.places[cell] as usize);
        }
    }

    /// Makes the conflicts so far count for less.
    pub fn fade(&mut self) {
        self.weight *= GROWTH;
        if self.weight > 1e20 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.weight);
            self.weight = 1.0;
        }
    }

    fn put(&mut self, place: usize, cell: u32) {
        (self.heap[place], self.places[cell as usize]) = (cell, place as u32);
    }

    fn raise(&mut self, mut place: usize) {
        let cell = self.heap[place];
        while place > 0
            && self.activity[self.heap[(place - 1) / 2] as usize] < self.activity[cell as usize]
        {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, cell);
    }

    fn pop(&mut self) -> Option<usize> {
        let (first, last) = (*self.heap.first()?, self.heap.pop()?);
        let mut place = 0;
        loop {
            let activity =
                |place: usize| self.heap.get(place).map_or(-1.0, |&it| self.activity[it as usize]);
            let child =
                2 * place + 1 + usize::from(activity(2 * place + 2) > activity(2 * place + 1));
            if activity(child) <= self.activity[last as usize] {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        if !self.heap.is_empty() {
            self.put(place, last);
        }
        self.places[first as usize] = ABSENT;
        Some(first as usize)
    }
}
