//! The accurate step, for an island in which nothing sudden happens.
//!
//! Friction opposes the velocity at the step's middle, and each contact pushes along its chord's
//! normal. That is second-order, and a contact force does exactly no work. A straight push takes
//! one step to its end.

use super::constraint::{Constraint, SolverBody};
use super::plan::{Planner, Step, top_speed};
use super::problem::{Against, Problem};
use crate::math::tolerance::SKIN;
use crate::math::{Parabola, Quadratic, larger, smaller};
use crate::model::Split;
use crate::vec2::Vec2;

/// The most that a normal, or a direction of friction, turns in one step, in radians.
pub(crate) const TURN: f64 = 3e-3;
/// How far one step may sink a contact, in the smaller radius: by its end, and on the way.
const ALLOWANCE: [f64; 2] = [1e-8, 2e-7];
const CHORD_ALLOWANCE: [f64; 2] = [1e-7, 2e-4];

impl Planner {
    /// Replaces the firm step, if a smooth one holds. The firm one shows what is coming.
    pub(super) fn try_smooth_step(&mut self, problem: &mut Problem) {
        let shortest = self.step.duration;
        let Some(mut duration) = self.smooth_duration(problem) else { return };
        self.trial.accelerations.clone_from(&self.step.accelerations);
        for attempt in 0..10 {
            self.trial.velocities.clone_from(&self.start);
            self.trial.duration = duration;
            if !self.solve_smoothly(problem) {
                return;
            }
            let stop = first_stop(problem, &self.trial);
            let sinks = |trial: &Step, allowance| {
                problem.contacts.iter().any(|contact| trial.sinks(problem, contact, allowance))
            };
            if stop < 0.99 * duration {
                duration = stop;
                if stop < shortest {
                    return;
                }
            } else if sinks(&self.trial, ALLOWANCE)
                || (duration > shortest && buckles(problem, &self.trial))
            {
                // Its own accelerations aim the next try better; failing that, shorten it.
                if attempt >= 2 {
                    duration = larger(0.25 * duration, smaller(shortest, duration));
                }
            } else {
                self.trial.duration = smaller(duration, stop);
                let energy = energy(problem, &self.trial);
                if rebounds(&energy, self.trial.duration) {
                    return;
                }
                if !self.straighten_if_energy_dips(&energy) || !sinks(&self.trial, CHORD_ALLOWANCE)
                {
                    for (constraint, contact) in
                        self.solver.constraints.iter().zip(&mut problem.contacts)
                    {
                        contact.force = constraint.force(0.5 * duration);
                    }
                    return core::mem::swap(&mut self.step, &mut self.trial);
                }
                self.resume.clear();
                duration *= 0.5;
            }
        }
    }

    /// How long the present forces hold, unless something sudden is within the firm step's reach.
    fn smooth_duration(&self, problem: &Problem) -> Option<f64> {
        let (accelerations, shortest) = (&self.step.accelerations, self.step.duration);
        let [mut sudden, mut gradual, mut on_face] = [f64::INFINITY; 3];
        for ((member, velocity), acceleration) in
            problem.members.iter().zip(&self.start).zip(accelerations)
        {
            let decelerations = member.decelerations(rolls(velocity, acceleration));
            for part in
                (0..2).filter(|&part| decelerations[part] > 0.0 && velocity[part] != Vec2::ZERO)
            {
                let (v, a) = (velocity[part], acceleration[part]);
                sudden = smaller(sudden, stopping_time(v, a));
                gradual = smaller(gradual, TURN * v.length_squared() / v.perp_dot(a).abs());
            }
        }
        for contact in &problem.contacts {
            let velocity = problem.relative_sum(contact, &self.start);
            let acceleration = problem.relative_sum(contact, accelerations);
            let (normal, curvature) = (contact.at_start.normal, contact.at_start.curvature.abs());
            gradual = smaller(gradual, TURN / (curvature * velocity.length()));
            gradual = smaller(gradual, libm::sqrt(TURN / (curvature * acceleration.length())));
            let (opening, pressing) = (velocity.dot(normal), -acceleration.dot(normal));
            if contact.force == 0.0
                && opening * opening > 1e-10 * contact.unit * pressing
                && pressing > 0.0
            {
                sudden = smaller(sudden, 2.0 * opening.abs() / pressing);
            }
            if contact.force > 0.0 && opening > 0.0 {
                // One push spread over the step would let it drift open by a quarter of this.
                gradual = smaller(gradual, 4.0 * SKIN * contact.unit / opening);
            }
            if let Against::Wall(element) = &contact.against {
                let path = Parabola { position: problem.offset(contact), velocity, acceleration };
                // It must leave a curve at its very end, or it would leave in the wrong direction.
                let least = if curvature > 0.0 && velocity.length() * shortest > SKIN * contact.unit
                {
                    1e-4 * shortest
                } else {
                    shortest
                };
                on_face = smaller(on_face, larger(element.time_on_face(&path), least));
            }
        }
        let duration = smaller(smaller(sudden, on_face), larger(gradual, shortest));
        (sudden > 1.001 * shortest && duration < 1e90).then_some(duration)
    }

