//! The impulses that keep a set of contacts from closing, with floor friction.
//!
//! They minimise a convex function of the impulses, whose gradient is each contact's opening
//! speed. Gauss-Seidel sweeps find which contacts push. Newton steps then settle what sweeps are
//! slow at: long chains, wedges, and a heavy body against a light one.

use alloc::vec::Vec;

use super::constraint::{Constraint, SolverBody, apply};
use super::newton::Newton;
use super::relax::Relaxation;
use crate::math::{larger, smaller};

pub(super) const SWEEPS: usize = 4;
/// With this few constraints, twice the sweeps usually finish, and cost less than a Newton step.
const FEW_CONSTRAINTS: usize = 4;
/// A packing that is jammed but for rounding has no sharp answer, so later rounds ask for less.
const STRICT_ROUNDS: usize = 8;
/// If this many rounds do not converge, the caller sees a contact sink and shortens its step.
const ROUNDS: usize = 60;
/// Enough for an island that is not jammed.
const FEW_ROUNDS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct Solver {
    /// The last stands for every wall.
    pub bodies: Vec<SolverBody>,
    pub constraints: Vec<Constraint>,
    newton: Newton,
    relaxation: Relaxation,
}

impl Solver {
    /// Solves `constraints`, starting from the impulses in them, and says whether that converged.
    pub fn solve(&mut self, bodies: impl Iterator<Item = SolverBody>) -> bool {
        self.set_bodies(bodies);
        loop {
            let converges = self.solve_again();
            if !self.break_away() {
                return converges;
            }
        }
    }

    /// Orders the constraints among this many `members` for [`relax`](Self::relax).
    pub fn arrange(&mut self, members: usize) {
        self.relaxation.arrange(&self.constraints, members);
    }

    /// Solves them roughly, for a pile. Static friction may give way once.
    pub fn relax(&mut self, bodies: impl Iterator<Item = SolverBody>) {
        self.set_bodies(bodies);
        self.relaxation.solve(&mut self.constraints, &mut self.bodies);
        if self.break_away() {
            self.relaxation.solve(&mut self.constraints, &mut self.bodies);
        }
    }

    /// Keeps this share of the answer.
    pub fn scale_impulses(&mut self, share: f64) {
        self.constraints.iter_mut().for_each(|constraint| constraint.impulse *= share);
        apply(&self.constraints, &mut self.bodies);
    }

    fn set_bodies(&mut self, bodies: impl Iterator<Item = SolverBody>) {
        self.bodies.clear();
        self.bodies.extend(bodies.chain([SolverBody::default()]));
    }

    /// What static friction cannot hold slides, and its load then falls on the rest. Says whether
    /// any did.
    fn break_away(&mut self) -> bool {
        let (noise, mut any_breaks) = (self.error(), false);
        self.bodies.iter_mut().for_each(|body| any_breaks |= body.break_away(noise));
        any_breaks
    }

    /// The same in a few rounds, for bodies with no friction whose velocities already have those
    /// impulses in them.
    pub fn adjust(&mut self, bodies: impl Iterator<Item = SolverBody>) -> bool {
        self.set_bodies(bodies);
        apply(&self.constraints, &mut self.bodies);
        for body in &mut self.bodies {
            body.free = [0, 1].map(|part| body.unbraked(part, -body.impulse));
        }
        self.converge(FEW_ROUNDS)
    }

    /// How far a body's velocity may be off. It answers to several contacts, each a little off.
    pub fn error(&self) -> f64 {
        16.0 * self.constraints.iter().fold(0.0, |most, it| larger(most, it.tolerance))
    }

    /// The same, after a change to the bodies.
    pub fn solve_again(&mut self) -> bool {
        self.converge(ROUNDS)
    }

    fn converge(&mut self, rounds: usize) -> bool {
        for constraint in &mut self.constraints {
            let [first, second] =
                constraint.sides.map(|side| self.bodies[side as usize].mobility());
            constraint.mass = 1.0 / (first + second);
        }
        apply(&self.constraints, &mut self.bodies);
        let sweeps = if self.constraints.len() <= FEW_CONSTRAINTS { 2 * SWEEPS } else { SWEEPS };
        for round in 0..rounds {
            if round >= STRICT_ROUNDS {
                self.constraints.iter_mut().for_each(|constraint| {
                    constraint.tolerance = smaller(30.0 * constraint.tolerance, constraint.loosest)
                });
            }
            for _ in 0..sweeps {
                if self.sweep() {
                    return true;
                }
            }
            self.newton.improve(&mut self.constraints, &mut self.bodies);
        }
        false
    }

    /// Corrects each constraint that is out of tolerance, and says whether none was.
    fn sweep(&mut self) -> bool {
        let mut settled = true;
        for constraint in &mut self.constraints {
            let opening = constraint.opening(&self.bodies);
            if (opening < -constraint.tolerance && constraint.impulse < constraint.limit)
                || (opening > constraint.tolerance && constraint.impulse > 0.0)
            {
                settled = false;
                let impulse = larger(constraint.impulse - opening * constraint.mass, 0.0);
                let impulse = smaller(impulse, constraint.limit);
                let change = constraint.normal * (impulse - constraint.impulse);
                constraint.impulse = impulse;
                self.bodies[constraint.sides[0] as usize].push(change);
                self.bodies[constraint.sides[1] as usize].push(-change);
            }
        }
        settled
    }
}
