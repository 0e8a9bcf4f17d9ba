//! The impacts of one instant.

use crate::table::Table;
use crate::{EventKind, GaveUp, Vector};

/// Closing speeds that differ by less than this share are the same.
const TIE: f64 = 1e-7;
const MOST_ROUNDS: usize = 200_000;
const MOST_SWEEPS: usize = 10_000;

/// A pair that touches and closes.
struct Hit {
    pair: usize,
    normal: Vector,
    closing: f64,
    impulse: f64,
}

impl Table<'_> {
    /// Pairs that have just met go first, together. Then the fastest to close goes, with any that
    /// tie with it, until none closes.
    pub fn resolve_impacts(&mut self) -> Result<(), GaveUp> {
        for round in 0..MOST_ROUNDS {
            let mut hits: Vec<Hit> = self.near.iter().filter_map(|&pair| self.hit(pair)).collect();
            if hits.is_empty() {
                return Ok(());
            }
            let has_just_met = |hit: &Hit| self.histories[hit.pair].was_apart;
            if round == 0 && hits.iter().any(has_just_met) {
                hits.retain(has_just_met);
            } else {
                let fastest = hits.iter().map(|hit| hit.closing).fold(0.0, f64::max);
                hits.retain(|hit| hit.closing >= fastest * (1.0 - TIE));
            }
            self.rebound(&mut hits);
            self.apply_grip(&hits);
            for hit in hits {
                let pair = &self.pairs[hit.pair];
                self.record(pair.body, EventKind::Impact(pair.other, hit.impulse));
            }
        }
        Err(GaveUp::EndlessImpacts)
    }

    fn hit(&self, pair: usize) -> Option<Hit> {
        let stance = self.pairs[pair].stance(&self.motions);
        let closing = -stance.opening();
        (closing > 0.0 && self.is_touching(pair, &stance) && closing > self.least_bounce(&stance))
            .then_some(Hit { pair, normal: stance.normal, closing, impulse: 0.0 })
    }

    /// Gives the least impulses after which each pair opens at its restitution's speed or more.
    fn rebound(&mut self, hits: &mut [Hit]) {
        for _ in 0..MOST_SWEEPS {
            let mut is_settled = true;
            for hit in hits.iter_mut() {
                let pair = &self.pairs[hit.pair];
                let lack = pair.restitution * hit.closing - pair.stance(&self.motions).opening();
                let change = (lack / pair.mobility).max(-hit.impulse);
                hit.impulse += change;
                for (body, sign) in pair.sides() {
                    self.motions[body].kick(&self.scene.bodies[body], hit.normal * (sign * change));
                }
                is_settled &= change.abs() * pair.mobility <= 1e-13 * hit.closing;
            }
            if is_settled || hits.len() == 1 {
                return;
            }
        }
    }

    fn apply_grip(&mut self, hits: &[Hit]) {
        // All are worked out before any is applied, so that their order does not matter.
        let gripping = hits.iter().filter(|hit| self.pairs[hit.pair].grip > 0.0);
        let rubs: Vec<(&Hit, Vector)> = gripping.map(|hit| (hit, self.rub(hit))).collect();
        for (hit, Vector { x: sideways, y: upward }) in rubs {
            for (index, sign) in self.pairs[hit.pair].sides() {
                let (body, motion) = (&self.scene.bodies[index], &mut self.motions[index]);
                motion.kick(body, hit.normal.left() * (sign * sideways));
                motion.twist -= 2.5 * sideways / body.mass;
                motion.add_to_underside(hit.normal * (-2.5 * upward / body.mass));
            }
        }
    }

    /// The impulse of grip on the pair's first body: x is sideways, and y upward.
    fn rub(&self, hit: &Hit) -> Vector {
        let pair = &self.pairs[hit.pair];
        let mut slip = Vector::ZERO;
        for (body, sign) in pair.sides() {
            let motion = &self.motions[body];
            slip.x += sign * motion.velocity().dot(hit.normal.left()) - motion.twist;
            slip.y -= motion.underside().dot(hit.normal);
        }
        -slip.unit() * (pair.grip * hit.impulse).min(slip.length() / (3.5 * pair.mobility))
    }
}
