//! What each event does.

use super::World;
use crate::bodies::Change;
use crate::contact::GAS_PATIENCE;
use crate::journal::EventKind;
use crate::math::{NONE, smaller};
use crate::model::{BodyState, ImpactBody, Motion, PieceEnd, collide, unless_head_on};
use crate::pair::Pair;
use crate::schedule::Due;

impl World {
    #[inline]
    pub(super) fn resolve(&mut self, body: u32, due: Due) {
        match due {
            Due::TouchBody { other, presses, .. } => {
                let pair = Pair::of_bodies(body, other);
                let may_hop = presses || self.islands.is_leaning(pair);
                if !(may_hop && self.replan(|detector, round| detector.hop(pair, round))) {
                    self.touch(pair, presses);
                }
            }
            Due::TouchWall { wall, part, presses } => {
                self.touch(Pair::of_wall(body, wall, part), presses);
            }
            Due::PieceEnd if self.bodies.record(body).end == PieceEnd::Replan => {
                self.replan(|detector, round| detector.continue_contact(body, round));
            }
            Due::PieceEnd => self.set_state(body, &self.bodies.motion(body).finished()),
            Due::CrossZone { zone } => self.cross_zone(body, zone),
            Due::Sink { hole } => self.sink(body, hole),
        }
    }

    #[inline]
    fn touch(&mut self, pair: Pair, presses: bool) {
        if presses {
            self.replan(|detector, round| detector.begin_contact(pair, false, round));
        } else {
            self.impact(pair);
        }
    }

    fn impact(&mut self, pair: Pair) {
        let (bodies, now) = (&self.bodies, self.clock.now);
        let mut first = bodies.impact_body(pair.body, now);
        let (mine, radius) = (&bodies.record(pair.body).properties, bodies.piece(pair.body).radius);
        let (mut second, normal, grip) = match pair.other_body() {
            Some(other) => {
                let (second, theirs) = (bodies.impact_body(other, now), bodies.record(other));
                let normal = (first.state.position - second.state.position).normalize_or_zero();
                let grip = smaller(mine.grip, theirs.properties.grip);
                (second, normal, if second.is_ball { grip } else { 0.0 })
            }
            None => {
                let element = self.scenery.element(pair.other, pair.part);
                let normal = element.nearest(first.state.position).normal;
                (ImpactBody::default(), normal, self.scenery.wall(pair.other).grip)
            }
        };
        let normal = unless_head_on(normal, [first.state.velocity, second.state.velocity]);
        let restitution = pair.restitution(bodies, &self.scenery);
        let closing = (second.state.velocity - first.state.velocity).dot(normal);
        let mut detector = self.detector();
        if detector.rattles(pair, closing, restitution)
            && !detector.reprieves(pair, closing, restitution)
        {
            return self.replan(|detector, round| detector.begin_contact(pair, true, round));
        }
        if closing > 0.0 {
            let grip = if first.is_ball { grip } else { 0.0 };
            let impulse = collide(&mut first, &mut second, normal, closing, restitution, grip);
            let point = first.state.position - normal * radius;
            let other = pair.obstacle(&self.bodies, &self.scenery);
            self.clock.impacts += 1;
            self.report(pair.body, EventKind::Impact { other, impulse, point, normal });
        }
        let change = self.bodies.restarted(pair.body, &first.state);
        match pair.other_body() {
            Some(other) => self.commit(&[change, self.bodies.restarted(other, &second.state)]),
            None => self.commit(&[change]),
        }
        if closing > 0.0 && self.clock.impacts.is_multiple_of(GAS_PATIENCE) {
            self.replan(|detector, round| detector.settle_gas(pair.body, round));
        }
    }

    fn cross_zone(&mut self, body: u32, slot: u32) {
        let zone = self.scenery.zone_id(slot);
        let enters = !self.bodies.zones(body).contains(&slot);
        self.bodies.set_in_zone(body, slot, enters);
        self.report(
            body,
            if enters { EventKind::Enter { zone } } else { EventKind::Leave { zone } },
        );
        self.restart(body);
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
        self.end_leaning(body, true);
        let island = Some(self.bodies.piece(body).island).filter(|&island| island != NONE)?;
        let (ended, left) = self.islands.remove_member(island, body);
        self.report_ended(&ended);
        left
    }

    /// Stops a body that goes out of play, and has the island that it `left` planned again.
    pub(super) fn stop_for_good(&mut self, body: u32, left: Option<u32>) {
        let place = BodyState::resting(self.bodies.piece(body).position(self.clock.now));
        self.bodies.leave_zones(body);
        self.commit(&[Change { body, motion: Motion::steady(&place), island: NONE }]);
        left.into_iter().for_each(|member| self.restart(member));
    }
}
