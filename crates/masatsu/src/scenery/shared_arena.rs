//! Slots with generations, in pages that clones share.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use crate::error::Error;

/// A page has 32 slots, or 32 pages.
const BITS: u32 = 5;
const MASK: usize = (1 << BITS) - 1;

#[derive(Clone, Debug)]
struct Page<T> {
    /// How many slots below it have been used and are free again.
    vacant: u32,
    pages: Vec<Arc<Self>>,
    /// Each with its generation.
    slots: Vec<(u32, Option<Arc<T>>)>,
}

impl<T> Default for Page<T> {
    fn default() -> Self {
        Self { vacant: 0, pages: Vec::new(), slots: Vec::new() }
    }
}

/// It hands out slots as an [`Arena`](crate::math::Arena) does, the lowest free one first. A change
/// to a clone copies only the pages above that slot.
#[derive(Clone, Debug)]
pub(crate) struct SharedArena<T> {
    root: Page<T>,
    /// The bits of an index that are used below the root.
    shift: u32,
    count: u32,
}

impl<T> Default for SharedArena<T> {
    fn default() -> Self {
        Self { root: Page::default(), shift: 0, count: 0 }
    }
}

impl<T: Clone> SharedArena<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == self.root.vacant
    }

    #[inline]
    fn slot(&self, index: u32) -> &(u32, Option<Arc<T>>) {
        let (mut page, mut shift) = (&self.root, self.shift);
        while shift > 0 {
            page = &page.pages[(index >> shift) as usize & MASK];
            shift -= BITS;
        }
        &page.slots[index as usize & MASK]
    }

    /// It may be the one after the last. The caller is about to change the number `vacant` by so many.
    fn slot_mut(&mut self, index: u32, vacant: i32) -> &mut (u32, Option<Arc<T>>) {
        let (mut page, mut shift) = (&mut self.root, self.shift);
        loop {
            page.vacant = page.vacant.wrapping_add_signed(vacant);
            let place = (index >> shift) as usize & MASK;
            if shift == 0 {
                if place == page.slots.len() {
                    page.slots.push((0, None));
                }
                return &mut page.slots[place];
            }
            if place == page.pages.len() {
                page.pages.push(Arc::default());
            }
            (page, shift) = (Arc::make_mut(&mut page.pages[place]), shift - BITS);
        }
    }

    /// Appends a slot, full or empty.
    pub fn push_slot(&mut self, generation: u32, value: Option<T>) {
        if (self.count >> self.shift) as usize > MASK {
            let full = core::mem::take(&mut self.root);
            (self.root.vacant, self.shift) = (full.vacant, self.shift + BITS);
            self.root.pages.push(Arc::new(full));
        }
        let vacant = value.is_none().into();
        *self.slot_mut(self.count, vacant) = (generation, value.map(Arc::new));
        self.count += 1;
    }

    /// Returns its slot.
    pub fn insert(&mut self, value: T) -> u32 {
        if self.root.vacant == 0 {
            self.push_slot(0, Some(value));
            return self.count - 1;
        }
        let (mut page, mut index) = (&self.root, 0);
        while let Some(place) = page.pages.iter().position(|page| page.vacant > 0) {
            (page, index) = (&page.pages[place], (index + place as u32) << BITS);
        }
        index += page.slots.iter().take_while(|slot| slot.1.is_some()).count() as u32;
        self.slot_mut(index, -1).1 = Some(Arc::new(value));
        index
    }

    /// The slot must be full.
    pub fn remove(&mut self, index: u32) {
        let slot = self.slot_mut(index, 1);
        *slot = (slot.0.wrapping_add(1), None);
    }

    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        if index < self.count { self.slot(index).1.as_deref() } else { None }
    }

    #[inline]
    pub fn generation(&self, index: u32) -> u32 {
        self.slot(index).0
    }

    /// Looks up a user's handle.
    pub fn find(&self, noun: &'static str, index: u32, generation: u32) -> Result<&T, Error> {
        let value = self.get(index).filter(|_| self.generation(index) == generation);
        value.ok_or(Error::StaleHandle { noun, index })
    }

    /// Each slot's generation, and what it holds.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u32, Option<&T>)> {
        (0..self.count).map(|index| (self.generation(index), self.get(index)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> + Clone {
        (0..self.count).filter_map(|index| Some((index, self.get(index)?)))
    }
}

impl<T: Clone> Index<u32> for SharedArena<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: u32) -> &T {
        self.slot(index).1.as_deref().expect("the engine's own indices are live")
    }
}

impl<T: Clone> IndexMut<u32> for SharedArena<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        Arc::make_mut(
            self.slot_mut(index, 0).1.as_mut().expect("the engine's own indices are live"),
        )
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::SharedArena;
    use crate::math::Arena;

    #[test]
    fn it_agrees_with_the_plain_arena_and_leaves_its_clones_alone() {
        let (mut plain, mut shared, mut kept) =
            (Arena::default(), SharedArena::default(), Vec::new());
        for turn in 0..6_000_u32 {
            let slot = turn.wrapping_mul(2_654_435_761) % (1 + plain.entries().len() as u32);
            if turn / 100 % 3 == 2 && plain.remove(slot).is_some() {
                shared.remove(slot);
            } else {
                assert_eq!(shared.insert(turn), plain.insert(turn).0);
            }
            if turn % 290 == 0 {
                kept.push((plain.clone(), shared.clone()));
            }
        }
        assert_eq!(shared.shift, 10);
        for (plain, shared) in kept {
            assert!(plain.entries().eq(shared.entries()));
        }
    }
}
