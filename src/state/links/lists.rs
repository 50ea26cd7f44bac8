//! Many short lists, laid end to end.

use crate::graph::Numbered;

#[derive(Debug)]
pub(super) struct Lists<T> {
    pub bounds: Vec<u32>,
    pub items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Lists { bounds, items: Vec::with_capacity(items) }
    }

    /// Adds a list.
    #[inline]
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) {
        items.into_iter().for_each(|item| self.items.push(item));
        self.bounds.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        let bounds = &self.bounds[list..list + 2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }

    /// A list and the next, as one.
    #[inline]
    pub fn get_two(&self, list: usize) -> &[T] {
        let bounds = &self.bounds[list..list + 3];
        &self.items[bounds[0] as usize..bounds[2] as usize]
    }
}

impl<T: Numbered> Lists<T> {
    /// For each number below `count`, the lists that hold it, in order.
    pub fn inverse<U: Numbered>(&self, count: usize) -> Lists<U> {
        let mut bounds = vec![0; count + 2];
        self.items.iter().for_each(|item| bounds[item.rank() + 2] += 1);
        (2..bounds.len()).for_each(|index| bounds[index] += bounds[index - 1]);
        let mut items = vec![U::of(0); self.items.len()];
        // How many lists end before each item. A loop for each list would end erratically.
        let (mut ends, mut list) = (vec![0u32; self.items.len() + 1], 0);
        self.bounds[1..].iter().for_each(|&end| ends[end as usize] += 1);
        for (item, ended) in self.items.iter().zip(ends) {
            list += ended as usize;
            let next = &mut bounds[item.rank() + 1];
            items[*next as usize] = U::of(list);
            *next += 1;
        }
        bounds.pop();
        Lists { bounds, items }
    }

    /// The same lists with only the items that are `kept`, and empty unless they are `wanted`.
    pub fn filtered(&self, wanted: impl Fn(usize) -> bool, kept: &[bool]) -> Self {
        let (mut lists, mut len) = (Lists::with_capacity(self.len(), 0), 0);
        lists.items = vec![T::of(0); self.items.len()];
        for list in 0..self.len() {
            // Each item is written, and only one that stays is counted: a branch would be erratic.
            for &item in if wanted(list) { self.get(list) } else { &[] } {
                lists.items[len] = item;
                len += usize::from(kept[item.rank()]);
            }
            lists.bounds.push(len as u32);
        }
        lists.items.truncate(len);
        lists
    }
}
