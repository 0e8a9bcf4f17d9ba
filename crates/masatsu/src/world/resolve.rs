//! What each event does.

use alloc::vec::Vec;

use super::World;
use crate::bodies::{Change, Footing};
use crate::journal::EventKind;
use crate::math::NONE;
use crate::model::{BodyState, Motion, PieceEnd};
use crate::pair::Pair;
use crate::schedule::Due;

impl World {
    #[inline]
    pub(super) fn resolve(&mut self, body: u32, due: Due) {
        if self.scenery.has_moving_walls() && self.crush_before(body, due) {
            return;
        }
        match due {
            Due::TouchBody { other, presses, .. } => {
                self.touch(Pair::of_bodies(body, other), body, presses)
            }
            Due::TouchWall { wall, part, presses } => {
                self.touch(Pair::of_wall(body, wall, part), body, presses)
            }
            Due::PieceEnd if self.bodies.record(body).end == PieceEnd::Replan => {
                self.replan(|detector, round| detector.continue_contact(body, round));
            }
            Due::PieceEnd => self.commit(&[self.bodies.continued(body)]),
            Due::CrossZone { zone } => self.cross_zone(body, zone),
            Due::Sink { hole } => self.sink(body, hole),
            Due::Reversal { wall } => self.follow_reversal(body, wall),
            Due::Clear { wall } => self.end_passing(body, wall),
            Due::LookAgain { work } => {
                self.clock.event_count += u64::from(work);
                self.restart(body);
            }
        }
    }

    #[inline]
    fn touch(&mut self, pair: Pair, holder: u32, presses: bool) {
        if presses {
            self.replan(|detector, round| detector.begin_contact(pair, None, round));
        } else {
            self.impact(pair, holder);
        }
    }

    /// Crosses every edge that lies here at once, leaving before it enters.
    fn cross_zone(&mut self, body: u32, first: u32) {
        let now = self.clock.now;
        let (schedule, forecaster) = self.forecaster();
        let mut crossed = schedule.zones_crossed(body, first, now, forecaster);
        let is_entered = |slot: &_| !self.bodies.zones(body).contains(slot);
        crate::sort::stably(&mut crossed, |a, b| is_entered(a).cmp(&is_entered(b)));
        // Free pieces of no length could leave and enter by turns for ever. An island's step has some.
        let is_stalled = self.bodies.piece(body).is_free()
            && self.bodies.age(body, now) == 0.0
            && crossed.iter().any(is_entered);
        for slot in crossed {
            let (zone, enters) =
                (self.scenery.zone_id(slot), !self.bodies.zones(body).contains(&slot));
            self.bodies.set_in_zone(body, slot, enters);
            self.report(
                body,
                if enters { EventKind::Enter { zone } } else { EventKind::Leave { zone } },
            );
        }
        let truth = self.truth(body);
        let pull = self.detector().pull_in_pile(body);
        self.feel_surface(body);
        if pull.is_some() && pull == self.detector().pull_in_pile(body) {
            // A pile does not stop for each body that feels another friction. Its next step will do.
            return self.commit(&[self.bodies.resumed(body, now)]);
        }
        let state = if self.is_on_curve(body) {
            let normal = self.scenery.region(first).normal(truth.state.position);
            truth.crossed(normal, &self.scenery.law(&self.bodies, body))
        } else {
            pull.and_then(|_| self.detector().caught(body, first)).unwrap_or(truth.state)
        };
        self.start_from(body, &state);
        if let Some(state) = self.detector().in_crease(body, !is_stalled) {
            self.start_from(body, &state);
            if self.bodies.piece(body).is_free() {
                self.replan(|detector, round| detector.begin_crease(body, round));
            }
        }
    }

    fn sink(&mut self, body: u32, slot: u32) {
        let hole = self.scenery.hole_id(slot);
        let left = self.leave_contacts(body);
        self.report(body, EventKind::Sink { hole });
        self.bodies.set_hole(body, Some(hole));
        self.stop_for_good(body, left);
    }

    /// Ends all of a body's contacts. Returns one that is left in its island, if any.
    pub(super) fn leave_contacts(&mut self, body: u32) -> Option<u32> {
        let island = Some(self.bodies.piece(body).island).filter(|&island| island != NONE)?;
        let (ended, left) = self.islands.remove_member(island, body);
        self.report_ended(&ended);
        left
    }

    /// Stops a body that goes out of play, and has the island that it `left` planned again.
    pub(super) fn stop_for_good(&mut self, body: u32, left: Option<u32>) {
        let place = BodyState::resting(self.bodies.piece(body).position(self.clock.now));
        self.bodies.leave_zones(body);
        self.bodies.passings_mut().remove(&|passing| passing.body == body);
        self.bodies.set_footing(body, Footing::NONE);
        self.commit(&[Change { body, motion: Motion::steady(&place), island: NONE }]);
        self.bodies.entries_mut().set(body, Vec::new());
        left.into_iter().for_each(|member| self.restart(member));
    }
}
