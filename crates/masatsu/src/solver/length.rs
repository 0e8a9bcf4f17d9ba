//! How long a step may be. It depends on the island's own bodies alone.

use super::problem::Problem;
use crate::math::tolerance::{
    DEAD_STOP, LATEST, LONGEST_TRAVEL, LONGEST_TURN, SHORTEST_STRIDE, SLIVER,
};
use crate::math::{larger, smaller};
use crate::model::Split;
use crate::scenery::Scenery;
use crate::sqrt::sqrt;
use crate::vec2::Vec2;

/// The time that the fastest contact takes to slide by `stride`, or less if friction would change
/// much in it.
pub(super) fn of_stride(problem: &Problem, velocities: &[Split], stride: f64) -> f64 {
    let mut duration = longest(problem, velocities);
    for contact in &problem.contacts {
        let size = larger(0.5 * contact.reach, contact.unit);
        duration = smaller(
            duration,
            stride * size / problem.relative_velocity(contact, velocities).length(),
        );
        if let Some(frame) = contact.frame() {
            let speed = frame.speed_near(problem.offset(contact), contact.reach);
            duration = smaller(duration, stride * size / speed);
        }
    }
    for member in &problem.members {
        let time = sqrt(member.radius / member.strongest());
        duration = smaller(duration, stride * time);
    }
    duration
}

/// Rounding alone must not set the pace of an island that glides as one.
fn longest(problem: &Problem, velocities: &[Split]) -> f64 {
    let smallest = problem.members.iter().map(|member| member.radius).fold(f64::INFINITY, smaller);
    LONGEST_TRAVEL * smallest / problem.speed(velocities)
}

/// When the island would stop if it moved as one, unless something drives it.
pub(super) fn until_all_stop(problem: &Problem, velocities: &[Split]) -> f64 {
    if problem.is_driven {
        return f64::INFINITY;
    }
    let mut power = 0.0;
    for (member, velocity) in problem.members.iter().zip(velocities) {
        let decelerations = member.forces.decelerations(velocity[1] == Vec2::ZERO);
        let braking = [0, 1].map(|part| velocity[part].normalize_or_zero() * decelerations[part]);
        power += member.inner(velocity, &braking);
    }
    problem.inner(velocities, velocities) / power
}

/// How long these accelerations hold: until something stops, or the forces have turned so far that
/// a parabola would stray by this `error`, in radii.
pub(super) fn while_forces_hold(
    problem: &Problem,
    velocities: &[Split],
    accelerations: &[Split],
    error: f64,
) -> f64 {
    // The jerk, in radii: how fast an acceleration changes as its force turns.
    let (mut duration, mut jerk) = (longest(problem, velocities), 0.0);
    // A velocity that is only the solve's error would stop or turn in every step.
    let noise = DEAD_STOP * problem.speed(velocities);
    for (place, member) in problem.members.iter().enumerate() {
        let rolls = velocities[place][1] == Vec2::ZERO;
        let (frictions, decelerations) =
            (member.forces.frictions(rolls), member.forces.decelerations(rolls));
        if member.is_driven {
            let rate =
                larger(accelerations[place][0].magnitude(), accelerations[place][1].magnitude());
            duration = smaller(duration, sqrt(LONGEST_TRAVEL * member.radius / rate));
        }
        for part in (0..2).filter(|&part| decelerations[part] > 0.0) {
            let (v, a) = (velocities[place][part], accelerations[place][part]);
            if v.magnitude() <= noise {
                continue;
            }
            if v.dot(a) < 0.0 {
                duration = smaller(duration, v.length_squared() / -v.dot(a));
            }
            let turning = v.perp_dot(a).abs() / v.length_squared();
            jerk = larger(jerk, frictions[part] * turning / member.radius);
        }
    }
    for contact in &problem.contacts {
        let sides = contact.sides.iter().filter_map(|&side| problem.members.get(side as usize));
        let push = sides.fold(0.0, |sum, member| sum + contact.force / member.mass);
        let spin = contact.frame().map_or(0.0, |frame| frame.spin.abs());
        let turning = contact.at_start.curvature.abs() * contact.sliding + spin;
        duration = smaller(duration, LONGEST_TURN / spin);
        jerk = larger(jerk, push * turning / contact.unit);
    }
    // Beyond the time that drag takes to act, a change of force is only one of velocity.
    let drag = problem.members.iter().map(|it| it.forces.drag).fold(f64::INFINITY, smaller);
    let cube = error / jerk;
    smaller(duration, larger(sqrt(cube * drag), libm::cbrt(cube)))
}

/// When a body that presses on a wall first passes the end of its face, where the force jumps.
/// It first slides by a sliver, or for the `shortest` step, or it might not move at all.
pub(super) fn while_on_faces(
    problem: &Problem,
    velocities: &[Split],
    accelerations: &[Split],
    shortest: f64,
) -> f64 {
    let pressing = problem.contacts.iter().filter(|contact| contact.force > 0.0);
    let times = pressing.filter_map(|contact| {
        let path = problem.relative_path(contact, velocities, accelerations);
        let sliver = SLIVER * SHORTEST_STRIDE * contact.unit / path.velocity.length();
        Some(larger(contact.element()?.time_on_face(&path), smaller(shortest, sliver)))
    });
    times.fold(f64::INFINITY, smaller)
}

/// How much of `duration` passes before a member leaves its crease, or that changes.
pub(super) fn while_on_creases(
    problem: &Problem,
    scenery: &Scenery,
    velocities: &[Split],
    accelerations: &[Split],
    duration: f64,
) -> f64 {
    problem.creased.iter().fold(duration, |duration, it| {
        let path = problem.members[it.place].path(&velocities[it.place], &accelerations[it.place]);
        it.crease.time_on(scenery, &path, duration)
    })
}

/// How much of `duration` passes before a member reaches the edge of a zone, or a kink in its law.
pub(super) fn while_under_one_law(
    problem: &Problem,
    scenery: &Scenery,
    velocities: &[Split],
    accelerations: &[Split],
    duration: f64,
) -> f64 {
    let duration =
        smaller(duration, while_laws_are_smooth(problem, scenery, velocities, accelerations));
    let members = problem.members.iter().zip(velocities.iter().zip(accelerations));
    members.fold(
        smaller(duration, SHORTEST_STRIDE * LATEST),
        |duration, (member, (parts, rates))| {
            scenery.time_to_edge(&member.path(parts, rates), duration)
        },
    )
}

/// When a member's law first has a kink, beyond which the forces now say nothing of those to come.
pub(super) fn while_laws_are_smooth(
    problem: &Problem,
    scenery: &Scenery,
    velocities: &[Split],
    accelerations: &[Split],
) -> f64 {
    let members = problem.members.iter().zip(velocities.iter().zip(accelerations));
    let times = members.map(|(member, (parts, rates))| member.time_to_seam(scenery, parts, rates));
    times.fold(f64::INFINITY, smaller)
}
