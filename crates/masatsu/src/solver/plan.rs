//! One step of an island: its velocities now, its accelerations, and how long they hold.

use alloc::vec::Vec;

use super::constraint::{Constraint, SolverBody};
use super::impulses::Solver;
use super::problem::{Contact, Problem};
use crate::math::{larger, smaller};
use crate::model::sphere::SLIP_GAIN;
use crate::model::{Motion, Split};
use crate::vec2::Vec2;

#[derive(Debug, Default)]
pub(super) struct Step {
    pub velocities: Vec<Split>,
    pub accelerations: Vec<Split>,
    pub duration: f64,
}

impl Step {
    /// How far a contact's sides move relative to each other by `t`.
    pub fn shift(&self, problem: &Problem, contact: &Contact, t: f64) -> Vec2 {
        let velocity = problem.relative_sum(contact, &self.velocities);
        (velocity + problem.relative_sum(contact, &self.accelerations) * (0.5 * t)) * t
    }

    /// Whether the contact sinks more than allowed, in its smaller radius: by the end, or half way.
    pub fn sinks(&self, problem: &Problem, contact: &Contact, allowed: [f64; 2]) -> bool {
        let (unit, noise) = (contact.unit * contact.room(), problem.noise(contact));
        let holds = |t, allowed: f64| {
            let there = problem.shifted(contact, self.shift(problem, contact, t));
            let on_this_side = there.normal.dot(contact.at_start.normal) > 0.0;
            on_this_side && smaller(contact.gap(), 0.0) - there.distance <= allowed * unit + noise
        };
        !(holds(self.duration, allowed[0]) && holds(0.5 * self.duration, allowed[1]))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Planner {
    pub(super) solver: Solver,
    /// The velocities that a step starts from.
    pub start: Vec<Split>,
    pub(super) step: Step,
    pub(super) trial: Step,
    /// The true velocities at the end of a step that follows chords; otherwise empty.
    pub resume: Vec<Split>,
}

impl Planner {
    /// Plans the next step, and says whether the island needs one: if not, the members go free with
    /// the step's velocities.
    pub fn plan(&mut self, problem: &mut Problem) -> bool {
        self.resume.clear();
        self.start.clear();
        self.start
            .extend(problem.members.iter().map(|member| member.without_creep(member.split())));
        if !problem.is_pile {
            let tolerance = [1e-12, 1e-4].map(|share| share * top_speed(&self.start));
            self.solver.constraints.clear();
            let constraints = problem.contacts.iter().map(|contact| {
                Constraint::new(contact.sides, contact.at_start.normal, 0.0, tolerance)
            });
            self.solver.constraints.extend(constraints);
            project(&mut self.solver, problem, &mut self.start);
        }
        let goes_on = !problem.contacts.is_empty() && top_speed(&self.start) > 0.0;
        if goes_on {
            self.firm_step(problem);
            if !problem.is_pile {
                self.try_smooth_step(problem);
            }
        } else {
            self.step.velocities.clone_from(&self.start);
            self.step.accelerations.clear();
            self.step.accelerations.resize(self.start.len(), Split::default());
        }
        goes_on && top_speed(&self.step.velocities) > 0.0
    }

    pub fn motion(&self, problem: &Problem, place: usize) -> Motion {
        let member = &problem.members[place];
        let [rolling, slipping] = self.step.accelerations[place];
        let state = member.moving_with(self.step.velocities[place]);
        Motion::pushed(
            &state,
            rolling + slipping,
            slipping * SLIP_GAIN,
            member.decelerations.twisting,
            self.step.duration,
        )
    }
}

pub(super) fn top_speed(splits: &[Split]) -> f64 {
    splits.iter().flatten().fold(0.0, |top, part| larger(top, part.magnitude()))
}

/// Replaces `velocities` with the nearest, in energy, that close none of the solver's constraints: a
/// perfectly dead impact of the whole island. It keeps momentum and cannot add energy.
pub(super) fn project(solver: &mut Solver, problem: &mut Problem, velocities: &mut [Split]) {
    solver.constraints.iter_mut().for_each(|constraint| constraint.impulse = 0.0);
    let bodies = problem.members.iter().zip(&*velocities);
    solver.solve(
        bodies.map(|(member, velocity)| {
            SolverBody::new(*velocity, member.inverse_masses(), [0.0; 2])
        }),
    );
    let (noticeable, kept) =
        (1e-3 * top_speed(velocities), share_to_keep(problem, velocities, solver));
    for ((member, velocity), body) in problem.members.iter_mut().zip(velocities).zip(&solver.bodies)
    {
        member.jolted |= (body.velocity - velocity[0] - velocity[1]).magnitude() > noticeable;
        let parts = body.parts().map(|part| {
            if part.magnitude() > 1e-8 * noticeable || body.impulse == Vec2::ZERO {
                part * kept
            } else {
                Vec2::ZERO
            }
        });
        *velocity = member.without_creep(parts);
    }
    for (contact, constraint) in problem.contacts.iter_mut().zip(&solver.constraints) {
        contact.kicked |= constraint.pushes();
    }
}

/// The share of the solver's velocities such that energy only falls on the way there from
/// `before`. It is 1 unless the solve stopped short of its answer.
pub(super) fn share_to_keep(problem: &Problem, before: &[Split], solver: &Solver) -> f64 {
    let (mut overlap, mut energy) = (0.0, 0.0);
    for ((member, before), body) in problem.members.iter().zip(before).zip(&solver.bodies) {
        let after = body.parts();
        overlap += member.inner(before, &after);
        energy += member.inner(&after, &after);
    }
    if overlap < energy { larger(overlap / energy, 0.0) } else { 1.0 }
}
