//! The rule for a step that always works.
//!
//! Friction opposes the velocity at the step's end, and no contact may close at either end. So
//! it adds no energy, a body stops and never reverses, and the step may be long whatever happens
//! inside it. It is exact for a straight push, and first-order otherwise.

use alloc::vec::Vec;

use super::constraint::{Constraint, SolverBody};
use super::impulses::Solver;
use super::problem::{Contact, Problem};
use super::projection::{project, share_to_keep};
use super::step::Step;
use crate::math::tolerance::{CLOSED, FIRM_SAG, FIRM_SINK, FIRM_SOLVE, PILE_SINK, SKIN};
use crate::math::{larger, smaller};
use crate::model::Split;
use crate::vec2::Vec2;

/// How often the contacts are aimed again before stronger measures, and the most tries in all.
const AIMS: u32 = 3;
const TRIES: u32 = 24;

/// Solves `step` from these velocities. While a contact sinks, the step is halved down to
/// `shortest`. After that the contact gains a flat side where it sank, which fences in even a body
/// whose socket fits it so closely that no normal means anything.
pub(super) fn solve(
    solver: &mut Solver,
    problem: &mut Problem,
    step: &mut Step,
    start: &[Split],
    shortest: f64,
) {
    let allowance = if problem.is_pile { PILE_SINK } else { FIRM_SINK };
    let mut fences = Vec::new();
    for attempt in 1..=TRIES {
        aim(solver, problem, step, allowance, attempt == 1);
        solver.constraints.extend_from_slice(&fences);
        step.start.copy_from_slice(start);
        solve_aimed(solver, problem, step);
        let sinks = |contact: &&Contact| {
            step.sinks(problem, contact, 1.0, allowance)
                || step.sinks(problem, contact, 0.5, FIRM_SAG * allowance)
        };
        let mut sinking =
            problem.contacts.iter().zip(&solver.constraints).filter(|it| sinks(&it.0));
        if attempt == TRIES || sinking.clone().next().is_none() {
            break;
        } else if attempt >= AIMS && step.duration > shortest {
            step.duration = larger(0.5 * step.duration, shortest);
        } else if attempt >= AIMS {
            fences.extend(
                sinking.by_ref().map(|(contact, aimed)| fence(problem, step, contact, aimed)),
            );
        }
    }
}

fn fence(problem: &Problem, step: &Step, contact: &Contact, aimed: &Constraint) -> Constraint {
    let shift = step.shift(problem, contact, 1.0);
    let there = problem.shifted(contact, shift);
    let gap = there.distance - there.normal.dot(shift);
    let (normal, advance) = step.over_floor(problem, contact, there.normal);
    Constraint { normal, slack: (larger(gap, 0.0) - advance) / step.duration, ..*aimed }
}

/// The size of the velocities in the step.
pub(super) fn speed(problem: &Problem, step: &Step) -> f64 {
    let gain = if problem.is_driven { problem.strongest() * step.duration } else { 0.0 };
    problem.speed(&step.start) + gain
}

/// Sets each constraint to a straight line that keeps its contact open over the step as last planned.
fn aim(solver: &mut Solver, problem: &Problem, step: &Step, allowance: f64, hopeful: bool) {
    let speed = speed(problem, step);
    let [tightest, loosest] = FIRM_SOLVE.map(|share| share * speed);
    solver.constraints.clear();
    for_each_line(problem, step, allowance, hopeful, |contact, (normal, gap)| {
        let loosest = smaller(error_share(contact, allowance) / step.duration, loosest);
        let (closed, tolerance) = match problem.is_pile {
            true => (SKIN, [larger(loosest, tightest); 2]),
            false => (CLOSED, [tightest, loosest]),
        };
        let (normal, advance) = step.over_floor(problem, contact, normal);
        let slack = (larger(gap - closed * contact.unit, 0.0) - advance) / step.duration;
        solver.constraints.push(problem.constraint(contact, (normal, slack), tolerance, speed));
    });
}

