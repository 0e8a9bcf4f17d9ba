//! The unknowns of a solve: impulses between bodies.

use super::member::Member;
use crate::math::larger;
use crate::model::{Split, slowed};
use crate::vec2::Vec2;

/// A body as the solver sees it: a velocity for each impulse.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SolverBody {
    pub free: Split,
    pub inverse_masses: [f64; 2],
    /// The speed that friction takes from each part. It is negative on a steep part of a table,
    /// which draws the speed toward its own.
    pub losses: [f64; 2],
    /// How much of that is static friction, which goes once the part moves.
    pub stiction: [f64; 2],
    /// What the parts are relative to.
    pub belt: Vec2,
    pub impulse: Vec2,
    pub velocity: Vec2,
}

impl SolverBody {
    pub fn new(free: Split, inverse_masses: [f64; 2], losses: [f64; 2]) -> Self {
        Self { free, inverse_masses, losses, ..Self::default() }
    }

    /// The same with a member's belt, pull and drag, and its static friction if it is still for `patience`.
    /// Each part's friction grows with its speed by this `steepness`.
    pub fn on_floor(
        self,
        member: &Member,
        start: &Split,
        steepness: [f64; 2],
        duration: f64,
        patience: f64,
    ) -> Self {
        let (forces, stiction) = (&member.forces, member.stiction(start, patience));
        let mut body = Self { belt: forces.belt, ..self };
        for part in 0..2 {
            // What grows with speed acts on the mean of both ends in a short step, and on the last in a long one.
            let (drag, rise) = (forces.drag * duration, steepness[part] * duration);
            let [early, early_rise] = [drag, rise].map(|it| it / (2.0 + drag + rise));
            let late = 1.0 / (1.0 + drag - early + (rise - early_rise));
            let mut loss = self.losses[part];
            if rise > 0.0 {
                loss += early_rise * start[part].length() - rise * forces.speeds[part];
            }
            body.stiction[part] = stiction[part] * duration * late;
            body.losses[part] = loss * late + body.stiction[part];
            body.inverse_masses[part] *= late;
            body.free[part] =
                (self.free[part] - start[part] * early + member.pull_on(part) * duration) * late;
        }
        body
    }

    /// Takes static friction from each part that moves faster than `noise`, and says whether any did.
    pub fn break_away(&mut self, noise: f64) -> bool {
        let breaks = [0, 1].map(|part| {
            self.stiction[part] > 0.0 && self.part(part, self.impulse).magnitude() > noise
        });
        for part in (0..2).filter(|&part| breaks[part]) {
            self.losses[part] -= core::mem::take(&mut self.stiction[part]);
        }
        breaks.contains(&true)
    }

    /// How much more impulse friction could have held on a part. It is negative if that moves.
    pub fn grip_left(&self, part: usize) -> f64 {
        (self.losses[part] - self.unbraked(part, self.impulse).length()) / self.inverse_masses[part]
    }

    /// The velocity that a small impulse gives. A rolling ball's slip is held by friction; if that
    /// gives way, sweeps overshoot by 7/5, and still converge.
    pub fn mobility(&self) -> f64 {
        let is_held = self.losses[1] > 0.0 && self.free[1] == Vec2::ZERO;
        let of = |part: usize| match self.losses[part] < 0.0 && self.free[part] != Vec2::ZERO {
            true => {
                self.inverse_masses[part] * (1.0 - self.losses[part] / self.free[part].length())
            }
            false => self.inverse_masses[part],
        };
        of(0) + if is_held { 0.0 } else { of(1) }
    }

    #[inline(always)]
    pub fn unbraked(&self, part: usize, impulse: Vec2) -> Vec2 {
        self.free[part] + impulse * self.inverse_masses[part]
    }

    #[inline(always)]
    fn part(&self, part: usize, impulse: Vec2) -> Vec2 {
        slowed(self.unbraked(part, impulse), self.losses[part])
    }

    pub fn parts(&self) -> Split {
        [self.part(0, self.impulse), self.part(1, self.impulse)]
    }

    #[inline(always)]
    pub fn velocity_after(&self, impulse: Vec2) -> Vec2 {
        let first = self.part(0, impulse) + self.belt;
        if self.inverse_masses[1] == 0.0 { first } else { first + self.part(1, impulse) }
    }

    #[inline]
    pub fn push(&mut self, impulse: Vec2) {
        self.impulse += impulse;
        self.velocity = self.velocity_after(self.impulse);
    }
}

/// Two bodies may close along `normal` at no more than `slack`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Constraint {
    pub sides: [u32; 2],
    pub normal: Vec2,
    pub slack: f64,
    pub tolerance: f64,
    /// What the tolerance may grow to, if the answer is hard to reach.
    pub loosest: f64,
    pub impulse: f64,
    /// The most impulse that it can give.
    pub limit: f64,
    /// The pair's reduced mass.
    pub mass: f64,
}

impl Constraint {
    pub fn new(sides: [u32; 2], normal: Vec2, slack: f64, [tolerance, loosest]: [f64; 2]) -> Self {
        Self {
            sides,
            normal,
            slack,
            tolerance,
            loosest: larger(loosest, tolerance),
            impulse: 0.0,
            limit: f64::INFINITY,
            mass: 0.0,
        }
    }

    #[inline(always)]
    pub fn opening(&self, bodies: &[SolverBody]) -> f64 {
        let velocity = |side: usize| bodies[self.sides[side] as usize].velocity;
        (velocity(0) - velocity(1)).dot(self.normal) + self.slack
    }

    /// Its impulse spread over `duration`; zero if it is no more than the solver's error.
    pub fn force(&self, duration: f64) -> f64 {
        if self.pushes() { self.impulse / duration } else { 0.0 }
    }

    pub fn pushes(&self) -> bool {
        self.impulse > self.tolerance * self.mass
    }
}

/// Sets every body from the constraints' impulses.
pub(super) fn apply(constraints: &[Constraint], bodies: &mut [SolverBody]) {
    bodies.iter_mut().for_each(|body| body.impulse = Vec2::ZERO);
    for constraint in constraints.iter().filter(|constraint| constraint.impulse != 0.0) {
        bodies[constraint.sides[0] as usize].impulse += constraint.normal * constraint.impulse;
        bodies[constraint.sides[1] as usize].impulse -= constraint.normal * constraint.impulse;
    }
    bodies.iter_mut().for_each(|body| body.velocity = body.velocity_after(body.impulse));
}
