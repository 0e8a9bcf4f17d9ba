//! Slots with generations.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::{Index, IndexMut};

use crate::error::Error;

/// No slot.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

/// The lowest free slot is always the next used, so a restored world hands out the same handles
/// as the original with no free list to save.
#[derive(Debug)]
pub(crate) struct Arena<T> {
    slots: Vec<Slot<T>>,
    free: BinaryHeap<Reverse<u32>>,
}

clone_by_field!(Arena<T> { slots, free });

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: BinaryHeap::new() }
    }
}

impl<T> Arena<T> {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn reserve(&mut self, more: usize) {
        self.slots.reserve(more);
    }

    /// Returns the index and the generation.
    pub fn insert(&mut self, value: T) -> (u32, u32) {
        let index = self.free.pop().map_or_else(
            || {
                self.slots.push(Slot { generation: 0, value: None });
                self.slots.len() as u32 - 1
            },
            |Reverse(index)| index,
        );
        let slot = &mut self.slots[index as usize];
        slot.value = Some(value);
        (index, slot.generation)
    }

    /// Appends a saved slot, full or empty.
    #[cfg(feature = "serde")]
    pub fn push_slot(&mut self, generation: u32, value: Option<T>) {
        if value.is_none() {
            self.free.push(Reverse(self.slots.len() as u32));
        }
        self.slots.push(Slot { generation, value });
    }

    pub fn remove(&mut self, index: u32) -> Option<T> {
        let slot = self.slots.get_mut(index as usize)?;
        let value = slot.value.take()?;
        slot.generation = slot.generation.wrapping_add(1);
        self.free.push(Reverse(index));
        Some(value)
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.slots.get(index as usize)?.value.as_ref()
    }

    #[inline]
    pub fn generation(&self, index: u32) -> u32 {
        self.slots[index as usize].generation
    }

    /// Looks up a user's handle.
    #[inline]
    pub fn find(&self, noun: &'static str, index: u32, generation: u32) -> Result<&T, Error> {
        let value = self.get(index).filter(|_| self.generation(index) == generation);
        value.ok_or(Error::StaleHandle { noun, index })
    }

    /// Each slot's generation, and what it holds.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = (u32, Option<&T>)> {
        self.slots.iter().map(|slot| (slot.generation, slot.value.as_ref()))
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> + Clone {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((index as u32, slot.value.as_ref()?)))
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        self.get(index).expect("the engine's own indices are live")
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.slots[index as usize].value.as_mut().expect("the engine's own indices are live")
    }
}
