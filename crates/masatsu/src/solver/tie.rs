//! Impacts that share an instant, solved together.

use alloc::vec::Vec;

use super::constraint::{Constraint, SolverBody};
use super::impulses::Solver;
use crate::math::tolerance::SMOOTH_SOLVE;
use crate::math::{larger, smaller};
use crate::model::{Hit, ImpactBody, round_energy_down};
use crate::vec2::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TiedHit {
    pub hit: Hit,
    /// Places in the list of bodies. A wall's is one past the end.
    pub sides: [usize; 2],
    /// The second side, if that is a wall.
    pub wall: ImpactBody,
    /// Along the normal, once it is solved.
    pub impulse: f64,
}

impl TiedHit {
    fn wall_closing(&self) -> f64 {
        self.wall.state.velocity.dot(self.hit.normal)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tie {
    pub bodies: Vec<ImpactBody>,
    pub hits: Vec<TiedHit>,
    solver: Solver,
}

impl Tie {
    /// Gives the bodies the least impulses after which each pair parts at no less than its
    /// restitution times its closing speed, and any kick.
    pub fn solve(&mut self) {
        if let [TiedHit { hit, sides, wall, impulse }] = &mut self.hits[..] {
            *impulse = match self.bodies.get_disjoint_mut(*sides) {
                Ok([first, second]) => hit.collide(first, second),
                Err(_) => hit.collide(&mut self.bodies[sides[0]], wall),
            };
        } else {
            self.solve_together();
        }
    }

    fn solve_together(&mut self) {
        self.hits.iter_mut().for_each(|tied| tied.hit = tied.hit.in_plan());
        let speed =
            self.hits.iter().fold(0.0, |top, tied| larger(top, tied.hit.closing + tied.hit.kick));
        self.solver.constraints.clear();
        self.solver.constraints.extend(self.hits.iter().map(
            |tied @ &TiedHit { hit, sides, .. }| {
                let slack = -hit.restitution * hit.closing - hit.kick - tied.wall_closing();
                let tolerance = SMOOTH_SOLVE.map(|it| it * (speed + tied.wall_closing().abs()));
                Constraint::new(sides.map(|side| side as u32), hit.normal, slack, tolerance)
            },
        ));
        self.solver.solve(self.bodies.iter().map(|body| {
            SolverBody::new([body.state.velocity, Vec2::ZERO], [body.inverse_mass, 0.0], [0.0; 2])
        }));

        let share = self.share_without_gain();
        let before: Vec<_> = self.bodies.iter().map(|body| body.state.velocity).collect();
        for (body, solved) in self.bodies.iter_mut().zip(&self.solver.bodies) {
            body.kick(solved.impulse * (share * body.inverse_mass));
        }
        if self.hits.iter().all(|tied| tied.hit.kick == 0.0 && tied.wall_closing() == 0.0) {
            round_energy_down(&mut self.bodies.iter_mut().collect::<Vec<_>>(), &before);
        }
        for (tied, constraint) in self.hits.iter_mut().zip(&self.solver.constraints) {
            tied.impulse = if constraint.pushes() { share * constraint.impulse } else { 0.0 };
        }
        self.rub();
    }

    /// The most of the solver's impulses that adds no energy but the work of bumpers and moving walls.
    /// Where restitutions differ, a lively pair could otherwise be paid for speed that a dead one
    /// has taken.
    fn share_without_gain(&self) -> f64 {
        let (mut taken, mut given) = (0.0, 0.0);
        for (body, solved) in self.bodies.iter().zip(&self.solver.bodies) {
            taken -= body.state.velocity.dot(solved.impulse);
            given += 0.5 * body.inverse_mass * solved.impulse.length_squared();
        }
        for (tied, constraint) in self.hits.iter().zip(&self.solver.constraints) {
            taken += (0.5 * tied.hit.kick + tied.wall_closing()) * constraint.impulse;
        }
        larger(smaller(1.0, taken / given), 0.0)
    }

    /// Grip, all worked out before any is applied, so that the order does not matter.
    fn rub(&mut self) {
        let grips = |tied: &&TiedHit| tied.hit.grip * tied.impulse > 0.0;
        let mut sharing = alloc::vec![0; self.bodies.len()];
        for place in self.hits.iter().filter(grips).flat_map(|tied| tied.sides) {
            sharing.get_mut(place).into_iter().for_each(|count| *count += 1);
        }
        let friction = |tied: &TiedHit| {
            // More than two at once, each ending a slip, could overshoot and add energy.
            let counts = tied.sides.iter().filter_map(|&place| sharing.get(place).copied());
            let share = 2.0 / f64::from(counts.fold(2, u32::max));
            let [first, second] = tied.sides.map(|it| self.bodies.get(it).unwrap_or(&tied.wall));
            tied.hit.friction(first, second, tied.impulse) * share
        };
        let rubs: Vec<_> = self.hits.iter().filter(grips).map(|it| (it, friction(it))).collect();
        self.bodies.push(ImpactBody::default());
        for (tied, friction) in rubs {
            if let Ok([first, second]) = self.bodies.get_disjoint_mut(tied.sides) {
                tied.hit.rub(first, second, friction);
            }
        }
        self.bodies.pop();
    }
}
