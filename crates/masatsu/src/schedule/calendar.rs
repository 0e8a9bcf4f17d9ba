//! Events that are not yet near, in unsorted buckets by time.
//!
//! A heap of a million events misses the cache at every level. With a calendar in front, the heap
//! holds one bucket.

use alloc::vec::Vec;

/// The events to aim for in a bucket.
const BUCKET: usize = 24;
/// The events that are filed together.
const TRAY: usize = 256;

/// Where an event belongs.
pub(super) enum Shelf {
    Heap,
    Bucket(usize),
    /// Past the last bucket. It is found again when the calendar is next laid out.
    Beyond,
}

/// With no buckets, everything belongs in the heap.
#[derive(Debug, Default)]
pub(super) struct Calendar {
    start: f64,
    buckets_per_time: f64,
    /// Bodies by the time that they were due when filed. One that has changed since is skipped.
    buckets: Vec<Vec<u32>>,
    /// Buckets, and the bodies on their way to them. Filed together, their cache misses overlap.
    tray: Vec<(u32, u32)>,
    /// The buckets before this one have gone to the heap.
    next: usize,
}

clone_by_field!(Calendar { start, buckets_per_time, buckets, tray, next });

impl Calendar {
    /// Empties the buckets, and spreads them over the sooner three quarters of `times`.
    pub fn lay_out(&mut self, times: &mut [f64], slots: usize) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.tray.clear();
        self.next = 1;
        let rank = 3 * times.len() / 4;
        crate::sort::around(times, rank, f64::total_cmp);
        let (sooner, end) = (&times[..rank], times[rank]);
        self.start = sooner.iter().copied().fold(end, crate::math::smaller);
        let count = slots / BUCKET;
        self.buckets_per_time = count as f64 / (end - self.start);
        self.buckets
            .resize_with(if self.buckets_per_time.is_finite() { count } else { 0 }, Vec::new);
    }

    pub fn is_in_use(&self) -> bool {
        !self.buckets.is_empty()
    }

    #[inline]
    pub fn shelf(&self, time: f64) -> Shelf {
        if time == f64::INFINITY {
            return Shelf::Beyond;
        }
        if self.buckets.is_empty() {
            return Shelf::Heap;
        }
        match ((time - self.start) * self.buckets_per_time) as u32 as usize {
            bucket if bucket < self.next => Shelf::Heap,
            bucket if bucket < self.buckets.len() => Shelf::Bucket(bucket),
            _ => Shelf::Beyond,
        }
    }

    /// Whether an event belongs in the heap, with no branch.
    #[inline]
    pub fn is_near(&self, time: f64) -> bool {
        (time - self.start) * self.buckets_per_time < self.next as f64
    }

    #[inline]
    pub fn file(&mut self, bucket: usize, body: u32) {
        self.tray.push((bucket as u32, body));
        if self.tray.len() >= TRAY {
            self.empty_tray();
        }
    }

    fn empty_tray(&mut self) {
        for (bucket, body) in self.tray.drain(..) {
            self.buckets[bucket as usize].push(body);
        }
    }

    /// Swaps the next bucket for the empty `bodies`, if there is one left.
    pub fn turn_page(&mut self, bodies: &mut Vec<u32>) -> bool {
        self.empty_tray();
        let Some(bucket) = self.buckets.get_mut(self.next) else { return false };
        core::mem::swap(bucket, bodies);
        self.next += 1;
        true
    }
}
