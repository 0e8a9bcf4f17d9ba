//! Like discs that lean on each other hop within the skin.
//!
//! Discs that slow alike press only because their directions differ, as the slowest of a break
//! often do. They need no island: hops a few millionths of a radius high keep them apart, and every
//! piece of an ordinary shot still obeys the friction law exactly.

use alloc::vec::Vec;

use super::detector::Detector;
use super::replan::Round;
use crate::math::roots::distance_at;
use crate::math::tolerance::SKIN;
use crate::math::{NONE, Parabola, Quadratic, larger, smaller};
use crate::pair::Pair;
use crate::schedule::Approach;
use crate::solver::CLOSED;
use crate::vec2::Vec2;

/// The height of a hop, in the smaller radius.
const HOP: f64 = 4.0 * SKIN;

impl Detector<'_> {
    fn relative_path(&self, first: u32, second: u32) -> Parabola {
        let now = |body| self.bodies.piece(body).path.advanced(self.bodies.age(body, self.now));
        now(first).relative_to(&now(second))
    }

    fn unit(&self, first: u32, second: u32) -> f64 {
        smaller(self.bodies.piece(first).radius, self.bodies.piece(second).radius)
    }

    /// Sends a touching pair on a hop, if that is how it should be kept apart.
    pub(crate) fn hop(&mut self, pair: Pair, round: &mut Round) -> bool {
        let (first, second) = (pair.body, pair.other);
        let alike = |body| {
            let record = self.bodies.record(body);
            !record.properties.is_ball()
                && self.bodies.piece(body).island == NONE
                && record.decelerations.sliding == self.bodies.record(first).decelerations.sliding
        };
        if !alike(first) || !alike(second) {
            return false;
        }
        let path = self.relative_path(first, second);
        let Quadratic { slope: opening, bend, .. } = distance_at(&path, 0.0);
        let least_squared = -2.0 * bend * HOP * self.unit(first, second);
        if least_squared <= 0.0 || opening * opening > 4.0 * least_squared {
            return false;
        }
        let leaving = larger(opening.abs(), libm::sqrt(least_squared));
        if self.rattles(pair, leaving, 1.0) {
            self.begin_contact(pair, true, round);
            return true;
        }
        if self.islands.add_leaning(pair) {
            round.reports.push((pair, true));
        }
        let mut states = [first, second].map(|body| self.bodies.state(body, self.now));
        let masses = [first, second].map(|body| self.bodies.record(body).properties.mass);
        let normal = path.position.normalize_or_zero();
        let velocities = parted(states.map(|state| state.velocity), masses, normal, leaving);
        for (k, body) in [first, second].into_iter().enumerate() {
            states[k].velocity = velocities[k];
            round.changes.push(self.bodies.freed(body, &states[k]));
        }
        true
    }

    /// Ends the body's leaning contacts that will not go on, or `all` of them, and returns those.
    pub(crate) fn end_leaning(&mut self, body: u32, all: bool) -> Vec<Pair> {
        let mine =
            self.islands.leaning.iter().rev().filter(|pair| pair.bodies().any(|it| it == body));
        let ended: Vec<_> = mine.copied().filter(|&pair| all || !self.still_leans(pair)).collect();
        self.islands.leaning.retain(|pair| !ended.contains(pair));
        ended
    }

    fn still_leans(&self, pair: Pair) -> bool {
        let (mine, theirs) = (self.bodies.piece(pair.body), self.bodies.piece(pair.other));
        let path = self.relative_path(pair.body, pair.other);
        let closed = mine.radius + theirs.radius + CLOSED * self.unit(pair.body, pair.other);
        let left = smaller(mine.end().since(self.now), theirs.end().since(self.now));
        let lands =
            || Approach::new(mine, theirs).and_then(|near| near.touch(f64::INFINITY)).is_some();
        left < f64::INFINITY
            && path.position.length() <= closed
            && (path.position_at(left).length() <= closed || lands())
    }
}

/// Velocities that open along `normal` at `leaving`, with the same energy as before.
///
/// What the hop needs is taken from the rest of the pair's motion. A pair with less than that has
/// only a few skins of travel left, and stops.
fn parted(
    [first, second]: [Vec2; 2],
    [mine, theirs]: [f64; 2],
    normal: Vec2,
    leaving: f64,
) -> [Vec2; 2] {
    let opening = (first - second).dot(normal);
    let shares = [normal * (theirs / (mine + theirs)), normal * (-mine / (mine + theirs))];
    let rest = [first - shares[0] * opening, second - shares[1] * opening];
    let spare = mine * rest[0].length_squared() + theirs * rest[1].length_squared();
    let cost = mine * theirs / (mine + theirs) * (leaving * leaving - opening * opening);
    if spare <= cost {
        return [Vec2::ZERO; 2];
    }
    let kept = libm::sqrt(1.0 - cost / spare);
    [0, 1].map(|k| rest[k] * kept + shares[k] * leaving)
}
