//! The step that always works.
//!
//! Friction opposes the velocity at the step's end, and no contact may close at either end. So
//! energy only falls, a body stops and never reverses, and the step may be long whatever happens
//! inside it. It is exact for straight-line pushes, and first-order otherwise.

use super::constraint::{Constraint, SolverBody};
use super::plan::{Planner, project, share_to_keep, top_speed};
use super::problem::{Against, CLOSED, Contact, Problem};
use crate::math::tolerance::SKIN;
use crate::math::{larger, smaller};
use crate::model::Split;
use crate::vec2::Vec2;

/// How often curved contacts are aimed again before the step is halved, and the most tries in all.
const AIMS: u32 = 3;
const TRIES: u32 = 24;

/// How far one step may sink a contact, in the smaller radius.
fn allowance(problem: &Problem) -> f64 {
    if problem.is_pile { 2e-5 } else { 1e-6 }
}

impl Planner {
    pub(super) fn firm_step(&mut self, problem: &mut Problem) {
        let step = &mut self.step;
        step.duration = duration(problem, &self.start);
        step.velocities.clone_from(&self.start);
        step.accelerations.clear();
        step.accelerations.resize(self.start.len(), Split::default());
        for attempt in 1..=TRIES {
            self.aim_constraints(problem, attempt == 1);
            self.solve_firmly(problem);
            let sinks = |contact| {
                self.step.sinks(
                    problem,
                    contact,
                    [1.0, 20.0].map(|times| times * allowance(problem)),
                )
            };
            if attempt == TRIES || !problem.contacts.iter().any(sinks) {
                break;
            }
            if attempt >= AIMS {
                self.step.duration *= 0.5;
            }
        }
    }

    /// Sets each constraint to a straight line that keeps its contact open over the step as last planned.
    fn aim_constraints(&mut self, problem: &Problem, hopeful: bool) {
        let duration = self.step.duration;
        let speed = top_speed(&self.start);
        self.solver.constraints.clear();
        for contacts in problem.contacts.chunk_by(|a, b| a.pair.body == b.pair.body) {
            let shift = |contact: &Contact| self.step.shift(problem, contact, duration);
            let allowed = |contact: &Contact| allowance(problem) * contact.unit * contact.room();
            let bowl = |contact: &Contact| {
                let fall = -0.5 * contact.at_start.curvature * shift(contact).length_squared();
                fall > 0.25 * allowed(contact) + larger(contact.gap(), 0.0) * 0.1
            };
            // In a curved channel both walls must turn together, or they would form a wedge.
            let follows_chords = contacts.iter().any(bowl);
            for contact in contacts {
                let on_arc =
                    matches!(contact.against, Against::Wall(_)) && !contact.at_start.at_end;
                let (normal, gap) = if follows_chords && on_arc && contact.at_start.curvature != 0.0
                {
                    (problem.chord_normal(contact, shift(contact)), contact.gap())
                } else if hopeful {
                    tangent(contact, shift(contact))
                } else {
                    (contact.at_start.normal, contact.gap())
                };
                let loosest = smaller(0.25 * allowed(contact) / duration, 1e-3 * speed);
                let (gap, tolerance) = if problem.is_pile {
                    (gap - SKIN * contact.unit, [larger(loosest, 1e-12 * speed); 2])
                } else {
                    (gap - CLOSED * contact.unit, [1e-12 * speed, loosest])
                };
                self.solver.constraints.push(Constraint::new(
                    contact.sides,
                    normal,
                    larger(gap, 0.0) / duration,
                    tolerance,
                ));
            }
        }
    }

    fn solve_firmly(&mut self, problem: &mut Problem) {
        let (step, solver) = (&mut self.step, &mut self.solver);
        let duration = step.duration;
        step.velocities.clone_from(&self.start);
        project(solver, problem, &mut step.velocities);

        for (constraint, contact) in solver.constraints.iter_mut().zip(&problem.contacts) {
            constraint.impulse = contact.force * duration;
        }
        solver.solve(problem.members.iter().zip(&step.velocities).map(|(member, velocity)| {
            let rolls = velocity[1].length() <= 0.5 * member.decelerations.sliding * duration;
            let losses = member.decelerations(rolls).map(|deceleration| deceleration * duration);
            SolverBody::new(*velocity, member.inverse_masses(), losses)
        }));
        for (constraint, contact) in solver.constraints.iter().zip(&mut problem.contacts) {
            contact.force = constraint.force(duration);
        }
        let kept = share_to_keep(problem, &step.velocities, solver);
        for ((acceleration, start), body) in
            step.accelerations.iter_mut().zip(&step.velocities).zip(&solver.bodies)
        {
            let end = body.parts();
            *acceleration = [0, 1].map(|part| (end[part] * kept - start[part]) / duration);
        }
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
        if closest.length() - (distance - contact.gap()) >= -2.0 * SKIN * contact.unit
            && contact.gap() > 0.0
        {
            return (normal, gap);
        }
    }
    (nearest.normal, contact.gap())
}

fn duration(problem: &Problem, velocities: &[Split]) -> f64 {
    let stride = problem.stride;
    let mut duration = f64::INFINITY;
    for contact in &problem.contacts {
        let size = larger(0.5 * contact.reach, contact.unit);
        duration =
            smaller(duration, stride * size / problem.relative_sum(contact, velocities).length());
    }
    let (mut power, mut smallest) = (0.0, f64::INFINITY);
    for (member, velocity) in problem.members.iter().zip(velocities) {
        duration = smaller(
            duration,
            0.3 * libm::sqrt(stride * member.radius / member.strongest_deceleration()),
        );
        smallest = smaller(smallest, member.radius);
        let decelerations = member.decelerations(velocity[1] == Vec2::ZERO);
        let braking = [0, 1].map(|part| velocity[part].normalize_or_zero() * decelerations[part]);
        power += member.inner(velocity, &braking);
    }
    // When the island would stop if it moved as one, which makes that case exact.
    let stopping = problem.inner(velocities, velocities) / power;
    // Rounding alone must not set the pace of an island that glides as one.
    duration = smaller(duration, 1e3 * smallest / top_speed(velocities));
    if stopping < duration { larger(stopping, 1e-6 * duration) } else { duration }
}
