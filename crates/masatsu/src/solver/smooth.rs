//! The accurate rule for a step, in which nothing sudden happens.
//!
//! Half of the friction opposes the velocity at the start, and the rest that at the end, so what
//! friction can hold ends at exactly zero. Each contact pushes along its chord's normal, and so
//! does no work. That is second-order, and exact for a straight push.

use super::constraint::{Constraint, SolverBody};
use super::impulses::Solver;
use super::member::Member;
use super::problem::{Contact, Problem};
use super::step::Step;
use crate::math::tolerance::{
    CHORD_SAG, CLOSED, CURVE_DRIFT, GAP_DRIFT, LOWEST_BOUNCE, MENDING, PARABOLA_SAG, SKIN,
    SMOOTH_SOLVE, TOUCHING,
};
use crate::math::{larger, smaller};
use crate::model::{Split, slowed};
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// Each aim at the chords gains about five digits.
const AIMS: u32 = 4;

/// What a step is for, which sets how it must treat the gaps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leeway {
    /// Its parabolas are the pieces.
    Alone,
    /// It is part of a long step, which is drawn with others.
    InCurve,
}

/// Improves the guess in `step`, and says whether it then keeps every contact as it should be.
/// A ball counts as rolling if its slip would not outlast the `shortest` step.
pub(super) fn solve(
    solver: &mut Solver,
    problem: &Problem,
    step: &mut Step,
    shortest: f64,
    leeway: Leeway,
) -> bool {
    solver.constraints.clear();
    let duration = step.duration;
    let (mending, drift) = match leeway {
        Leeway::Alone => (0.0, GAP_DRIFT),
        Leeway::InCurve => (MENDING * duration, CURVE_DRIFT),
    };
    let play = |contact: &Contact| play(problem, contact, mending);
    let speed = problem.speed(&step.start) + problem.strongest() * duration;
    let tolerance = SMOOTH_SOLVE.map(|share| share * speed);
    for aim in 0..AIMS {
        for (at, contact) in problem.contacts.iter().enumerate() {
            let normal = problem.chord_normal(contact, step.shift(problem, contact, 1.0));
            let (normal, advance) = step.over_floor(problem, contact, normal);
            // The mean of the first and last velocities is what closes a gap.
            let velocity = problem.floor_velocity(contact, &step.start);
            let at_start = contact.at_start.normal.dot(velocity) - problem.wall_closing(contact);
            // Whatever closing is left at the start must be stopped, and not turned back.
            let opening = normal.dot(velocity) - smaller(at_start, 0.0);
            let slack = opening + 2.0 * (play(contact) - advance) / duration;
            let mut constraint = problem.constraint(contact, (normal, slack), tolerance, speed);
            if aim == 0 {
                constraint.impulse = smaller(contact.force * duration, constraint.limit);
                solver.constraints.push(constraint);
            } else {
                constraint.impulse = solver.constraints[at].impulse;
                solver.constraints[at] = constraint;
            }
        }
        if aim == 0 && !problem.creased.is_empty() {
            solver.constraints.extend(problem.kerbs(&step.start, duration, tolerance));
        }
        let members = problem.members.iter().zip(&step.start);
        let bodies = members.map(|(member, start)| body(member, start, duration, shortest, 1.0));
        if !(solver.solve(bodies) && share_rolling_friction(solver, problem, step, shortest)) {
            return false;
        }
        step.end.iter_mut().zip(&solver.bodies).for_each(|(end, body)| *end = body.parts());
        step.keep_energy_falling(problem);
        let mut contacts = problem.contacts.iter().zip(&solver.constraints);
        if contacts.all(|(contact, constraint)| {
            ends_well(problem, step, contact, constraint, contact.gap() - play(contact), drift)
        }) {
            if leeway == Leeway::InCurve {
                return true;
            }
            let sag = if step.chord.is_some() { CHORD_SAG } else { PARABOLA_SAG };
            let sags = |(contact, constraint): (&Contact, &Constraint)| match constraint.pushes() {
                true => step.sinks(problem, contact, 0.5, sag),
                false => step.ever_sinks(problem, contact, sag),
            };
            return !problem.contacts.iter().zip(&solver.constraints).any(sags);
        }
    }
    false
}

