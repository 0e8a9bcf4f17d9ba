//! What happens next: each body's forecast, and the queue that orders them. It only reads bodies
//! and scenery.

mod approach;
mod calendar;
mod encounter;
mod fetch;
mod forecast;
mod moving_wall;
mod pending;
mod queue;
mod ties;

use alloc::vec::Vec;
use core::mem::take;

pub(crate) use forecast::Forecaster;
pub(crate) use moving_wall::awaits_wall;
pub(crate) use pending::{Agenda, Due, Pending};

use crate::bodies::Bodies;
use crate::broad_phase::BroadPhase;
use crate::math::Instant;
use crate::pair::Pair;
use crate::reuse::Scratch;
use forecast::Buffers;
use queue::Queue;

/// The deferred forecasts whose data is fetched together.
const BATCH: usize = 24;

#[derive(Debug, Default)]
pub(crate) struct Schedule {
    queue: Queue,
    /// Bodies edited since the clock last moved, unless all are.
    deferred: Vec<u32>,
    defers_all: bool,
    buffers: Scratch<Buffers>,
}

clone_by_field!(Schedule { queue, deferred, defers_all, buffers });

impl Schedule {
    pub fn reserve(&mut self, more: usize) {
        self.queue.reserve(more);
    }

    pub fn add_slot(&mut self) {
        self.queue.add_slot();
    }

    /// The body that is due first, and when, to the nearest `f64`.
    #[inline]
    pub fn first(&self) -> Option<(u32, f64)> {
        self.queue.first()
    }

    #[inline]
    pub fn agenda(&self, body: u32) -> &Agenda {
        self.queue.agenda(body)
    }

    /// Whether `test` holds for any body that may have an event due at once.
    pub fn any_imminent(&self, test: impl Fn(u32) -> bool) -> bool {
        if self.defers_all {
            (0..self.queue.slots() as u32).any(test)
        } else {
            self.deferred.iter().copied().chain(self.queue.waiting()).any(test)
        }
    }

    /// Appends each body that may have an event due at once, and others that have one later.
    pub fn list_imminent(&self, found: &mut Vec<u32>) {
        if self.defers_all {
            found.extend(0..self.queue.slots() as u32);
        } else {
            found.extend(self.deferred.iter().copied().chain(self.queue.waiting()));
        }
    }

    /// False only if no impact ties with that of `pair`, which is first and on `holder`'s agenda.
    ///
    /// Of two bodies that will meet, the one forecast later finds it. So a tie was either found in
    /// the holder's own forecast, or has left some other body with an event at about that time.
    #[inline]
    pub fn may_tie(
        &self,
        holder: u32,
        pair: Pair,
        bodies: &Bodies,
        broad_phase: &BroadPhase,
    ) -> bool {
        let pending = &self.agenda(holder).pending;
        let latest = pending.time.0 * (1.0 + 4.0 * f64::EPSILON)
            + ties::window_of(pair, bodies, pending.time);
        let is_another = |body: u32| {
            let agenda @ Agenda { pending, .. } = self.agenda(body);
            let is_same = pending.due.pair(body) == Some(pair) && !pending.due.is_stale(bodies);
            !is_same || pending.may_tie || agenda.crosses_first()
        };
        pending.may_tie
            || broad_phase.tries_everything()
            || self.queue.any_other_by(latest, &is_another)
    }

    /// Replaces `pairs` with `first`, which hits at `now`, and all that tie with it, in order.
    /// `members` gives the bodies of an island, by its slot.
    pub fn find_tied_impacts<'m>(
        &mut self,
        first: Pair,
        now: Instant,
        forecaster: Forecaster<impl Fn(Pair) -> bool>,
        members: impl Fn(u32) -> &'m [u32],
        pairs: &mut Vec<Pair>,
    ) {
        pairs.clear();
        pairs.push(first);
        forecaster.add_tied_impacts(pairs, now, members, &mut self.buffers);
    }

    /// The zone `first`, whose edge the body crosses at `now`, and all that tie with it, in order.
    pub fn zones_crossed(
        &mut self,
        body: u32,
        first: u32,
        now: Instant,
        forecaster: Forecaster<impl Fn(Pair) -> bool>,
    ) -> Vec<u32> {
        forecaster.zones_crossed(body, first, now, &mut self.buffers.cuts)
    }

    pub fn remove(&mut self, body: u32) {
        self.queue.set(body, Agenda::EMPTY);
    }

    /// Finds the body's first event from `time` until it leaves its cell.
    #[inline]
    pub fn forecast(
        &mut self,
        body: u32,
        time: Instant,
        forecaster: &mut Forecaster<impl Fn(Pair) -> bool>,
    ) {
        let agenda = forecaster.forecast(body, time, true, &mut self.buffers);
        self.queue.set(body, agenda);
    }

    /// Leaves a body's forecast until the clock next moves, since more edits may come first.
    pub fn defer(&mut self, body: u32) {
        if self.deferred.len() + 1 >= self.queue.slots() {
            self.defer_all();
        }
        if !self.defers_all {
            self.deferred.push(body);
        }
    }

    pub fn defer_all(&mut self) {
        self.deferred.clear();
        self.defers_all = true;
    }

    #[inline]
    pub fn has_deferred(&self) -> bool {
        self.defers_all || !self.deferred.is_empty()
    }

    /// Makes the forecasts that were deferred.
    pub fn catch_up(&mut self, time: Instant, forecaster: &mut Forecaster<impl Fn(Pair) -> bool>) {
        let bodies = forecaster.bodies;
        if take(&mut self.defers_all) {
            // Bodies at rest go first, and need not look for others: whatever moves will find them.
            for body in bodies.in_play().rev() {
                let piece = bodies.piece(body);
                if piece.duration == f64::INFINITY && piece.path.is_still() {
                    let agenda = forecaster.forecast(body, time, false, &mut self.buffers);
                    self.queue.set(body, agenda);
                } else {
                    self.deferred.push(body);
                }
            }
        }
        let mut deferred = take(&mut self.deferred);
        for batch in deferred.rchunks(BATCH) {
            if forecaster.broad_phase.outgrows_cache() {
                self.fetch(batch, time.0, bodies, forecaster.broad_phase);
            }
            for &body in batch.iter().rev().filter(|&&body| bodies.is_in_play(body)) {
                self.forecast(body, time, forecaster);
            }
        }
        deferred.clear();
        self.deferred = deferred;
    }
}
