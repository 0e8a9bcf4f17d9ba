//! Finding the events that happen at one instant, whatever rounding makes of their times.

use alloc::vec::Vec;

use super::approach::Approach;
use super::encounter::{wall_touch, zone_crossing};
use super::forecast::{Buffers, Forecaster};
use super::moving_wall;
use crate::bodies::{Bodies, BodyPiece};
use crate::collide::Sighting;
use crate::math::tolerance::{FREE_WOBBLE, SKIN, TIE};
use crate::math::{Bounds, Instant, smaller};
use crate::pair::Pair;
use crate::scenery::Feature;

/// How far apart in time a pair's impact at `time` and another may be, and still tie.
#[inline(always)]
pub(super) fn window(mine: &BodyPiece, theirs: Option<&BodyPiece>, time: Instant) -> f64 {
    let speed = |piece: &BodyPiece| piece.path.velocity_at(time.since(piece.start)).magnitude();
    let theirs = theirs.unwrap_or(mine);
    TIE * smaller(mine.radius, theirs.radius) / (speed(mine) + speed(theirs))
}

#[inline]
pub(super) fn window_of(pair: Pair, bodies: &Bodies, time: Instant) -> f64 {
    window(bodies.piece(pair.body), pair.other_body().map(|other| bodies.piece(other)), time)
}

impl<H: Fn(Pair) -> bool> Forecaster<'_, H> {
    /// Adds to `pairs`, which holds one that hits at `now`, all whose impacts tie with it and are
    /// joined to it: by a body, or by an island, which any impact restarts as a whole.
    pub(super) fn add_tied_impacts<'m>(
        &self,
        pairs: &mut Vec<Pair>,
        now: Instant,
        members: impl Fn(u32) -> &'m [u32],
        Buffers { near, joined, is_joined, .. }: &mut Buffers,
    ) {
        let widest = window_of(pairs[0], self.bodies, now);
        is_joined.resize(self.bodies.slots(), false);
        let mut join = |body: u32, joined: &mut Vec<u32>| {
            let island = if is_joined[body as usize] {
                &[]
            } else {
                members(self.bodies.piece(body).island)
            };
            for &body in [body].iter().chain(island) {
                if !core::mem::replace(&mut is_joined[body as usize], true) {
                    joined.push(body);
                }
            }
        };
        pairs[0].bodies().for_each(|body| join(body, joined));
        let mut next = 0;
        while let Some(&body) = joined.get(next) {
            self.visit_impacts(body, now, near, |found, time| {
                let window = smaller(widest, window_of(found, self.bodies, time));
                if time.since(now) <= window && !(self.is_held)(found) {
                    pairs.push(found);
                    found.bodies().for_each(|body| join(body, joined));
                }
            });
            next += 1;
        }
        joined.drain(..).for_each(|body| is_joined[body as usize] = false);
        // The grid proposes them in an order of its own.
        crate::sort::ascending(pairs);
        pairs.dedup();
    }

    /// Calls `found` with the time of the body's impact on each thing that it touches at `now`.
    fn visit_impacts(
        &self,
        body: u32,
        now: Instant,
        near: &mut Vec<u32>,
        mut found: impl FnMut(Pair, Instant),
    ) {
        let mine = self.bodies.piece(body);
        let (center, reach) = (mine.position(now), (1.0 + SKIN) * mine.radius);
        self.broad_phase.neighbours(body, near);
        for &other in near.iter().filter(|&&other| other != body) {
            let theirs = self.bodies.piece(other);
            let sum = reach + theirs.radius;
            if (theirs.position(now) - center).length_squared() <= sum * sum
                && mine.layers.meets(theirs.layers)
                && let Some(approach) = Approach::new(mine, theirs)
                && let Some((time, false)) =
                    approach.touch(now.0, || self.are_bouncing(body, other))
            {
                found(Pair::of_bodies(body, other), time);
            }
        }
        self.scenery.visit_walls_near(center, reach, mine.layers, now, |wall, part, _| {
            let (bodies, scenery, horizon) = (self.bodies, self.scenery, now.since(mine.start));
            let touch = match scenery.travel(wall) {
                None => wall_touch(bodies, scenery, body, wall, part, horizon),
                Some(_) if bodies.passings().passes(body, wall) => None,
                Some(_) => moving_wall::first_touch(
                    bodies,
                    scenery,
                    body,
                    [wall, part],
                    mine.start,
                    horizon,
                )
                .and_then(Sighting::found),
            };
            if let Some(touch) = touch.filter(|touch| !touch.pressed) {
                found(Pair::of_wall(body, wall, part), mine.start.after(touch.time));
            }
        });
    }

    /// The zones whose edges the body crosses where it is at `now`, in order. `first` is one.
    pub(super) fn zones_crossed(
        &self,
        body: u32,
        first: u32,
        now: Instant,
        cuts: &mut Vec<f64>,
    ) -> Vec<u32> {
        let piece = self.bodies.piece(body);
        let (center, reach) = (piece.position(now), 0.5 * FREE_WOBBLE * piece.radius);
        let mut zones = self.bodies.zones(body).to_vec();
        self.scenery.visit(&Bounds::point(center).grown(SKIN * piece.radius), |feature| {
            if let Feature::Zone(zone) = feature {
                zones.push(zone);
            }
        });
        let is_here = |time| piece.path.position_at(time).distance(center) <= reach;
        zones.retain(|&zone| {
            zone != first
                && zone_crossing(self.bodies, self.scenery, body, zone, cuts).is_some_and(is_here)
        });
        zones.push(first);
        crate::sort::ascending(&mut zones);
        zones.dedup();
        zones
    }
}
