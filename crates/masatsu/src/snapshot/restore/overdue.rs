//! Events that fall before a snapshot's clock.
//!
//! The release that saved a world had no such event, but another may round differently or judge a
//! graze the other way. Either can move an event by any length of time, so what marks a damaged
//! file is distance: how far out of place a body has been. Whatever is let in is left with no
//! event in its past, as the rest of the engine assumes.

use super::checks::{leeway, sound};
use crate::error::Error;
use crate::math::Instant;
use crate::model::Motion;
use crate::schedule::Pending;
use crate::world::World;

/// When a piece must start so as to be under way at `now`: at `start` if it can. One that has just
/// ended is delayed to end now, so its stop or roll is still reported. `None` if it is long over.
pub(super) fn start_to_last_until(
    now: Instant,
    start: Instant,
    motion: &Motion,
    radius: f64,
) -> Option<Instant> {
    let by_now = |start: Instant| if start < now { start } else { now };
    let end = start.after(motion.duration);
    if end >= now {
        return Some(by_now(start));
    }
    let (late, last) = (now.since(end), motion.at(motion.duration));
    let speeds = last.velocity.length() + last.slip.length();
    let rates =
        motion.path.acceleration.length() + motion.spin.slip_rate.length() + motion.spin.twisting;
    let strayed = late * (speeds + 0.5 * late * rates) / radius;
    // A shade more than the clock's own rounding, or the end could still fall short.
    let delayed = now.after(1e-28 * now.0).after(-motion.duration);
    (strayed <= leeway(last.position, radius)).then(|| by_now(delayed))
}

impl World {
    /// Starts each body that has missed an event on a new piece, as an edit would. What still
    /// applies where it stands then comes at once, and what it has left behind is dropped.
    pub(super) fn bring_overdue_events_forward(&mut self) -> Result<(), Error> {
        // A new piece starts now, so no body comes up twice.
        while let Some((body, time)) = self.schedule.first()
            && time < self.clock.now.0
            && self.bodies.piece(body).start < self.clock.now
        {
            let missed = self.schedule.agenda(body).pending;
            let reason = "it has gone through something before the snapshot's time";
            sound(!self.went_through(body, missed), "body", body, reason)?;
            self.restart(body);
            self.catch_up(self.clock.now);
        }
        Ok(())
    }

    /// Whether a missed touch led to more overlap than a pile's. It tries times that halve toward
    /// the touch, which finds a firm hit however long ago it was.
    fn went_through(&self, body: u32, missed: Pending) -> bool {
        let is_stale = missed.due.is_stale(&self.bodies);
        let Some(pair) = missed.due.pair(body).filter(|_| !is_stale) else { return false };
        let spans =
            core::iter::successors(Some(self.clock.now.since(missed.time)), |t| Some(0.5 * t));
        spans.take(53).any(|span| self.is_too_deep(pair, missed.time.after(span)))
    }
}
