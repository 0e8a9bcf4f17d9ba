//! The impacts of one instant.

use crate::table::Table;
use crate::{EventKind, GaveUp, Vector};

/// Closing speeds that differ by less than this share are the same.
const TIE: f64 = 1e-7;
/// A gap too small to see, in radii.
const UNSEEN: f64 = 1e-6;
const MOST_ROUNDS: usize = 200_000;
const MOST_SWEEPS: usize = 10_000;

/// Rigid bodies leave open the order of impacts among things that touch: in a real row it is set by
/// gaps too small to see. A scene whose result depends on it has no one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The pair that closes fastest.
    Fastest,
    /// Any, by lot from this seed. It may be one across a gap too small to see.
    Shuffled(u64),
}

/// A pair that touches and closes.
struct Hit {
    pair: usize,
    normal: Vector,
    closing: f64,
    impulse: f64,
}

/// A number that looks random, and is the same on every run.
fn lot(seed: u64, round: usize, pair: usize) -> u64 {
    let mix =
        |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    [round as u64, pair as u64, seed, 1].into_iter().fold(seed, mix)
}

impl Table<'_> {
    /// Pairs that have just met go first, together. Then the first in `order` goes, with any that
    /// close as fast, until none closes.
    pub fn resolve_impacts(&mut self, order: Order) -> Result<(), GaveUp> {
        let mut last_rounds = Vec::new();
        for round in 0..MOST_ROUNDS {
            let within = |gap| self.near.iter().filter_map(|&pair| self.hit(pair, gap)).collect();
            let mut hits: Vec<Hit> = within(0.0);
            let near_hits: Vec<Hit> =
                if round > 0 { within(UNSEEN * self.radius) } else { Vec::new() };
            self.had_choice |= near_hits.len() > 1;
            if round > 0 && order != Order::Fastest && !hits.is_empty() {
                hits = near_hits;
            }
            if hits.is_empty() {
                return Ok(());
            }
            let has_just_met = |hit: &Hit| self.histories[hit.pair].was_apart;
            if round == 0 && hits.iter().any(has_just_met) {
                hits.retain(has_just_met);
            } else {
                let first = match order {
                    Order::Fastest => hits.iter().max_by(|a, b| a.closing.total_cmp(&b.closing)),
                    Order::Shuffled(seed) => {
                        hits.iter().max_by_key(|hit| lot(seed, round, hit.pair))
                    }
                };
                let Some(&Hit { pair, closing, .. }) = first else { return Ok(()) };
                // Mirror images have always hit together. Other equal speeds are only by chance.
                let is_alike = |hit: &Hit| {
                    order == Order::Fastest || last_rounds.get(hit.pair) == last_rounds.get(pair)
                };
                let count = hits.len();
                hits.retain(|hit| is_alike(hit) && (hit.closing - closing).abs() <= TIE * closing);
                self.had_choice |= hits.len() < count;
            }
            self.rebound(&mut hits);
            self.apply_grip(&hits);
            last_rounds.resize(self.pairs.len(), 0);
            for hit in hits {
                last_rounds[hit.pair] = round + 1;
                let pair = &self.pairs[hit.pair];
                self.record(pair.body, EventKind::Impact(pair.other, hit.impulse));
            }
        }
        Err(GaveUp::EndlessImpacts)
    }

    fn hit(&self, pair: usize, gap: f64) -> Option<Hit> {
        let stance = self.pairs[pair].stance(&self.motions);
        let closing = -stance.opening();
        let is_near = gap > 0.0 && stance.gap <= gap && !stance.is_at_end;
        (closing > 0.0
            && (is_near || self.is_touching(pair, &stance))
            && closing > self.least_bounce(&stance))
        .then_some(Hit { pair, normal: stance.normal, closing, impulse: 0.0 })
    }

    /// Gives the least impulses after which each pair opens at its restitution's speed and its kick,
    /// or more.
    fn rebound(&mut self, hits: &mut [Hit]) {
        for _ in 0..MOST_SWEEPS {
            let mut is_settled = true;
            for hit in hits.iter_mut() {
                let pair = &self.pairs[hit.pair];
                let lack = pair.restitution * hit.closing + pair.kick
                    - pair.stance(&self.motions).opening();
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
        slip.x -= pair.stance(&self.motions).wall_velocity.dot(hit.normal.left());
        for (body, sign) in pair.sides() {
            let motion = &self.motions[body];
            slip.x += sign * motion.velocity().dot(hit.normal.left()) - motion.twist;
            slip.y -= motion.underside().dot(hit.normal);
        }
        -slip.unit() * (pair.grip * hit.impulse).min(slip.length() / (3.5 * pair.mobility))
    }
}
