//! Telling a collapse or a jam from a busy but ordinary shot.
//!
//! A body's chatter rises with each impact that follows the last after next to no travel, the
//! faster the deader the impact, and fades as the body gets anywhere. When both sides of an impact
//! have too much, their whole island is solved at once.

use super::detector::Detector;
use super::huddle::Huddle;
use super::replan::Round;
use crate::math::tolerance::SKIN;
use crate::math::{NONE, larger, smaller};
use crate::pair::Pair;

/// The chatter at which impacts give way to an island: 400 elastic impacts or 13 dead ones, where a
/// break gives a body a few dozen.
pub(super) const RATTLING: f64 = 400.0;

/// Impacts further apart than this, in radii, are real progress however many there are.
const PROGRESS: f64 = 1e-3;

/// The impacts between looks for a packed gas: a fifth of the default budget.
pub(crate) const GAS_PATIENCE: u64 = 1 << 22;
/// The gaps in a packed gas, in radii.
const GAS_PLAY: f64 = 1e-2;

/// What is left of `chatter` after `travel` radii. A wave along a long touching row is tiny
/// travel, and must not clear it.
#[inline]
fn faded(chatter: f64, travel: f64) -> f64 {
    if travel < PROGRESS { chatter } else { chatter / (1.0 + travel * (0.2 + 400.0 * travel)) }
}

/// The more room an elastic rattle has, the longer it is followed: from 400 impacts to 400,000.
#[inline]
fn weight(travel: f64, restitution: f64) -> f64 {
    if travel >= PROGRESS {
        return 0.0;
    }
    let (loss, tightness) = (1.0 - restitution, smaller(4.0 * SKIN / travel, 1.0));
    32.0 * (loss * loss) * (loss * loss) + larger(tightness * tightness, 1e-3)
}

impl Detector<'_> {
    /// Counts an impact that is about to happen, and says whether it is one too many.
    #[inline]
    pub(crate) fn rattles(&mut self, pair: Pair, closing: f64, restitution: f64) -> bool {
        let bodies = [pair.body, pair.other_body().unwrap_or(pair.body)];
        let pace = closing.abs()
            / smaller(self.bodies.piece(bodies[0]).radius, self.bodies.piece(bodies[1]).radius);
        let travels = [
            pace * self.bodies.age(bodies[0], self.now),
            pace * self.bodies.age(bodies[1], self.now),
        ];
        let weight = weight(smaller(travels[0], travels[1]), restitution);
        let raised = |k: usize| {
            smaller(
                faded(self.bodies.record(bodies[k]).chatter, travels[k]) + weight,
                2.0 * RATTLING,
            )
        };
        let chatter = [raised(0), raised(1)];
        for (body, chatter) in bodies.into_iter().zip(chatter) {
            // Cut off, so that it never dwindles into slow denormal numbers.
            self.bodies.set_chatter(body, if chatter < 1e-4 { 0.0 } else { chatter });
        }
        smaller(chatter[0], chatter[1]) >= RATTLING
    }

    /// Says whether a rattle is lively and will end by itself, and if so lets it start afresh. A
    /// heavy elastic disc that pins a light one makes thousands of impacts, and all are real.
    #[cold]
    pub(crate) fn reprieves(&mut self, pair: Pair, closing: f64, restitution: f64) -> bool {
        let (mut speeds, mut push, mut unit) = (0.0, 0.0, f64::INFINITY);
        for member in pair.bodies().map(|body| self.member(body)) {
            speeds += member.state.velocity.length();
            push += member.strongest_deceleration();
            unit = smaller(unit, member.radius);
        }
        let lively = closing > 0.01 * speeds && closing * closing > 1e4 * SKIN * unit * push;
        // A row of n collapses once n times the loss at each impact nears π.
        let reprieved = lively && restitution >= 0.99 && {
            let Huddle { bodies, is_open } = self.huddle(pair.body, PROGRESS);
            is_open && bodies.len() as f64 * (1.0 - restitution) < 1.0
        };
        if reprieved {
            pair.bodies().for_each(|body| self.bodies.set_chatter(body, 0.0));
        }
        reprieved
    }

    /// Once in millions of impacts, turns a packed elastic gas into a pile. Such a gas has too much
    /// play to chatter, and too little to get anywhere, so it is known by its share of all impacts.
    pub(crate) fn settle_gas(&mut self, body: u32, round: &mut Round) {
        let Huddle { bodies, is_open } = self.huddle(body, GAS_PLAY);
        if !is_open {
            bodies.iter().for_each(|&member| self.bodies.set_chatter(member, 2.0 * RATTLING));
            self.condense_gas(body, round);
        }
    }

    /// Whether a body that moves at `speed` relative to another is still rattling.
    pub(super) fn is_rattling(&self, body: u32, speed: f64) -> bool {
        let travel = if self.bodies.piece(body).island == NONE {
            speed * self.bodies.age(body, self.now) / self.bodies.piece(body).radius
        } else {
            0.0
        };
        faded(self.bodies.record(body).chatter, travel) >= RATTLING
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::World;
    use crate::{Body, Limit, Surface, Vec2, Wall};

    /// A square of elastic discs in a box with no friction, about to be looked at for a gas.
    fn lattice(rows: u32, pitch: f64) -> World {
        let mut world = World::new(Surface::new(0.0)).unwrap();
        let side = f64::from(rows) * pitch;
        world
            .add_wall(Wall::polygon([[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]]))
            .unwrap();
        for k in 0..rows * rows {
            let at = Vec2::new(f64::from(k % rows) + 0.5, f64::from(k / rows) + 0.5) * pitch;
            let velocity = Vec2::from_angle(f64::from(k * k + 1));
            world.add_body(Body::disc(1.0).at(at).velocity(velocity).restitution(1.0)).unwrap();
        }
        world.clock.impacts = GAS_PATIENCE - 1000;
        world
    }

    fn energy_kept(world: &World) -> f64 {
        2.0 * world.kinetic_energy() / world.body_count() as f64
    }

    #[test]
    fn a_packed_gas_is_exact_until_it_is_seen_and_then_settles() {
        for rows in [1, 2, 3, 6] {
            let mut world = lattice(rows, 2.003);
            world.run_until(Limit::REST.impacts(999)).unwrap();
            assert!((energy_kept(&world) - 1.0).abs() < 1e-12);
            world.step(1.0).unwrap();
            assert!(energy_kept(&world) < 1e-2, "{rows}: {}", energy_kept(&world));
        }
    }

    #[test]
    fn a_dense_gas_with_room_keeps_its_energy() {
        let mut world = lattice(6, 2.1);
        world.run_until(Limit::REST.impacts(3000)).unwrap();
        assert!((energy_kept(&world) - 1.0).abs() < 1e-12);
    }
}
