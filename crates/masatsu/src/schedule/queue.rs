//! One pending event a body, in an indexed heap.

use alloc::vec::Vec;
use core::hint::black_box;

use super::calendar::{Calendar, Shelf};
use super::pending::Agenda;
use crate::math::{NONE, smaller};

#[derive(Clone, Copy, Debug)]
struct Node {
    time: f64,
    body: u32,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    agenda: Agenda,
    /// In the heap, or [`NONE`].
    place: u32,
}

/// Four children fill one cache line.
const ARITY: usize = 4;
/// With fewer events than this, or than one for every 16 slots, the heap alone is faster.
const BUSY: usize = 1024;

/// A body with nothing ahead of it is not in the heap, so resting bodies cost nothing.
#[derive(Debug, Default)]
pub(super) struct Queue {
    slots: Vec<Slot>,
    heap: Vec<Node>,
    calendar: Calendar,
    /// The calls to `set` since the calendar was laid out.
    changes: usize,
    /// The bodies that last came from the calendar, until their data has been fetched.
    pub arrivals: Vec<u32>,
}

clone_by_field!(Queue { slots, heap, calendar, changes, arrivals });

impl Queue {
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.slots.reserve(more);
    }

    pub fn add_slot(&mut self) {
        self.slots.push(Slot { agenda: Agenda::EMPTY, place: NONE });
    }

    #[inline]
    pub fn agenda(&self, body: u32) -> &Agenda {
        &self.slots[body as usize].agenda
    }

    /// The body that is due first, and when, to the nearest `f64`.
    #[inline]
    pub fn first(&self) -> Option<(u32, f64)> {
        self.heap.first().map(|node| (node.body, node.time))
    }

    /// Whether `test` holds for a body other than the first that is due by `time`. It may say so
    /// falsely.
    #[inline]
    pub fn any_other_by(&self, time: f64, test: &impl Fn(u32) -> bool) -> bool {
        (self.calendar.is_in_use() && !self.calendar.is_near(time)) || self.any_below(0, time, test)
    }

    #[inline]
    fn any_below(&self, place: usize, time: f64, test: &impl Fn(u32) -> bool) -> bool {
        let first = place * ARITY + 1;
        (first..self.heap.len().min(first + ARITY)).any(|child| {
            let node = self.heap[child];
            node.time <= time && (test(node.body) || self.any_below(child, time, test))
        })
    }

    /// A number from each end of the body's slot, to bring it into the cache.
    #[inline]
    pub fn sample(&self, body: u32) -> u64 {
        self.agenda(body).rounded_time().to_bits() ^ u64::from(self.slots[body as usize].place)
    }

    /// The bodies in the heap, which holds all that are due at once.
    pub fn waiting(&self) -> impl Iterator<Item = u32> {
        self.heap.iter().map(|node| node.body)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set(&mut self, body: u32, agenda: Agenda) {
        self.slots[body as usize].agenda = agenda;
        let (node, place) =
            (Node { time: agenda.rounded_time(), body }, self.slots[body as usize].place);
        // A small world has no calendar to tend.
        if self.slots.len() <= BUSY && place != NONE && node.time < f64::INFINITY {
            return self.settle(place as usize, node);
        }
        self.file(node);
    }

    fn file(&mut self, node: Node) {
        self.shelve(node);
        self.changes = self.changes.saturating_add(1);
        if self.calendar.is_in_use() || self.heap.len() > BUSY {
            self.tend_calendar();
        }
    }

    #[inline]
    fn shelve(&mut self, node: Node) {
        let place = self.slots[node.body as usize].place;
        match self.calendar.shelf(node.time) {
            Shelf::Heap if place == NONE => {
                self.heap.push(node);
                return self.settle(self.heap.len() - 1, node);
            }
            Shelf::Heap => return self.settle(place as usize, node),
            Shelf::Bucket(bucket) => self.calendar.file(bucket, node.body),
            Shelf::Beyond => {}
        }
        if place != NONE {
            self.slots[node.body as usize].place = NONE;
            if let Some(last) = self.heap.pop().filter(|last| last.body != node.body) {
                self.settle(place as usize, last);
            }
        }
    }

    /// Keeps the heap small, and not empty while any event is left.
    #[inline]
    fn tend_calendar(&mut self) {
        let slots = self.slots.len();
        if self.changes > 8 * slots
            || (self.changes >= slots && self.heap.len() > BUSY.max(slots / 16))
        {
            self.lay_out();
        }
        while self.heap.is_empty() && self.calendar.is_in_use() {
            self.turn_page();
        }
    }

    fn turn_page(&mut self) {
        let mut bodies = core::mem::take(&mut self.arrivals);
        bodies.clear();
        if !self.calendar.turn_page(&mut bodies) {
            return self.lay_out();
        }
        // Read in a loop of its own, so that the cache misses overlap.
        black_box(bodies.iter().fold(0, |all, &body| all ^ self.sample(body)));
        let mut kept = 0;
        for at in 0..bodies.len() {
            bodies[kept] = bodies[at];
            kept += usize::from(self.calendar.is_near(self.agenda(bodies[at]).rounded_time()));
        }
        bodies.truncate(kept);
        for &body in &bodies {
            self.shelve(Node { time: self.agenda(body).rounded_time(), body });
        }
        self.arrivals = bodies;
    }

    #[cold]
    fn lay_out(&mut self) {
        let slots = self.slots.len();
        let mut times: Vec<f64> = self
            .slots
            .iter()
            .map(|slot| slot.agenda.rounded_time())
            .filter(|time| time.is_finite())
            .collect();
        if times.len() > BUSY.max(slots / 16) {
            self.calendar.lay_out(&mut times, slots);
        } else {
            self.calendar = Calendar::default();
        }
        self.changes = 0;
        self.heap.clear();
        for body in 0..slots as u32 {
            self.slots[body as usize].place = NONE;
            self.shelve(Node { time: self.agenda(body).rounded_time(), body });
        }
    }

    #[inline(always)]
    fn precedes(&self, a: Node, b: Node) -> bool {
        if a.time == b.time { self.wins_tie(a.body, b.body) } else { a.time < b.time }
    }

    #[cold]
    fn wins_tie(&self, a: u32, b: u32) -> bool {
        let (first, second) = (self.agenda(a), self.agenda(b));
        let rank = |agenda: &Agenda, body| {
            (!agenda.crosses_first()).then(|| agenda.pending.due.rank(body))
        };
        let (mine, theirs) = (first.time().1, second.time().1);
        if mine == theirs { rank(first, a) < rank(second, b) } else { mine < theirs }
    }

    fn settle(&mut self, from: usize, node: Node) {
        let mut place = from;
        while place > 0 && self.precedes(node, self.heap[(place - 1) / ARITY]) {
            self.put(place, self.heap[(place - 1) / ARITY]);
            place = (place - 1) / ARITY;
        }
        if place == from {
            while let Some(child) = self.soonest_child(place)
                && self.precedes(self.heap[child], node)
            {
                self.put(place, self.heap[child]);
                place = child;
            }
        }
        self.put(place, node);
    }

    #[inline]
    fn soonest_child(&self, place: usize) -> Option<usize> {
        let first = place * ARITY + 1;
        let children = self.heap.get(first..)?;
        if let [a, b, c, d, ..] = children {
            // Without ties this needs no branch, and which child wins is a coin toss.
            let (left, left_time) = (usize::from(b.time < a.time), smaller(a.time, b.time));
            let (right, right_time) = (2 + usize::from(d.time < c.time), smaller(c.time, d.time));
            if (a.time != b.time) & (c.time != d.time) & (left_time != right_time) {
                return Some(
                    first + core::hint::select_unpredictable(right_time < left_time, right, left),
                );
            }
        }
        let sooner =
            |a: usize, b: usize| if self.precedes(self.heap[b], self.heap[a]) { b } else { a };
        (first..first + children.len().min(ARITY)).reduce(sooner)
    }

    #[inline(always)]
    fn put(&mut self, place: usize, node: Node) {
        self.heap[place] = node;
        self.slots[node.body as usize].place = place as u32;
    }
}