/// How far a contact may close. One that counts as closed stays as it is, or is brought toward a
/// bare touch for as long as it is `mending`.
fn play(problem: &Problem, contact: &Contact, mending: f64) -> f64 {
    let (gap, unit) = (contact.gap(), contact.unit);
    let open = larger(gap - CLOSED * unit, 0.0);
    if mending == 0.0 || gap.abs() <= TOUCHING * unit {
        return open;
    }
    let most = mending * sqrt(2.0 * LOWEST_BOUNCE * SKIN * unit * problem.strongest());
    let mended = smaller(gap.abs() - TOUCHING * unit, most);
    if gap > 0.0 { larger(open, mended) } else { -mended }
}

/// Whether the contact has not sunk below this `gap` by these `radii`, nor drifted open while it pushes.
fn ends_well(
    problem: &Problem,
    step: &Step,
    contact: &Contact,
    constraint: &Constraint,
    gap: f64,
    radii: f64,
) -> bool {
    let drift = step.stance(problem, contact, 1.0).distance - gap;
    let noise = problem.noise(contact);
    drift >= -contact.allowed(radii) - noise
        && (drift <= radii * contact.unit + noise || !constraint.pushes())
}

/// A ball that rolls feels this `share` of the rolling friction that it would lose by slipping.
fn body(member: &Member, start: &Split, duration: f64, shortest: f64, share: f64) -> SolverBody {
    let (forces, rolls) = (&member.forces, member.rolls(start, shortest));
    let eased =
        |[least, second]: [f64; 2], [first, _]: [f64; 2]| [least + share * (first - least), second];
    let frictions = eased(forces.frictions(false), forces.frictions(rolls));
    let rises = |rolls| [0, 1].map(|part| forces.damping(part, rolls) - forces.drag);
    let steepness = eased(rises(false), rises(rolls));
    let [first, second] = [0, 1].map(|part| halved(start[part], frictions[part] * duration));
    SolverBody::new([first.0, second.0], member.inverse_masses(), [first.1, second.1])
        .on_floor(member, start, steepness, duration, shortest)
}

/// A velocity after the first half of a `loss`, and the loss that is left.
fn halved(velocity: Vec2, loss: f64) -> (Vec2, f64) {
    (slowed(velocity, 0.5 * loss), loss - smaller(0.5 * loss, velocity.length()))
}

/// Takes rolling friction from each rolling ball that the solve has made slip, and says whether the
/// solver still converges.
///
/// The push may have been that hard only because rolling friction resisted it. The ball can then
/// neither roll nor slip for any length of time: it stays on the verge, and feels just so much of
/// its rolling friction that the floor can still hold it.
fn share_rolling_friction(
    solver: &mut Solver,
    problem: &Problem,
    step: &Step,
    shortest: f64,
) -> bool {
    let mut converges = true;
    for (place, member) in problem.members.iter().enumerate() {
        let (start, waits) =
            (&step.start[place], member.forces.frictions(false) != member.forces.friction);
        let (whole, grip) = (solver.bodies[place], solver.bodies[place].losses[1]);
        let overload =
            |solver: &Solver| whole.unbraked(1, solver.bodies[place].impulse).length() - grip;
        if !waits || overload(solver) <= 0.0 || !member.rolls(start, shortest) {
            continue;
        }
        let mut solve_with = |share: f64, grip: f64| {
            let eased = body(member, start, step.duration, shortest, share);
            solver.bodies[place] =
                SolverBody { losses: [eased.losses[0], grip], stiction: whole.stiction, ..eased };
            converges &= solver.solve_again();
            overload(solver)
        };
        let without = solve_with(0.0, grip);
        if without <= 0.0 {
            let with = solve_with(1.0, f64::INFINITY);
            // In a jam the push need not depend on its rolling friction at all.
            let share = if with > 0.0 { without / (without - with) } else { 1.0 };
            solve_with(share, f64::INFINITY);
        }
    }
    converges
}
