//! Which bodies an edit to the scenery concerns.
//!
//! A forecast looks along a piece from its start, so a body whose piece has already been near the
//! edit must start another. That rounds differently, so the choice depends only on the piece. A body
//! that has yet to get there is just forecast again, which changes no bit.

use alloc::vec::Vec;

use super::World;
use crate::math::tolerance::{DISTURBING_AT_REST, DISTURBING_IN_MOTION};
use crate::math::{Bounds, RoughBounds};

impl World {
    /// The bodies that need a new piece once something in `area` has changed, in order. They
    /// include all that are in the `zone`, if it is one. Those on their way there are forecast again.
    pub(super) fn disturb(&mut self, area: &Bounds, zone: Option<u32>) -> Vec<u32> {
        let (mut bodies, probe) = (self.near_or_busy(area), RoughBounds::new(area).probe());
        bodies.retain(|&body| {
            if !self.bodies.is_in_play(body) {
                return false;
            }
            let is_disturbed = self.ground_covered(body).meets(area)
                || zone.is_some_and(|zone| self.bodies.zones(body).contains(&zone));
            if !is_disturbed && self.broad_phase.sweep(body).bounds.meets(&probe) {
                self.schedule.defer(body);
            }
            is_disturbed
        });
        bodies
    }

    /// Forecasts again every body that may have an event with a wall that moves within `reach`.
    pub(super) fn look_out(&mut self, reach: &Bounds) {
        for body in self.near_or_busy(reach) {
            self.schedule.defer(body);
        }
    }

    /// A box round all that the body's piece has taken account of.
    fn ground_covered(&self, body: u32) -> Bounds {
        let piece = self.bodies.piece(body);
        // A step along a curve, or of an island, is fitted to the scenery ahead too.
        let is_fitted = self.is_on_curve(body) || !piece.is_free();
        let duration =
            if is_fitted { piece.duration } else { self.bodies.age(body, self.clock.now) };
        let is_busy = self.bodies.record(body).is_busy();
        let reach = if is_busy { DISTURBING_IN_MOTION } else { DISTURBING_AT_REST };
        piece.path.bounds(duration).grown(reach * piece.radius)
    }

    /// In order: the slots of the bodies that are at `area`, or move, or have just been edited,
    /// and perhaps others.
    fn near_or_busy(&self, area: &Bounds) -> Vec<u32> {
        let (mut found, slots) = (Vec::new(), self.bodies.slots());
        if 8 * self.bodies.moving() < slots {
            self.broad_phase.near(area, &mut found);
            self.schedule.list_imminent(&mut found);
            crate::sort::ascending(&mut found);
            found.dedup();
            let records = found.iter().filter_map(|&body| self.bodies.records().get(body));
            // The schedule does not list those whose events are far off.
            if records.filter(|record| record.is_busy()).count() == self.bodies.moving() {
                return found;
            }
        }
        (0..slots as u32).collect()
    }
}