/// Each source of error may have a quarter of the allowance.
fn error_share(contact: &Contact, allowance: f64) -> f64 {
    0.25 * contact.allowed(allowance)
}

/// Calls `found` with each contact, and the normal of its line and the gap to that.
#[inline]
pub(super) fn for_each_line(
    problem: &Problem,
    step: &Step,
    allowance: f64,
    hopeful: bool,
    mut found: impl FnMut(&Contact, (Vec2, f64)),
) {
    let shift = |contact: &Contact| step.shift(problem, contact, 1.0);
    let is_bowl = |contact: &Contact| {
        let fall = || -0.5 * contact.at_start.curvature * shift(contact).length_squared();
        contact.at_start.curvature < 0.0
            && fall() > error_share(contact, allowance) + 0.1 * larger(contact.gap(), 0.0)
    };
    for contacts in problem.contacts.chunk_by(|a, b| a.pair.body == b.pair.body) {
        // In a curved channel both walls must turn together, or they would form a wedge.
        let follows_chords = contacts.iter().any(is_bowl);
        for contact in contacts {
            let line = if follows_chords && contact.wall.is_some() && !contact.at_start.at_end {
                (problem.chord_normal(contact, shift(contact)), contact.gap())
            } else if hopeful && contact.gap() > 0.0 {
                tangent(contact, shift(contact))
            } else {
                (contact.at_start.normal, contact.gap())
            };
            found(contact, line);
        }
    }
}

fn solve_aimed(solver: &mut Solver, problem: &mut Problem, step: &mut Step) {
    project(solver, problem, &mut step.start);
    load(solver, problem, step);
    solver.solve(bodies(problem, step));
    problem.take_forces(solver, step.duration);
    finish(solver, problem, step);
}

/// Starts each constraint from its last push, and adds those of creases.
pub(super) fn load(solver: &mut Solver, problem: &Problem, step: &Step) {
    for (constraint, contact) in solver.constraints.iter_mut().zip(&problem.contacts) {
        constraint.impulse = smaller(contact.force * step.duration, constraint.limit);
    }
    if !problem.creased.is_empty() {
        let error = solver.constraints.iter().map(|it| it.tolerance).fold(0.0, larger);
        let tolerance = FIRM_SOLVE.map(|share| larger(share * speed(problem, step), error));
        solver.constraints.extend(problem.kerbs(&step.start, step.duration, tolerance));
    }
}

pub(super) fn bodies(problem: &Problem, step: &Step) -> impl Iterator<Item = SolverBody> {
    let duration = step.duration;
    problem.members.iter().zip(&step.start).map(move |(member, velocity)| {
        let decelerations = member.forces.frictions(member.rolls(velocity, duration));
        SolverBody::new(*velocity, member.inverse_masses(), decelerations.map(|it| it * duration))
            .on_floor(member, velocity, [0.0; 2], duration, duration)
    })
}

/// Ends the step with the solver's velocities.
pub(super) fn finish(solver: &Solver, problem: &Problem, step: &mut Step) {
    let kept = share_to_keep(problem, &step.start, solver);
    for (end, body) in step.end.iter_mut().zip(&solver.bodies) {
        *end = body.parts().map(|part| part * kept);
    }
}

/// A tangent of a convex contact, and the gap to it: the one where `shift` passes closest, if it
/// passes clear, so that a near miss is not slowed.
fn tangent(contact: &Contact, shift: Vec2) -> (Vec2, f64) {
    let nearest = &contact.at_start;
    let closing = -nearest.normal.dot(shift);
    if nearest.curvature > 0.0 && closing > 0.0 {
        let distance = 1.0 / nearest.curvature;
        let offset = nearest.normal * distance;
        let closest = offset + shift * smaller(closing * distance / shift.length_squared(), 1.0);
        let normal = closest.normalize_or_zero();
        let gap = normal.dot(offset) - (distance - contact.gap());
        if closest.length() - (distance - contact.gap()) >= -2.0 * SKIN * contact.unit {
            return (normal, gap);
        }
    }
    (nearest.normal, contact.gap())
}
