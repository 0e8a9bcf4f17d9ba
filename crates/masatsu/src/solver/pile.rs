//! The step of a pile: the `firm` rule, solved roughly.
//!
//! A rough solve lets contacts sink a little, so each step also reopens those that have sunk.
//! If it is too rough for that, the step ends early, and the next carries on from its pushes. If
//! it would add energy, it is solved again more closely, and reopens nothing. If even that would, its
//! pushes are eased until it does not, so that a heap sinks a little where its errors would lift it.

use super::constraint::SolverBody;
use super::firm;
use super::impulses::Solver;
use super::problem::{Contact, Problem};
use super::step::Step;
use crate::math::tolerance::{
    CLOSE_SINK, FIRM_SOLVE, LEAST_EASED_PUSH, PATH_ERROR, PILE_WALL_SINK, REOPENING, RETAKEN,
    ROUGH_SINK, ROUGHNESS, SKIN,
};
use crate::math::{larger, smaller};
use crate::model::Split;
use crate::scenery::Scenery;
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// Solves a `step` of up to this `duration` from these velocities. Says whether it holds for at
/// least the `shortest` time.
pub(super) fn solve(
    solver: &mut Solver,
    problem: &mut Problem,
    scenery: &Scenery,
    step: &mut Step,
    start: &[Split],
    [mut duration, shortest]: [f64; 2],
) -> bool {
    loop {
        step.begin(start, duration);
        let least = smaller(shortest / duration, 1.0);
        let share = take_without_gain(solver, problem, scenery, step, start)
            .and_then(|share| share_on_walls(problem, step, share, larger(least, RETAKEN * share)));
        let holds = share.is_some_and(|share| {
            // The first part of a step may gain what the rest would lose.
            share == 1.0 || {
                step.cut(share);
                !gains_energy(problem, step, start, SKIN)
            }
        });
        if holds || duration <= shortest {
            return holds;
        }
        // However it is cut, a long step starts off wrongly: into a wall that turns or curves, or
        // upward after a jolt. A jam gains from the further sweeps too.
        duration = larger(RETAKEN * duration, shortest);
    }
}

/// [`take`], if that can be done with no gain of energy.
fn take_without_gain(
    solver: &mut Solver,
    problem: &mut Problem,
    scenery: &Scenery,
    step: &mut Step,
    start: &[Split],
) -> Option<f64> {
    let share = take(solver, problem, scenery, step, true);
    if !gains_energy(problem, step, start, SKIN) {
        return Some(share);
    }
    step.begin(start, step.duration);
    let (mut share, mut easing) = (take(solver, problem, scenery, step, false), LEAST_EASED_PUSH);
    // What is eased away by the end of the step still shows in its middle.
    let may_ease = problem.strongest() > 0.0 && !gains_energy(problem, step, start, PATH_ERROR);
    while gains_energy(problem, step, start, SKIN) {
        if !may_ease || easing > 1.0 {
            return None;
        }
        solver.scale_impulses(1.0 - easing);
        firm::finish(solver, problem, step);
        share = smaller(share, share_with_room(solver, problem, step));
        easing *= 2.0;
    }
    Some(share)
}

/// How much of this `share` of the step sinks into no wall, if that is at least the `least`. One
/// that curves or moves can be met anywhere but along the line that was aimed at.
fn share_on_walls(problem: &Problem, step: &Step, mut share: f64, least: f64) -> Option<f64> {
    for contact in problem.contacts.iter().filter(|contact| contact.wall.is_some()) {
        let sinks = |share| step.sinks(problem, contact, share, PILE_WALL_SINK);
        while share >= least && (sinks(share) || sinks(0.5 * share)) {
            share *= 0.5;
        }
    }
    (share >= least).then_some(share)
}

/// Solves a step that has only begun, and returns the share of it that every contact has room for.
fn take(
    solver: &mut Solver,
    problem: &mut Problem,
    scenery: &Scenery,
    step: &mut Step,
    is_rough: bool,
) -> f64 {
    bounce(problem, step);
    aim(solver, problem, step, is_rough);
    stop_closing(solver, problem, step, is_rough);
    let share = share_with_room(solver, problem, step);
    step.end.clone_from(&step.start);
    if problem.strongest() == 0.0 {
        problem.contacts.iter_mut().for_each(|contact| contact.force = 0.0);
        return share;
    }
    problem.feel(scenery, &step.start, &step.end, step.duration);
    firm::load(solver, problem, step);
    if !problem.creased.is_empty() {
        solver.arrange(problem.members.len());
    }
    solver.relax(firm::bodies(problem, step));
    problem.take_forces(solver, step.duration);
    firm::finish(solver, problem, step);
    smaller(share, share_with_room(solver, problem, step))
}

