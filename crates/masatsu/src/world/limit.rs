//! Where a run ends.

use super::clock::Clock;

/// Where a run ends: at rest, or at the first of any limits set.
///
/// ```
/// # use masatsu::Limit;
/// let first_two_impacts = Limit::REST.impacts(2).time(10.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Limit {
    pub(super) time: f64,
    pub(super) impacts: u64,
    pub(super) events: u64,
}

impl Limit {
    /// Until everything has stopped.
    pub const REST: Self = Self { time: f64::INFINITY, impacts: u64::MAX, events: u64::MAX };

    /// No later than `time` on the world's clock.
    pub const fn time(self, time: f64) -> Self {
        Self { time, ..self }
    }

    /// No more than this many further impacts, and any that come at the same instant as the last.
    pub const fn impacts(self, impacts: u64) -> Self {
        Self { impacts, ..self }
    }

    /// Pause once [`World::event_count`](crate::World::event_count) has grown by this much, say to show progress. Carrying
    /// on gives the same bits as an unbroken run, under the same budget.
    pub const fn events(self, events: u64) -> Self {
        Self { events, ..self }
    }

    /// What remains of it, for a run that began as `start` and has reached `now`.
    pub(crate) fn left_after(self, start: &Clock, now: &Clock) -> Self {
        let left =
            |most: u64, used| if most == u64::MAX { most } else { most.saturating_sub(used) };
        self.impacts(left(self.impacts, now.impacts - start.impacts))
            .events(left(self.events, now.event_count - start.event_count))
    }

    pub(crate) const fn events_left(self) -> u64 {
        self.events
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Everything has stopped. The clock is at the moment that the last thing did.
    Rest,
    /// It reached [`Limit::time`].
    Time,
    /// It reached [`Limit::impacts`]. The clock is at that impact.
    Impacts,
    /// It reached [`Limit::events`].
    Events,
}
