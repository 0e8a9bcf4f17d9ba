//! How long a trial shot may go on.

use super::problem::Problem;
use crate::math::tolerance::LATEST;
use crate::{Ending, Error, Limit, Recording, World};

/// Besides `EVENTS_A_BODY`: the most events in a shot, and the most in one that is overdue.
const EVENTS: u64 = 50_000;
const OVERDUE_EVENTS: u64 = 2_000;
const EVENTS_A_BODY: u64 = 200;
/// A shot is overdue after the time to cross the scene this often, at about the speed it needs.
const CROSSINGS: f64 = 30.0;

/// With a slope or a belt many shots never end, and must be given up early. Events alone do not tell
/// those from a push through a heap, nor time alone from a ride on a slow belt.
#[derive(Clone, Copy)]
pub(super) struct Leash {
    /// The world's counts of events, and its time.
    last_event: u64,
    last_overdue_event: u64,
    due: f64,
}

impl Leash {
    pub fn new(problem: &Problem<'_>) -> Self {
        let world = problem.world;
        let shared = world.event_count() + EVENTS_A_BODY * world.body_count() as u64;
        let crossing = problem.size / problem.direct_speed.min(problem.crossing_speed);
        Self {
            last_event: shared + EVENTS,
            last_overdue_event: shared + if problem.is_plain { EVENTS } else { OVERDUE_EVENTS },
            due: (world.time() + CROSSINGS * crossing).min(0.5 * LATEST),
        }
    }

    /// Runs on to rest, or for so many `impacts`, or until the shot is given up.
    pub fn record(
        self,
        world: &mut World,
        impacts: u64,
        recording: &mut Recording,
    ) -> Result<Ending, Error> {
        let before = world.impacts();
        let up_to = |last_event: u64, world: &World| {
            let impacts = impacts.saturating_sub(world.impacts() - before);
            Limit::REST.impacts(impacts).events(last_event.saturating_sub(world.event_count()))
        };
        match world.record(up_to(self.last_overdue_event, world), recording)? {
            Ending::Events if world.time() < self.due => {
                world.record(up_to(self.last_event, world).time(self.due), recording)
            }
            ending => Ok(ending),
        }
    }
}