/// Whether the pile comes to have more than it had, and its pulls and belts could have given it over its
/// paths and an `error` in them, in radii. A moving wall can pay for anything.
fn gains_energy(problem: &Problem, step: &Step, before: &[Split], error: f64) -> bool {
    let (mut jump, mut gain) = (0.0, 0.0);
    for (place, member) in problem.members.iter().enumerate() {
        let energy = |parts: &Split| {
            let parts = member.off_belt(parts);
            0.5 * member.inner(&parts, &parts)
        };
        let (forces, mean) = (&member.forces, step.mean_velocity(place));
        let braking = forces.friction[0] + forces.friction[1] + forces.drag * mean[0].length();
        let power = forces.pull.dot(member.velocity(&mean)) + braking * forces.belt.length();
        let work = power * step.duration + forces.pull.magnitude() * error * member.radius;
        let start = energy(&step.start[place]);
        jump += start - energy(&before[place]);
        gain += energy(&step.end[place]) - start - member.mass * work;
    }
    // What a dead impact has lost, the pushes after it may not give back.
    (problem.wall_speed == 0.0 && gain + larger(jump, 0.0) > 0.0)
        || (!problem.is_driven && jump > 0.0)
}

/// Lively things that would meet in the step bounce as it begins, one pair at a time.
fn bounce(problem: &mut Problem, step: &mut Step) {
    for at in 0..problem.contacts.len() {
        let contact = &problem.contacts[at];
        if contact.restitution == 0.0 {
            continue;
        }
        let normal = contact.at_start.normal;
        let closing = -normal.dot(problem.relative_velocity(contact, &step.start));
        if closing * step.duration <= larger(contact.gap(), 0.0)
            || !step.sinks(problem, contact, 1.0, SKIN)
        {
            continue;
        }
        let gives = contact.sides.map(|side| {
            problem.members.get(side as usize).map_or([0.0; 2], |it| it.inverse_masses())
        });
        let impulse = normal
            * ((1.0 + contact.restitution) * closing / gives.as_flattened().iter().sum::<f64>());
        for ((side, gives), impulse) in
            contact.sides.into_iter().zip(gives).zip([impulse, -impulse])
        {
            if let Some(velocity) = step.start.get_mut(side as usize) {
                *velocity = [0, 1].map(|part| velocity[part] + impulse * gives[part]);
                step.end[side as usize] = *velocity;
            }
        }
        problem.contacts[at].reported = true;
    }
}

fn aim(solver: &mut Solver, problem: &Problem, step: &Step, is_rough: bool) {
    let (speed, rate) = (firm::speed(problem, step), 1.0 / step.duration);
    let tightest = FIRM_SOLVE[1] * speed;
    let fastest_reopening = if is_rough { ROUGHNESS * problem.speed(&step.start) } else { 0.0 };
    // Friction alone ends an error that is a small part of what it takes in a step.
    let braking = if problem.is_driven { 0.0 } else { problem.strongest() * step.duration };
    let roughest = larger(fastest_reopening + ROUGHNESS * braking, tightest);
    let sink = if is_rough || !problem.is_driven { ROUGH_SINK } else { CLOSE_SINK };
    let constrain = |contact: &Contact, (normal, gap): (Vec2, f64)| {
        let (normal, advance) = step.over_floor(problem, contact, normal);
        let reopening =
            smaller(REOPENING * larger(-gap - SKIN * contact.unit, 0.0) * rate, fastest_reopening);
        let slack = (larger(gap - SKIN * contact.unit, 0.0) - advance) * rate - reopening;
        let loosest = smaller(contact.allowed(sink) * rate, roughest) + reopening;
        problem.constraint(contact, (normal, slack), [smaller(tightest, loosest), loosest], speed)
    };
    solver.constraints.clear();
    firm::for_each_line(problem, step, ROUGH_SINK, true, |contact, line| {
        solver.constraints.push(constrain(contact, line))
    });
}

/// A dead impact of the whole pile.
fn stop_closing(solver: &mut Solver, problem: &mut Problem, step: &mut Step, is_rough: bool) {
    solver.arrange(problem.members.len());
    solver.relax(problem.members.iter().zip(&step.start).map(|(member, velocity)| SolverBody {
        belt: member.forces.belt,
        ..SolverBody::new(*velocity, member.inverse_masses(), [0.0; 2])
    }));
    let before = problem.inner(&step.start, &step.start);
    for ((member, velocity), body) in
        problem.members.iter().zip(&mut step.start).zip(&solver.bodies)
    {
        *velocity = member.without_creep(body.parts());
    }
    let after = problem.inner(&step.start, &step.start);
    if after > before && !(problem.is_driven || is_rough) {
        let kept = sqrt(before / after) - f64::EPSILON;
        step.start.iter_mut().flatten().for_each(|part| *part = *part * kept);
    }
    for (contact, constraint) in problem.contacts.iter_mut().zip(&solver.constraints) {
        contact.kicked |= constraint.pushes();
    }
}

/// How much of the step every contact has room for, at the velocities that were just solved.
fn share_with_room(solver: &Solver, problem: &Problem, step: &Step) -> f64 {
    let mut share = 1.0;
    for (constraint, contact) in solver.constraints.iter().zip(&problem.contacts) {
        let excess = -constraint.opening(&solver.bodies) - constraint.loosest;
        if excess > 0.0 && constraint.impulse < constraint.limit {
            let room = contact.allowed(ROUGH_SINK);
            let sinking =
                smaller(room, constraint.loosest * step.duration) + excess * step.duration;
            share = smaller(share, room / sinking);
        }
    }
    share
}