    /// A parabola round a curve slows and then speeds up again. Where friction is too weak to hide
    /// that, the pieces follow their chords, with the same ends and an energy that only falls.
    fn straighten_if_energy_dips(&mut self, energy: &Quadratic) -> bool {
        let Step { velocities, accelerations, duration } = &mut self.trial;
        let last_slope = energy.slope_at(*duration);
        if last_slope <= 0.0 || last_slope * last_slope <= 2e-14 * energy.bend * energy.value {
            return false;
        }
        let [first, last] = [energy.value, smaller(energy.at(*duration), energy.value)]
            .map(|wanted| libm::sqrt(larger(wanted / energy.at(0.5 * *duration), 0.0)));

        for (velocity, acceleration) in velocities.iter_mut().zip(accelerations) {
            let at = |t: f64| [0, 1].map(|part| velocity[part] + acceleration[part] * t);
            self.resume.push(at(*duration));
            let chord = at(0.5 * *duration);
            *velocity = chord.map(|part| part * first);
            *acceleration = chord.map(|part| part * ((last - first) / *duration));
        }
        true
    }

    /// Says whether it found accelerations that add no energy.
    fn solve_smoothly(&mut self, problem: &Problem) -> bool {
        let (trial, solver) = (&mut self.trial, &mut self.solver);
        let (half, tolerance) = (0.5 * trial.duration, 1e-13 * top_speed(&self.start));
        solver.constraints.clear();
        solver.constraints.extend(problem.contacts.iter().map(|contact| {
            let normal =
                problem.chord_normal(contact, trial.shift(problem, contact, trial.duration));
            let mut constraint =
                Constraint::new(contact.sides, normal, 0.0, [tolerance, 1e4 * tolerance]);
            constraint.impulse = contact.force * half;
            constraint
        }));
        let members = problem.members.iter().zip(&self.start).zip(&self.step.accelerations);
        let converged = solver.solve(members.map(|((member, velocity), acceleration)| {
            let losses = member
                .decelerations(rolls(velocity, acceleration))
                .map(|deceleration| deceleration * half);
            SolverBody::new(*velocity, member.inverse_masses(), losses)
        }));
        for ((acceleration, start), body) in
            trial.accelerations.iter_mut().zip(&self.start).zip(&solver.bodies)
        {
            let middle = body.parts();
            *acceleration = [0, 1].map(|part| (middle[part] - start[part]) / half);
        }
        let power = problem.inner(&self.start, &trial.accelerations)
            + half * problem.inner(&trial.accelerations, &trial.accelerations);
        converged && power * trial.duration <= 1e-12 * problem.inner(&self.start, &self.start)
    }
}

/// Whether a normal turns much further than the step was sized for, as when a pushed row gives way.
/// Its gap could then close and open again between the moments at which it is checked.
fn buckles(problem: &Problem, step: &Step) -> bool {
    problem.contacts.iter().any(|contact| {
        let across = contact.at_start.normal.perp_dot(step.shift(problem, contact, step.duration));
        (across * contact.at_start.curvature).abs() > 4.0 * TURN
    })
}

/// Whether the island all but stops and sets off again. A body with no friction of its own that is
/// brought to rest at the step's middle would leave its end backwards.
fn rebounds(energy: &Quadratic, duration: f64) -> bool {
    energy.at(duration) > 2.0 * energy.at(0.5 * duration)
}

/// The island's kinetic energy over a step.
fn energy(problem: &Problem, Step { velocities, accelerations, .. }: &Step) -> Quadratic {
    Quadratic {
        value: 0.5 * problem.inner(velocities, velocities),
        slope: problem.inner(velocities, accelerations),
        bend: problem.inner(accelerations, accelerations),
    }
}

fn rolls(velocity: &Split, acceleration: &Split) -> bool {
    velocity[1] == Vec2::ZERO && acceleration[1] == Vec2::ZERO
}

fn stopping_time(velocity: Vec2, acceleration: Vec2) -> f64 {
    let slowing = -velocity.dot(acceleration);
    if slowing > 0.0 { velocity.length_squared() / slowing } else { f64::INFINITY }
}

/// When friction would first have to change direction.
fn first_stop(problem: &Problem, step: &Step) -> f64 {
    let mut first = f64::INFINITY;
    for ((member, velocity), acceleration) in
        problem.members.iter().zip(&step.velocities).zip(&step.accelerations)
    {
        let decelerations = member.decelerations(rolls(velocity, acceleration));
        for part in (0..2).filter(|&part| decelerations[part] > 0.0) {
            first = smaller(first, stopping_time(velocity[part], acceleration[part]));
        }
    }
    first
}
